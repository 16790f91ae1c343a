// Journal descriptor indexing (Humphrey et al. 2006). A word is a vector over the subjects of the
// journals that use it, and a semantic type the mean of its words. The sense whose type is closest
// to the words of the context wins; senses that share a type tie.
#pragma once

#include <array>
#include <span>

#include "senses/stem_counts.h"
#include "senses/terms.h"

namespace medsum {

class SubjectVector {
 public:
  // Adds the unit vector of a stem (the low half of its hash), if the model knows it.
  void add(uint32_t stem, float weight = 1);
  void normalize();
  float dot(const SubjectVector& other) const;

 private:
  std::array<float, 128> subjects_{};
};

// The mean of these words, with unit length.
SubjectVector subjects_of(std::span<const StemCount> counts);

// The cosine between a context and the closest of the concept's types; 0 if it has none.
double jdi_score(const SubjectVector& context, ConceptId id, const Vocabulary& vocabulary);

void score_by_jdi(const Document& document, const Vocabulary& vocabulary, const Terms& terms,
                  std::span<const Context> contexts, const ScoreReceiver& receive);

}  // namespace medsum
