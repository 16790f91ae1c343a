#include "functions/request.h"

#include "base/workers.h"
#include "functions/connection.h"
#include "text/unicode.h"

namespace medsum {

std::string_view Call::text(size_t index) const {
  const std::string_view text = argument(index).text();
  require_utf8(text);
  return text;
}

const Vocabulary* Call::optional_vocabulary() const {
  if (!vocabulary_opened_) {
    on_calling_thread([this] {
      if (vocabulary_opened_) return;
      vocabulary_ = connection_.index_store().open(options_.text("schema"));
      vocabulary_opened_ = true;
    });
  }
  return vocabulary_.get();
}

const Vocabulary& Call::vocabulary() const {
  if (const Vocabulary* vocabulary = optional_vocabulary()) return *vocabulary;
  throw UsageError(
      "this needs a vocabulary, and none is loaded. Load one with medsum_import('desc2026.gz') "
      "(MeSH, free from NLM), a UMLS release or an OBO file, or ATTACH a database that has one");
}

}  // namespace medsum
