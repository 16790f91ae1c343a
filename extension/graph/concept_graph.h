// The document graph of Plaza et al. (2011), section 3.3: the concepts of an article, their
// hypernyms, and the relations between the leaves.
#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "vocabulary/mentions.h"

namespace medsum {

using VertexId = uint32_t;

// An edge weight, as a whole number of units. Sums of these are exact, so ties are true ties, and
// neither the order of the edges nor their trip through JSON at 15 digits changes a result.
using EdgeWeight = double;
// A multiple of 1 to 22 and of 100: ratios of depths and weights of two decimals are exact.
inline constexpr EdgeWeight kUnitWeight = 1'163'962'800;
inline EdgeWeight to_edge_weight(double weight) { return std::round(weight * kUnitWeight); }

// Indexes into ConceptGraph::relations, which a user's edges may extend.
enum GraphRelation : uint8_t { kIsA, kOtherRelated, kAssociatedWith };
inline std::vector<std::string> graph_relation_names() {
  return {"is_a", "other_related", "associated_with"};
}

struct Vertex {
  static constexpr uint32_t kNoBucket = std::numeric_limits<uint32_t>::max();

  ConceptId id = 0;
  uint32_t depth = 0;  // From 1, below the dropped levels; 0 if only a user's edge names it.
  uint32_t mentions = 0;
  double emphasis = 1;  // The alpha of equation 5.
  uint32_t bucket = kNoBucket;
};

struct Edge {
  VertexId from = 0;  // The parent, for is_a.
  VertexId to = 0;
  uint32_t relation = kIsA;
  EdgeWeight weight = kUnitWeight;
};

// Leaves that have the same semantic types. An associated_with edge joins each of them to every
// other member of each associated bucket. These edges are quadratic in number, so they are
// counted by bucket and not listed.
struct TypeBucket {
  std::vector<VertexId> members;
  std::vector<uint32_t> associated;  // Symmetric; may include this bucket.
};

struct ConceptGraph {
  std::vector<Vertex> vertices;
  std::vector<Edge> listed_edges;
  std::vector<TypeBucket> buckets;
  EdgeWeight association_weight = kUnitWeight;
  std::vector<std::string> relations = graph_relation_names();
  std::vector<std::vector<VertexId>> sentence_graphs;  // By sentence index.

  std::vector<Edge> all_edges() const;  // The listed ones, then those of the buckets.
  std::vector<std::vector<uint32_t>> sentences_by_vertex() const;
};

struct GraphSettings {
  TypeSet excluded_types;
  uint32_t drop_levels = 2;
  bool is_a = true;  // Without it there are no hypernyms, and every concept is a leaf.
  bool other_related = true;
  bool associated_with = true;
  double relation_weight = 1;  // Of other_related and associated_with edges.
  // Whether senses that were not chosen enter too, with the lower emphasis of equation 5.
  bool weighted = false;
  double chosen_weight = 2;
};

// The nine types that section 3.2 discards as too general.
TypeSet generic_types(const Vocabulary& vocabulary);

// Vertices come in order of ConceptId.
ConceptGraph build_concept_graph(const Mentions& mentions, uint32_t sentence_count,
                                 const Vocabulary& vocabulary, const GraphSettings& settings);

struct UserEdge {
  ConceptId from = 0;
  ConceptId to = 0;
  std::string relation;
  double weight = 1;
};

// Puts these in place of all the graph's edges. Concepts that it lacks become vertices.
void replace_edges(ConceptGraph& graph, std::vector<UserEdge> edges);

}  // namespace medsum
