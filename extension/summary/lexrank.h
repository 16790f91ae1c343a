// Continuous LexRank (Erkan and Radev 2004): a baseline that needs no training labels.
#pragma once

#include <vector>

#include "document/document.h"

namespace medsum {

inline constexpr double kLexRankDamping = 0.85;

// Each sentence's share of a random walk over cosine similarities. They add up to 1, and the walk
// follows a similarity with probability `damping`.
std::vector<double> lexrank_scores(const Document& document, double damping = kLexRankDamping);

}  // namespace medsum
