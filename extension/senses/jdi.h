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
  // The mean of those words that the model knows, with unit length.
  explicit SubjectVector(std::span<const StemCount> counts);
  float dot(const SubjectVector& other) const;

 private:
  static constexpr size_t kSubjects = 128;
  std::array<float, kSubjects> subjects_{};
};

// The cosine between a context and the closest of the concept's types; 0 if it has none.
double jdi_score(const SubjectVector& context, ConceptId id, const Vocabulary& vocabulary);

void score_by_jdi(const Document& document, const Vocabulary& vocabulary, const Terms& terms,
                  std::span<const Context> contexts, const ScoreReceiver& receive);

}  // namespace medsum
