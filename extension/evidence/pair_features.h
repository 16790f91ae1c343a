// What the `biomedical` model sees of an aligned pair. Training reads the same features.
#pragma once

#include <array>
#include <vector>

#include "base/hash.h"
#include "evidence/conflicts.h"

namespace medsum {

// How much of the hypothesis the premise has.
struct Coverage {
  float share = 0;  // By importance().
  bool lacks_indispensable = false;
};
Coverage coverage_of(const Alignment& alignment);

// The standard that a pair is held to.
enum class Register : uint8_t {
  Strict,   // Clinical text, and any sentence that is a small edit of the other.
  Science,  // Other prose, where a loose paraphrase counts.
  Caption,  // Everyday scenes.
};
Register register_of(const Alignment& alignment, const Conflicts& conflicts, bool is_caption);

// The hashed features that tell whether a premise reads like the caption of a photograph.
void caption_features(const StatementTerms& premise, std::vector<Hash>& features);

// The conflicts come first; the last is the score of the word model, which the caller fills in.
inline constexpr size_t kPairFeatureCount = static_cast<size_t>(Conflict::Count) + 30;
using PairFeatures = std::array<float, kPairFeatureCount>;
PairFeatures pair_features(const Alignment& alignment, const Conflicts& conflicts);

// The word model's hashed features: which words were kept, added and exchanged.
void word_features(const Alignment& alignment, std::vector<Hash>& features);

}  // namespace medsum
