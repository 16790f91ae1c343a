#include "evidence/passages.h"

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "evidence/entailment.h"
#include "evidence/simset.h"
#include "text/sentences.h"

namespace medsum {
namespace {

template <class Visit>
void for_each_statement(std::string_view text, const Vocabulary* vocabulary, Visit visit) {
  if (text.size() <= kLongestWholeText) return visit(read_statement(text, vocabulary));
  std::vector<Span> sentences;
  split_sentences(text, {0, static_cast<uint32_t>(text.size())}, sentences);
  for (const Span sentence : sentences) {
    check_interrupt();
    visit(read_statement(sentence.in(text), vocabulary));
  }
}

}  // namespace

double entailment_between(std::string_view premise, std::string_view hypothesis,
                          const EntailmentSettings& settings) {
  if (settings.model == EntailmentModel::Simset) {
    return simset_score(SimsetSentence(premise), SimsetSentence(hypothesis));
  }
  const Vocabulary* vocabulary = settings.vocabulary;
  if (std::max(premise.size(), hypothesis.size()) <= kLongestWholeText) {
    return entailment_score(read_statement(premise, vocabulary),
                            read_statement(hypothesis, vocabulary));
  }
  if (premise == hypothesis) return 1;
  if (hypothesis.size() > kMaxHypothesisBytes) {
    throw InputError(concat("the hypothesis has ", hypothesis.size(), " bytes; the limit is ",
                            kMaxHypothesisBytes, ". Pass one sentence at a time"));
  }
  std::vector<std::pair<Statement, double>> claims;
  for_each_statement(hypothesis, vocabulary,
                     [&](const Statement& claim) { claims.emplace_back(claim, 0); });
  for_each_statement(premise, vocabulary, [&](const Statement& evidence) {
    for (auto& [claim, best] : claims) best = std::max(best, entailment_score(evidence, claim));
  });
  double weakest = claims.empty() ? 0 : 1;
  for (const auto& [claim, best] : claims) weakest = std::min(weakest, best);
  return weakest;
}

}  // namespace medsum
