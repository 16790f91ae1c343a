#include "graph/voting.h"

#include <algorithm>
#include <functional>

namespace medsum {

double GraphAnalysis::vote(VertexId vertex) const {
  if (clusters.cluster[vertex] == Clustering::kNoCluster) return 0;
  return clusters.is_hub[vertex] ? votes.hub : votes.member;
}

std::vector<double> GraphAnalysis::sentence_scores() const {
  std::vector<double> scores;
  std::vector<double> similarity(clusters.sizes.size());
  std::vector<uint32_t> touched;
  for (const std::vector<VertexId>& vertices : graph.sentence_graphs) {
    touched.clear();
    for (const VertexId vertex : vertices) {
      if (vote(vertex) == 0) continue;
      const uint32_t cluster = clusters.cluster[vertex];
      if (similarity[cluster] == 0) touched.push_back(cluster);
      similarity[cluster] += vote(vertex);
    }
    std::ranges::sort(touched);  // Equal votes must give equal sums.
    double score = 0;
    for (const uint32_t cluster : touched) {
      score += similarity[cluster] / clusters.sizes[cluster];
      similarity[cluster] = 0;
    }
    scores.push_back(score);
  }
  return scores;
}

Json::Object GraphAnalysis::explain(uint32_t sentence, const Vocabulary& vocabulary) const {
  constexpr size_t kMostConcepts = 5;
  std::vector<VertexId> named;
  double total = 0;
  uint32_t hubs = 0;
  for (const VertexId vertex : graph.sentence_graphs[sentence]) {
    total += vote(vertex);
    hubs += clusters.is_hub[vertex] ? 1 : 0;
    if (vote(vertex) > 0 && graph.vertices[vertex].mentions > 0) named.push_back(vertex);
  }
  std::ranges::sort(named, std::greater(),
                    [&](VertexId vertex) { return std::pair(clusters.salience[vertex], vertex); });
  named.resize(std::min(named.size(), kMostConcepts));
  Json::Array names;
  for (const VertexId vertex : named)
    names.emplace_back(vocabulary.name(graph.vertices[vertex].id));
  Json::Object why;
  why.emplace_back("concepts", std::move(names));
  why.emplace_back("hubs", hubs);
  why.emplace_back("votes", total);
  return why;
}

}  // namespace medsum
