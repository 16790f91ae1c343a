#include "graph/concept_graph.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <tuple>
#include <utility>

#include "base/interrupt.h"

namespace medsum {
namespace {

using VertexIndex = tsl::robin_map<ConceptId, VertexId>;

// A concept that the text mentions.
struct NamedConcept {
  bool kept = false;
  std::span<const ConceptId> hypernyms;  // Below the dropped levels.
  uint32_t mentions = 0;
  double emphasis = 0;
  Span path;  // In GraphBuilder::paths_: the vertices of its hypernyms, then its own.
};

class GraphBuilder {
 public:
  GraphBuilder(const Vocabulary& vocabulary, const GraphSettings& settings)
      : vocabulary_(vocabulary), settings_(settings) {}

  ConceptGraph build(const Mentions& mentions, uint32_t sentence_count) && {
    collect_named(mentions);
    add_vertices();
    add_hierarchy();
    add_sentence_graphs(sentence_count);
    graph_.association_weight = to_edge_weight(settings_.relation_weight);
    if (settings_.other_related) add_other_related();
    if (settings_.associated_with) add_buckets();
    return std::move(graph_);
  }

 private:
  NamedConcept describe(ConceptId id) const {
    for (const TypeId type : vocabulary_.types(id)) {
      if (settings_.excluded_types[type]) return {};
    }
    const std::span<const ConceptId> above = vocabulary_.hypernyms(id);
    if (above.empty()) return {.kept = true};
    if (above.size() < settings_.drop_levels) return {};  // It lies in the dropped levels itself.
    return {.kept = true,
            .hypernyms = above.subspan(settings_.is_a ? settings_.drop_levels : above.size())};
  }

  void collect_named(const Mentions& mentions) {
    tsl::robin_map<ConceptId, uint32_t> index;
    for (const Mention& mention : mentions.mentions) {
      for (const Sense& sense : mentions.senses_of(mention)) {
        if (!sense.chosen && !settings_.weighted) continue;
        const auto [entry, is_new] = index.try_emplace(sense.id, named_.size());
        if (is_new) {
          check_interrupt();
          named_.emplace_back(sense.id, describe(sense.id));
        }
        NamedConcept& named = named_[entry->second].second;
        if (!named.kept) continue;
        ++named.mentions;
        named.emphasis = std::max(named.emphasis, emphasis(sense, mention.senses.size()));
        occurrences_.emplace_back(mention.sentence, entry->second);
      }
    }
  }

  // Equation 5, for one of `rivals` senses.
  double emphasis(const Sense& sense, uint32_t rivals) const {
    if (!settings_.weighted) return 1;
    return (sense.chosen ? settings_.chosen_weight : 1) / (rivals - 1 + settings_.chosen_weight);
  }

  void add_vertices() {
    std::vector<ConceptId> ids;
    const auto note = [&](ConceptId id) {
      if (vertex_of_.try_emplace(id, 0).second) ids.push_back(id);
    };
    vertex_of_.reserve(4 * named_.size());
    for (const auto& [id, named] : named_) {
      if (!named.kept) continue;
      std::ranges::for_each(named.hypernyms, note);
      note(id);
    }
    std::ranges::sort(ids);
    for (const ConceptId id : ids) {
      vertex_of_[id] = graph_.vertices.size();
      graph_.vertices.push_back({.id = id, .depth = std::numeric_limits<uint32_t>::max()});
    }
    is_leaf_.assign(ids.size(), true);
  }

  void add_hierarchy() {
    for (auto& [id, named] : named_) {
      if (!named.kept) continue;
      named.path.begin = paths_.size();
      for (const ConceptId above : named.hypernyms) paths_.push_back(vertex_of_.at(above));
      paths_.push_back(vertex_of_.at(id));
      named.path.end = paths_.size();
      graph_.vertices[paths_.back()].mentions = named.mentions;
      graph_.vertices[paths_.back()].emphasis = named.emphasis;
      add_path(path_of(named));
    }
    remove_repeated_edges();
  }

  void add_path(std::span<const VertexId> path) {
    for (uint32_t depth = 1; depth <= path.size(); ++depth) {
      const VertexId child = path[depth - 1];
      graph_.vertices[child].depth = std::min(graph_.vertices[child].depth, depth);
      if (depth == 1 || path[depth - 2] == child) continue;
      is_leaf_[path[depth - 2]] = false;
      graph_.listed_edges.push_back(  // Equation 1.
          {path[depth - 2], child, kIsA, to_edge_weight((depth - 1.0) / depth)});
    }
  }

  // An edge that lies at different depths in two paths keeps the shallower weight.
  void remove_repeated_edges() {
    const auto ends = [](const Edge& edge) { return uint64_t{edge.from} << 32 | edge.to; };
    std::vector<Edge>& edges = graph_.listed_edges;
    std::ranges::sort(edges, {},
                      [&](const Edge& edge) { return std::pair(ends(edge), edge.weight); });
    const auto same_ends = [&](const Edge& a, const Edge& b) { return ends(a) == ends(b); };
    edges.erase(std::unique(edges.begin(), edges.end(), same_ends), edges.end());
  }

  void add_sentence_graphs(uint32_t sentence_count) {
    graph_.sentence_graphs.resize(sentence_count);
    std::vector<uint32_t> last_sentence(graph_.vertices.size(), sentence_count);
    std::vector<VertexId> vertices;
    for (size_t next = 0; next < occurrences_.size();) {
      const uint32_t sentence = occurrences_[next].first;
      vertices.clear();
      for (; next < occurrences_.size() && occurrences_[next].first == sentence; ++next) {
        for (const VertexId vertex : path_of(named_[occurrences_[next].second].second)) {
          if (std::exchange(last_sentence[vertex], sentence) != sentence)
            vertices.push_back(vertex);
        }
      }
      graph_.sentence_graphs[sentence] = vertices;
    }
  }

  void add_other_related() {
    for (VertexId from = 0; from < graph_.vertices.size(); ++from) {
      if (!is_leaf_[from]) continue;
      check_interrupt();
      for (const VertexId to : later_related_leaves(from)) {
        graph_.listed_edges.push_back({from, to, kOtherRelated, graph_.association_weight});
      }
    }
  }

  // Walks the shorter of two lists: the concept's relations, or the graph's vertices.
  std::vector<VertexId> later_related_leaves(VertexId from) const {
    const ConceptId id = graph_.vertices[from].id;
    const std::span<const ConceptId> all = vocabulary_.other_related(id);
    const std::span related(std::ranges::upper_bound(all, id), all.end());
    std::vector<VertexId> leaves;
    if (related.size() <= graph_.vertices.size()) {
      for (const ConceptId other : related) {
        const auto found = vertex_of_.find(other);
        if (found != vertex_of_.end() && is_leaf_[found->second]) leaves.push_back(found->second);
      }
      return leaves;
    }
    for (VertexId to = from + 1; to < graph_.vertices.size(); ++to) {
      if (is_leaf_[to] && std::ranges::binary_search(related, graph_.vertices[to].id)) {
        leaves.push_back(to);
      }
    }
    return leaves;
  }

  void add_buckets() {
    const auto by_types = [](std::span<const TypeId> a, std::span<const TypeId> b) {
      return std::ranges::lexicographical_compare(a, b);
    };
    std::map<std::span<const TypeId>, uint32_t, decltype(by_types)> bucket_of;
    for (VertexId leaf = 0; leaf < graph_.vertices.size(); ++leaf) {
      if (!is_leaf_[leaf]) continue;
      Vertex& vertex = graph_.vertices[leaf];
      vertex.bucket =
          bucket_of.try_emplace(vocabulary_.types(vertex.id), bucket_of.size()).first->second;
      graph_.buckets.resize(bucket_of.size());
      graph_.buckets[vertex.bucket].members.push_back(leaf);
    }
    std::vector<TypeSet> held(bucket_of.size());
    std::vector<TypeSet> associated(bucket_of.size());
    const std::span<const SemanticType> network = vocabulary_.semantic_types();
    for (const auto& [types, bucket] : bucket_of) {
      for (const TypeId type : types) {
        held[bucket].set(type);
        associated[bucket] |= network[type].associated_with;
      }
    }
    for (uint32_t a = 0; a < held.size(); ++a) {
      for (uint32_t b = 0; b < held.size(); ++b) {
        if ((associated[a] & held[b]).any()) graph_.buckets[a].associated.push_back(b);
      }
    }
  }

  std::span<const VertexId> path_of(const NamedConcept& named) const {
    return std::span(paths_).subspan(named.path.begin, named.path.size());
  }

  const Vocabulary& vocabulary_;
  const GraphSettings& settings_;
  std::vector<std::pair<ConceptId, NamedConcept>> named_;
  std::vector<std::pair<uint32_t, uint32_t>> occurrences_;  // A sentence and an index into named_.
  std::vector<VertexId> paths_;
  VertexIndex vertex_of_;
  std::vector<bool> is_leaf_;
  ConceptGraph graph_;
};

}  // namespace

std::vector<Edge> ConceptGraph::all_edges() const {
  std::vector<Edge> edges = listed_edges;
  for (VertexId from = 0; from < vertices.size(); ++from) {
    if (vertices[from].bucket == Vertex::kNoBucket) continue;
    check_interrupt();
    for (const uint32_t bucket : buckets[vertices[from].bucket].associated) {
      for (const VertexId to : buckets[bucket].members) {
        if (to > from) edges.push_back({from, to, kAssociatedWith, association_weight});
      }
    }
  }
  return edges;
}

std::vector<std::vector<uint32_t>> ConceptGraph::sentences_by_vertex() const {
  std::vector<std::vector<uint32_t>> sentences(vertices.size());
  for (uint32_t sentence = 0; sentence < sentence_graphs.size(); ++sentence) {
    for (const VertexId vertex : sentence_graphs[sentence]) sentences[vertex].push_back(sentence);
  }
  return sentences;
}

TypeSet generic_types(const Vocabulary& vocabulary) {
  static constexpr std::array<std::string_view, 9> kGeneric = {
      "T081",  // Quantitative Concept
      "T080",  // Qualitative Concept
      "T079",  // Temporal Concept
      "T169",  // Functional Concept
      "T078",  // Idea or Concept
      "T170",  // Intellectual Product
      "T041",  // Mental Process
      "T082",  // Spatial Concept
      "T171",  // Language
  };
  const std::span<const SemanticType> types = vocabulary.semantic_types();
  TypeSet generic;
  for (size_t type = 0; type < types.size(); ++type) {
    generic[type] = std::ranges::find(kGeneric, types[type].tui) != kGeneric.end();
  }
  return generic;
}

ConceptGraph build_concept_graph(const Mentions& mentions, uint32_t sentence_count,
                                 const Vocabulary& vocabulary, const GraphSettings& settings) {
  return GraphBuilder(vocabulary, settings).build(mentions, sentence_count);
}

void replace_edges(ConceptGraph& graph, std::vector<UserEdge> edges) {
  std::ranges::sort(edges, {}, [](const UserEdge& edge) {
    return std::tie(edge.from, edge.to, edge.relation, edge.weight);
  });
  graph.listed_edges.clear();
  graph.buckets.clear();
  VertexIndex vertex_of;
  for (Vertex& vertex : graph.vertices) {
    vertex.bucket = Vertex::kNoBucket;
    vertex_of.emplace(vertex.id, vertex_of.size());
  }
  const auto vertex = [&](ConceptId id) {
    const auto [entry, is_new] = vertex_of.try_emplace(id, graph.vertices.size());
    if (is_new) graph.vertices.push_back({.id = id});
    return entry->second;
  };
  std::map<std::string, uint32_t> relation_of;
  for (const std::string& name : graph.relations) relation_of.emplace(name, relation_of.size());
  for (const UserEdge& edge : edges) {
    const auto [relation, is_new] = relation_of.try_emplace(edge.relation, relation_of.size());
    if (is_new) graph.relations.push_back(edge.relation);
    graph.listed_edges.push_back(
        {vertex(edge.from), vertex(edge.to), relation->second, to_edge_weight(edge.weight)});
  }
}

}  // namespace medsum
