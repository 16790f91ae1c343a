// Whether one sentence follows from another: the default model, `biomedical`.
#pragma once

#include "evidence/statement.h"

namespace medsum {

// The probability that `hypothesis` is true if `premise` is.
double entailment_score(const Statement& premise, const Statement& hypothesis);

// Whether the two speak of the same thing, but one negates the other's finding or reverses its
// direction. Symmetric.
bool opposite_findings(const Statement& first, const Statement& second);

}  // namespace medsum
