#include "summary/selection.h"

#include <algorithm>
#include <numeric>

namespace medsum {

Budget share_of_words(uint64_t total_words, double ratio) {
  constexpr double kRoundingSlack = 1e-9;  // 0.29 * 100 is just below 29.
  const double words = ratio * static_cast<double>(total_words) + kRoundingSlack;
  return {.words = static_cast<uint32_t>(std::min<double>(words, Budget::kUnlimited))};
}

Budget abstract_budget(const Document& document) {
  constexpr uint32_t kAbstractWords = 250;
  return {.words = std::min(kAbstractWords, share_of_words(document, kExtractShare).words)};
}

Summary select_best(const Document& document, std::span<const double> scores, Budget budget) {
  std::vector<uint32_t> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](uint32_t a, uint32_t b) { return scores[a] > scores[b]; });
  std::erase_if(order, [&](uint32_t sentence) {
    return scores[sentence] == -std::numeric_limits<double>::infinity();
  });

  Summary summary;
  for (const uint32_t sentence : order) {
    if (summary.size() == budget.sentences) break;
    if (document.word_count(sentence) > budget.words) continue;
    budget.words -= document.word_count(sentence);
    summary.push_back({.sentence = sentence, .score = scores[sentence]});
  }
  if (summary.empty() && !order.empty()) {
    summary.push_back({.sentence = order.front(), .score = scores[order.front()]});
  }
  return summary;
}

Summary select_lead(const Document& document, Budget budget) {
  Summary summary;
  uint64_t words = 0;
  for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
    words += document.word_count(sentence);
    if (sentence > 0 && (words > budget.words || sentence == budget.sentences)) break;
    summary.push_back(
        {.sentence = sentence, .score = 1.0 / (sentence + 1), .why = {{"position", sentence + 1}}});
  }
  return summary;
}

Summary in_document_order(Summary summary) {
  std::ranges::sort(summary, {}, &Pick::sentence);
  return summary;
}

}  // namespace medsum
