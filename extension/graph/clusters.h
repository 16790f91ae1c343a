// Salience, hub vertex sets and clusters: Plaza et al. (2011), section 3.4.
#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "graph/concept_graph.h"

namespace medsum {

inline constexpr double kDefaultHubShare = 0.05;

struct Clustering {
  static constexpr uint32_t kNoCluster = std::numeric_limits<uint32_t>::max();

  // By vertex.
  std::vector<double> salience;  // Equations 2 and 5.
  std::vector<bool> is_hub;
  std::vector<uint32_t> cluster;  // From 0; kNoCluster if it has no path to a hub.

  // The vertices by falling salience, then by falling mentions, then by ConceptId.
  std::vector<VertexId> ranking;
  std::vector<uint32_t> sizes;  // By cluster, the largest first.
};

// The most salient `hub_share` of the vertices, rounded up, are the hubs.
Clustering cluster_graph(const ConceptGraph& graph, double hub_share);

}  // namespace medsum
