#include "summary/learned/phrase_table.h"

#include <cmath>

namespace medsum::learned {

PhraseTable::PhraseTable(const Weights& weights)
    : bucket_starts_(weights.array<uint32_t>("phrases.bucket_starts")),
      scales_(weights.array<float>("phrases.scales")),
      intercepts_(weights.array<float>("phrases.intercepts")),
      usual_odds_(weights.array<float>("phrases.usual_odds")),
      log_articles_(weights.number("phrases.log_articles")) {
  static_assert(sizeof(Entry) == 16);
  const std::span<const uint8_t> bytes = weights.array<uint8_t>("phrases.entries");
  entries_ = {reinterpret_cast<const Entry*>(bytes.data()), bytes.size() / sizeof(Entry)};
  for (size_t code = 0; code < odds_factors_.size(); ++code) {
    odds_factors_[code] =
        static_cast<float>(std::exp(static_cast<int8_t>(code) / double{PhraseFacts::kLogScale}));
  }
}

PhraseFacts PhraseTable::find(PhraseKey key) const {
  const uint32_t bucket = key >> 16;
  for (uint32_t at = bucket_starts_[bucket]; at < bucket_starts_[bucket + 1]; ++at) {
    if (entries_[at].key == key) return entries_[at].facts;
  }
  return {};
}

LinearScores PhraseTable::scores(const std::array<int32_t, kLinearScores>& sums,
                                 size_t phrases) const {
  const float norm = phrases == 0 ? 0 : 1 / std::sqrt(static_cast<float>(phrases));
  LinearScores scores;
  for (size_t i = 0; i < kLinearScores; ++i) {
    scores[i] = intercepts_[i] + static_cast<float>(sums[i]) * scales_[i] * norm;
  }
  return scores;
}

float PhraseTable::chance(const Phrase& phrase, PhraseFacts facts) const {
  const float odds = static_cast<float>(phrase.count) *
                     usual_odds_[phrase.kind != PhraseKind::Word] *
                     odds_factors_[static_cast<uint8_t>(facts.log_odds)];
  return odds / (1 + odds);
}

}  // namespace medsum::learned
