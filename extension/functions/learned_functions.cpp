#include "functions/learned_functions.h"

#include "functions/catalog.h"
#include "functions/summary_functions.h"
#include "summary/readable.h"

namespace medsum {

std::string summary_text(const Request& request, const Summary& summary) {
  std::vector<uint32_t> sentences;
  for (const Pick& pick : in_document_order(summary)) sentences.push_back(pick.sentence);
  const uint32_t word_limit = requested_budget(request, {}).words;
  return join_sentences(readable_sentences(request.document(), sentences, word_limit));
}

void declare_learned_functions(Catalog& /*catalog*/) {}

}  // namespace medsum
