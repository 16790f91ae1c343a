// What the training articles taught about each common word and pair of words.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "models/weights.h"
#include "summary/learned/phrases.h"

namespace medsum::learned {

inline constexpr size_t kSectionRoles = 5;  // SectionRole without Unknown.
inline constexpr size_t kAbstractParts = 4;

// Linear scores of a sentence: its salience, then one per section role, then one per part.
inline constexpr size_t kLinearScores = 1 + kSectionRoles + kAbstractParts;
using LinearScores = std::array<float, kLinearScores>;

struct PhraseFacts {
  static constexpr float kLogScale = 16;

  // kLogScale × ln of the number of training articles that hold the phrase; 0 if unknown.
  uint8_t log_articles = 0;
  // kLogScale × ln of the odds of reaching the abstract, per use in the body, against the usual.
  int8_t log_odds = 0;
  std::array<int8_t, kLinearScores> weights{};
};

class PhraseTable {
 public:
  explicit PhraseTable(const Weights& weights);

  PhraseFacts find(PhraseKey key) const;  // All zeros for an unknown phrase.

  // A lookup misses the cache twice. Calling these two some lookups ahead, in this order, hides
  // that.
  void prefetch_bucket(PhraseKey key) const { __builtin_prefetch(&bucket_starts_[key >> 16]); }
  void prefetch_entries(PhraseKey key) const {
    __builtin_prefetch(entries_.data() + bucket_starts_[key >> 16]);
    __builtin_prefetch(entries_.data() + bucket_starts_[(key >> 16) + 1]);
  }

  // From the summed weights of a sentence's phrases.
  LinearScores scores(const std::array<int32_t, kLinearScores>& sums, size_t phrases) const;
  // The chance that a phrase is in the abstract, judged by its count alone.
  float chance(const Phrase& phrase, PhraseFacts facts) const;
  float rarity(PhraseFacts facts) const {  // Inverse document frequency.
    return log_articles_ - static_cast<float>(facts.log_articles) / PhraseFacts::kLogScale;
  }

 private:
  struct Entry {
    PhraseKey key;
    PhraseFacts facts;
  };
  std::span<const Entry> entries_;           // By key.
  std::span<const uint32_t> bucket_starts_;  // By the high half of the key, and the end.
  std::span<const float> scales_;
  std::span<const float> intercepts_;
  std::span<const float> usual_odds_;  // Of a word, and of a pair.
  float log_articles_;
  std::array<float, 256> odds_factors_{};
};

}  // namespace medsum::learned
