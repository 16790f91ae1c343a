// Word sense disambiguation by Personalized PageRank (Agirre and Soroa 2009). Each term of a
// context has an equal share of the restart vector, divided among its senses.
#pragma once

#include <span>

#include "senses/pagerank.h"
#include "senses/terms.h"

namespace medsum {

struct WalkSettings {
  Convergence convergence;
  bool word_to_word = true;  // Leaves each target out of the walk that decides it.
  bool exact = false;        // One converged walk for each decision, in double precision.
};

// Gives each target's PageRank values, in order. A concept without relations has none.
void rank_senses(const RelationGraph& graph, const Terms& terms, std::span<const Context> contexts,
                 const WalkSettings& settings, const ScoreReceiver& receive);

}  // namespace medsum
