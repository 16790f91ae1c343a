// In how many of the training articles a word or phrase occurs.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/hash.h"

namespace medsum {

// Counts are rounded to about 15%, and those too small to be stored are 0.
class PhraseFrequencies {
 public:
  static const PhraseFrequencies& built_in();

  // `phrase` is a phrase_key().
  double articles_with(Hash phrase) const;
  // -log((articles with it + 1) / (articles + 1)), as in KEA.
  double inverse_frequency(double articles_with) const;
  double inverse_frequency_of(Hash phrase) const;

 private:
  PhraseFrequencies();
  size_t level(Hash phrase) const;

  std::span<const uint16_t> slots_;
  std::span<const float> counts_;  // By level.
  double articles_ = 0;
  std::array<float, 32> inverse_frequencies_{};  // By level.
};

}  // namespace medsum
