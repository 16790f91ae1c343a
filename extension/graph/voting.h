// Sentence scores from the votes of their vertices: Plaza et al. (2011), section 3.5.
#pragma once

#include <vector>

#include "base/json.h"
#include "graph/clusters.h"

namespace medsum {

struct Votes {
  double hub = 1;
  double member = 0.5;
};

// Everything that the graph method works out about one document.
struct GraphAnalysis {
  ConceptGraph graph;
  Clustering clusters;
  Votes votes;

  // What the vertex gives its own cluster (equation 3); nothing if it has none.
  double vote(VertexId vertex) const;
  // Equation 4, by sentence index.
  std::vector<double> sentence_scores() const;
  // The sentence's votes, and the names of the concepts that count for most in it.
  Json::Object explain(uint32_t sentence, const Vocabulary& vocabulary) const;
};

}  // namespace medsum
