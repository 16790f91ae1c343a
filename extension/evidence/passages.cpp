#include "evidence/passages.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "evidence/entailment.h"
#include "evidence/simset.h"
#include "text/sentences.h"
#include "vocabulary/vocabulary.h"

namespace medsum {
namespace {

// A join compares each sentence with many others, so the last few hundred are kept.
Statement recall_statement(std::string_view text, const Vocabulary* vocabulary) {
  struct Recent {
    Hash key = 0;
    std::string text;
    Statement statement;
  };
  constexpr size_t kRecent = 1024;
  thread_local std::vector<Recent> recent(kRecent);
  const Hash key =
      hash_pair(hash_bytes(text), vocabulary != nullptr ? hash_bytes(vocabulary->digest()) : 0);
  Recent& slot = recent[key % kRecent];
  if (slot.key == key && slot.statement && slot.text == text) return slot.statement;
  Statement statement = read_statement(text, vocabulary);
  // A text is kept from its second use on, so that one which never returns costs nothing.
  slot.statement = nullptr;
  if (std::exchange(slot.key, key) == key) {
    slot.text = text;
    slot.statement = statement;
  }
  return statement;
}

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
    return entailment_score(recall_statement(premise, vocabulary),
                            recall_statement(hypothesis, vocabulary));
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
