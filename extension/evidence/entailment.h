// Whether one sentence follows from another: the default model, `biomedical`.
#pragma once

#include "evidence/statement.h"

namespace medsum {

// The most that a clinical pair scores if the premise conflicts with the hypothesis, or lacks one
// of its numbers or specific words.
inline constexpr double kCeilingOfDoubt = 0.2;

// The probability that `hypothesis` is true if `premise` is. For a clinical pair it is at most the
// share of the hypothesis that the premise covers, which lets a search skip most pairs.
double entailment_score(const Statement& premise, const Statement& hypothesis);

// Whether the two speak of the same thing, but one negates the other's finding or reverses its
// direction. Symmetric.
bool opposite_findings(const Statement& first, const Statement& second);

}  // namespace medsum
