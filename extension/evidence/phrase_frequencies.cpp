// tools/train/keyphrases.py builds the table. A key's low bits choose a bucket of four slots, and
// a slot holds the key's top 11 bits above a level of 5 bits.
#include "evidence/phrase_frequencies.h"

#include <cmath>

#include "embedded/phrase_frequencies_weights.h"
#include "models/weights.h"

namespace medsum {
namespace {

constexpr size_t kBucketSlots = 4;
constexpr int kLevelBits = 5;
constexpr size_t kLevels = 1 << kLevelBits;

}  // namespace

const PhraseFrequencies& PhraseFrequencies::built_in() {
  static const PhraseFrequencies frequencies;
  return frequencies;
}

PhraseFrequencies::PhraseFrequencies() {
  const Weights file(embedded::phrase_frequencies_weights());
  slots_ = file.array<uint16_t>("slots");
  counts_ = file.array<float>("counts");
  articles_ = file.number("articles");
  for (size_t level = 0; level < kLevels; ++level) {
    inverse_frequencies_[level] = static_cast<float>(inverse_frequency(counts_[level]));
  }
}

size_t PhraseFrequencies::level(Hash phrase) const {
  const size_t bucket = phrase & (slots_.size() / kBucketSlots - 1);
  const Hash fingerprint = phrase >> (64 - 16 + kLevelBits);
  for (const uint16_t slot : slots_.subspan(bucket * kBucketSlots, kBucketSlots)) {
    if (Hash{slot} >> kLevelBits == fingerprint) return slot % kLevels;
  }
  return 0;
}

double PhraseFrequencies::articles_with(Hash phrase) const { return counts_[level(phrase)]; }

double PhraseFrequencies::inverse_frequency(double articles_with) const {
  return -std::log((articles_with + 1) / (articles_ + 1));
}

double PhraseFrequencies::inverse_frequency_of(Hash phrase) const {
  return inverse_frequencies_[level(phrase)];
}

}  // namespace medsum
