// The input is a premise, a line feed and a hypothesis.
#include <cstdlib>

#include "base/error.h"
#include "evidence/entailment.h"
#include "evidence/passages.h"
#include "text/unicode.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace medsum;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const std::string_view premise = text.substr(0, text.find('\n'));
  const std::string_view hypothesis = text.substr(premise.size());
  try {
    require_utf8(text);
    for (const EntailmentModel model : {EntailmentModel::Biomedical, EntailmentModel::Simset}) {
      const double score = entailment_between(premise, hypothesis, {.model = model});
      if (!(score >= 0 && score <= 1)) std::abort();
    }
    opposite_findings(read_statement(premise), read_statement(hypothesis));
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
