// Equations 2 to 5 and the hub sets, on graphs small enough to check on paper.
#include "graph/clusters.h"

#include <algorithm>
#include <random>

#include "graph/voting.h"
#include "support/catch.h"

namespace medsum {
namespace {

constexpr uint32_t kNone = Clustering::kNoCluster;
using Numbers = std::vector<uint32_t>;

struct Link {
  VertexId from;
  VertexId to;
  double weight;
};

ConceptGraph graph_of(uint32_t size, const std::vector<Link>& links) {
  ConceptGraph graph;
  for (ConceptId id = 0; id < size; ++id) graph.vertices.push_back({.id = id});
  for (const Link& link : links) {
    graph.listed_edges.push_back({link.from, link.to, kOtherRelated, to_edge_weight(link.weight)});
  }
  return graph;
}

// Hubs 0 and 1 are joined by `first`, 2 and 3 by `second`, and the pairs by two edges of `across`.
// Each hub has a leaf (4 to 7) of its own, and 8 stands alone.
ConceptGraph two_pairs(double first, double second, double across) {
  return graph_of(9, {{0, 1, first},
                      {2, 3, second},
                      {0, 2, across},
                      {1, 3, across},
                      {0, 4, 0.1},
                      {1, 5, 0.1},
                      {2, 6, 0.1},
                      {3, 7, 0.1}});
}

TEST_CASE("salience is the sum of a vertex's edge weights") {
  const Clustering result =
      cluster_graph(graph_of(5, {{0, 1, 0.5}, {1, 2, 2.0 / 3}, {1, 3, 2.0 / 3}, {2, 3, 1}}), 0.05);
  CHECK(result.salience == std::vector{0.5, 11.0 / 6, 5.0 / 3, 5.0 / 3, 0.0});
  CHECK(result.ranking == Numbers{1, 2, 3, 0, 4});
  CHECK(result.is_hub == std::vector{false, true, false, false, false});
  CHECK(result.cluster == Numbers{0, 0, 0, 0, kNone});
}

TEST_CASE("emphasis scales salience, and so decides the hubs") {
  ConceptGraph graph = graph_of(3, {{0, 1, 1}, {0, 2, 0.5}});
  graph.vertices[0].emphasis = 1.0 / 3;
  const Clustering result = cluster_graph(graph, 0.05);
  CHECK(result.salience == std::vector{0.5, 1.0, 0.5});
  CHECK(result.is_hub == std::vector{false, true, false});
}

TEST_CASE("the hubs are a share of the vertices, rounded up") {
  const auto hubs = [](uint32_t size, double share) {
    return std::ranges::count(cluster_graph(graph_of(size, {}), share).is_hub, true);
  };
  CHECK(hubs(60, 0.05) == 3);
  CHECK(hubs(61, 0.05) == 4);
  CHECK(hubs(60, 0) == 1);
  CHECK(hubs(60, 1) == 60);
  CHECK(hubs(0, 1) == 0);
}

TEST_CASE("hub sets merge when the weight between them exceeds the inner weight of either") {
  const Numbers apart = {0, 0, 1, 1, 0, 0, 1, 1, kNone};
  CHECK(cluster_graph(two_pairs(1, 0.8, 0.3), 0.4).cluster == apart);
  CHECK(cluster_graph(two_pairs(1, 0.8, 0.4), 0.4).cluster == apart);
  const Clustering merged = cluster_graph(two_pairs(1, 0.8, 0.45), 0.4);
  CHECK(merged.cluster == Numbers{0, 0, 0, 0, 0, 0, 0, 0, kNone});
  CHECK(merged.sizes == Numbers{8});
}

TEST_CASE("a vertex joins the cluster to which its edges weigh most, even through non-hubs") {
  // Hubs 0 and 1. Vertex 4 has one edge of 0.5 to hub 0, and two of 0.3 to the other's leaves.
  const Clustering result = cluster_graph(graph_of(8, {{0, 5, 1},
                                                       {0, 6, 1},
                                                       {0, 4, 0.5},
                                                       {1, 2, 1},
                                                       {1, 3, 1},
                                                       {2, 4, 0.3},
                                                       {3, 4, 0.3},
                                                       {4, 7, 0.1}}),
                                          0.25);
  CHECK(result.cluster == Numbers{1, 0, 0, 0, 0, 1, 1, 0});
  CHECK(result.sizes == Numbers{5, 3});
}

TEST_CASE("a sentence scores its votes for each cluster over that cluster's size") {
  GraphAnalysis analysis{.graph = two_pairs(1, 0.8, 0.3)};
  analysis.graph.sentence_graphs = {{0, 1, 4}, {0, 6}, {8}, {}};
  analysis.clusters = cluster_graph(analysis.graph, 0.4);
  CHECK(analysis.sentence_scores() == std::vector{2.5 / 4, 1.0 / 4 + 0.5 / 4, 0.0, 0.0});
  analysis.votes = {.hub = 2, .member = 0};
  CHECK(analysis.sentence_scores() == std::vector{1.0, 0.5, 0.0, 0.0});
}

ConceptGraph random_graph_with_buckets(std::mt19937& random) {
  constexpr uint32_t kSize = 60;
  constexpr uint32_t kBuckets = 12;
  std::vector<Link> links;
  for (VertexId to = 1; to < kSize; ++to) {
    if (random() % 3 != 0) links.push_back({VertexId(random() % to), to, 1 - 1.0 / (2 + to % 5)});
  }
  ConceptGraph graph = graph_of(kSize, links);
  graph.buckets.resize(kBuckets);
  for (VertexId vertex = kSize / 2; vertex < kSize; ++vertex) {
    graph.vertices[vertex].bucket = random() % kBuckets;
    graph.buckets[graph.vertices[vertex].bucket].members.push_back(vertex);
  }
  for (uint32_t a = 0; a < kBuckets; ++a) {
    for (uint32_t b = a; b < kBuckets; ++b) {
      if (random() % 12 != 0) continue;
      graph.buckets[a].associated.push_back(b);
      if (a != b) graph.buckets[b].associated.push_back(a);
    }
  }
  return graph;
}

TEST_CASE("edges that are counted by bucket act as they do when listed") {
  std::mt19937 random(2011);
  size_t with_several_clusters = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const ConceptGraph counted = random_graph_with_buckets(random);
    std::vector<UserEdge> edges;
    for (const Edge& edge : counted.all_edges()) {
      edges.push_back({edge.to, edge.from, "any", edge.weight / kUnitWeight});
    }
    ConceptGraph listed = counted;
    replace_edges(listed, edges);
    const Clustering expected = cluster_graph(listed, 0.2);
    const Clustering found = cluster_graph(counted, 0.2);
    REQUIRE(found.salience == expected.salience);
    REQUIRE(found.cluster == expected.cluster);
    with_several_clusters += found.sizes.size() > 1 ? 1 : 0;
  }
  CHECK(with_several_clusters > 50);
}

TEST_CASE("five billion associated_with edges are never listed") {
  constexpr uint32_t kSize = 100'000;
  ConceptGraph graph = graph_of(kSize, {});
  graph.buckets = {{.associated = {0}}};
  for (VertexId vertex = 0; vertex < kSize; ++vertex) {
    graph.vertices[vertex].bucket = 0;
    graph.buckets[0].members.push_back(vertex);
  }
  const Clustering result = cluster_graph(graph, 0.05);
  CHECK(result.salience.front() == kSize - 1);
  CHECK(result.sizes == Numbers{kSize});
}

}  // namespace
}  // namespace medsum
