// The hierarchies and the relation graph of a generated release. Concepts are numbered in the
// order of their CUIs.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <string_view>
#include <vector>

#include "random.h"

namespace medsum::release {

struct Source {
  std::string_view name;
  double share;       // Of the concepts.
  double mean_paths;  // For each of them; 0 if the source has no hierarchy.
};
// 12.3 paths to a concept, most of them from one source, as in the UMLS.
constexpr std::array<Source, 8> kSources{{{"MSH", 0.11, 2},
                                          {"SNOMEDCT_US", 0.12, 88},
                                          {"NCI", 0.06, 4},
                                          {"GO", 0.02, 30},
                                          {"NCBI", 0.25, 1},
                                          {"MEDCIN", 0.11, 1},
                                          {"LNC", 0.10, 3},
                                          {"MTH", 0.23, 0}}};

// Each concept has one source, and its parents there.
struct Hierarchy {
  static constexpr uint32_t kMaxPaths = 8000;
  static constexpr size_t kMaxParents = 6;
  static constexpr int kMaxDepth = 18;

  std::vector<uint8_t> source;
  std::vector<std::vector<uint32_t>> parents;
  std::vector<uint32_t> path_counts;

  Hierarchy(uint32_t concepts, Random& random)
      : source(concepts), parents(concepts), path_counts(concepts) {
    std::array<std::vector<uint32_t>, kSources.size()> members;
    for (uint32_t id = 0; id < concepts; ++id) {
      double left = random.uniform();
      while (source[id] + 1U < kSources.size() && (left -= kSources[source[id]].share) >= 0)
        ++source[id];
      members[source[id]].push_back(id);
    }
    for (size_t i = 0; i < kSources.size(); ++i) {
      if (kSources[i].mean_paths == 0 || members[i].empty()) continue;
      random.shuffle(members[i]);
      grow(members[i], kSources[i].mean_paths, random);
    }
  }

 private:
  // Each member hangs under earlier ones. While the source is short of paths, some members take
  // further parents that have many, which gives a long tail.
  void grow(const std::vector<uint32_t>& members, double mean_paths, Random& random) {
    const auto paths_of = [&](uint32_t id) { return path_counts[id]; };
    path_counts[members[0]] = 1;
    const auto size = static_cast<double>(members.size());
    const double growth = std::pow(size, 1.0 / kMaxDepth);  // From one level to the next.
    double total = 1;
    for (uint32_t k = 1; k < members.size(); ++k) {
      const uint32_t id = members[k];
      const double quota = k * mean_paths * std::pow(k / size, 0.5);
      const auto earlier = [&] { return members[random.below(1 + (k - 1) / growth)]; };
      add_parent(id, earlier());
      while (total + path_counts[id] < quota && parents[id].size() < kMaxParents &&
             random.chance(0.5)) {
        uint32_t richest = earlier();
        for (uint32_t tries = random.count(150); tries > 0; --tries) {
          richest = std::ranges::max(richest, earlier(), {}, paths_of);
        }
        add_parent(id, richest);
      }
      if (members.size() - k <= members.size() / 2000) tangle(id, members, k);
      total += path_counts[id];
    }
  }

  // Takes parents from the `earlier` members until the concept has thousands of paths.
  void tangle(uint32_t id, const std::vector<uint32_t>& members, uint32_t earlier) {
    for (uint32_t k = earlier / 2; k > 0 && path_counts[id] < kMaxPaths / 2; --k) {
      if (path_counts[members[k]] >= kMaxPaths / 50) add_parent(id, members[k]);
    }
  }

  void add_parent(uint32_t id, uint32_t parent) {
    const bool is_known = std::ranges::find(parents[id], parent) != parents[id].end();
    if (is_known || path_counts[id] + path_counts[parent] > kMaxPaths) return;
    parents[id].push_back(parent);
    path_counts[id] += path_counts[parent];
  }
};

// Inverses are neighbours: 0 and 1, 2 and 3, and so on.
constexpr std::array<std::string_view, 12> kRelations{"PAR", "CHD", "RB", "RN", "AQ", "QB",
                                                      "RO",  "RO",  "RQ", "RQ", "SY", "SY"};

// `relation` says what `to` is to `from`. Edges sort by their ends.
struct Edge {
  uint32_t from = 0;
  uint32_t to = 0;
  uint8_t relation = 0;

  Edge reversed() const { return {to, from, static_cast<uint8_t>(relation ^ 1)}; }
  auto key() const { return std::pair(uint64_t{from} << 32 | to, relation); }
};

// `directed_edges` distinct edges, sorted, each with its reverse. Besides the hierarchy, ends are
// drawn by their place in `by_rank` (Chung and Lu), which gives degrees a power law of
// exponent 2.5.
inline std::vector<Edge> relation_graph(const Hierarchy& hierarchy,
                                        const std::vector<uint32_t>& by_rank, size_t directed_edges,
                                        Random& random) {
  constexpr std::array<uint8_t, 10> kDrawn{6, 6, 6, 6, 6, 6, 2, 4, 8, 10};
  std::vector<Edge> edges;
  edges.reserve(directed_edges);
  const auto add = [&](Edge edge) {
    if (edge.from != edge.to) edges.push_back(edge.from < edge.to ? edge : edge.reversed());
  };
  for (uint32_t id = 0; id < by_rank.size(); ++id) {
    for (const uint32_t parent : hierarchy.parents[id]) add({id, parent, 0});
    if (hierarchy.path_counts[id] == 0) add({id, by_rank[random.skewed(by_rank.size(), 3)], 6});
  }
  while (edges.size() < directed_edges / 2) {
    add({by_rank[random.skewed(by_rank.size(), 1.5)], by_rank[random.skewed(by_rank.size(), 3)],
         random.pick(kDrawn)});
  }
  std::ranges::sort(edges, {}, &Edge::key);
  const auto same_ends = [](const Edge& a, const Edge& b) {
    return a.from == b.from && a.to == b.to;
  };
  edges.erase(std::unique(edges.begin(), edges.end(), same_ends), edges.end());
  for (size_t i = 0, count = edges.size(); i < count; ++i) edges.push_back(edges[i].reversed());
  std::ranges::sort(edges, {}, &Edge::key);
  return edges;
}

}  // namespace medsum::release
