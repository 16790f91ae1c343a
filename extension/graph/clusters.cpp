#include "graph/clusters.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>
#include <tuple>

#include "base/interrupt.h"

namespace medsum {
namespace {

using Group = std::vector<VertexId>;

// The listed edges of positive weight, from both ends.
class Adjacency {
 public:
  struct Link {
    VertexId to;
    EdgeWeight weight;
  };

  explicit Adjacency(const ConceptGraph& graph) : first_(graph.vertices.size() + 1) {
    const auto for_each_link = [&](const auto& visit) {
      for (const Edge& edge : graph.listed_edges) {
        if (edge.weight == 0) continue;
        visit(edge.from, Link{edge.to, edge.weight});
        visit(edge.to, Link{edge.from, edge.weight});
      }
    };
    for_each_link([&](VertexId from, Link /*link*/) { ++first_[from]; });
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    links_.resize(first_.back());
    for_each_link([&](VertexId from, Link link) { links_[--first_[from]] = link; });
  }

  std::span<const Link> operator[](VertexId vertex) const {
    return std::span(links_).subspan(first_[vertex], first_[vertex + 1] - first_[vertex]);
  }

 private:
  std::vector<size_t> first_;
  std::vector<Link> links_;
};

std::span<const uint32_t> associated_buckets(const ConceptGraph& graph, VertexId vertex) {
  const uint32_t bucket = graph.vertices[vertex].bucket;
  if (bucket == Vertex::kNoBucket || graph.association_weight == 0) return {};
  return graph.buckets[bucket].associated;
}

// The weight of the edges between a growing group and any vertex outside it.
class Connectivity {
 public:
  Connectivity(const ConceptGraph& graph, const Adjacency& adjacency)
      : graph_(graph),
        adjacency_(adjacency),
        by_vertex_(graph.vertices.size()),
        by_bucket_(graph.buckets.size()) {}

  void add(VertexId vertex) {
    inner_ += to(vertex);
    members_.push_back(vertex);
    for (const auto& link : adjacency_[vertex]) by_vertex_[link.to] += link.weight;
    for (const uint32_t bucket : associated_buckets(graph_, vertex)) {
      by_bucket_[bucket] += graph_.association_weight;
    }
  }

  void reset(std::span<const VertexId> group) {
    for (const VertexId member : members_) {
      for (const auto& link : adjacency_[member]) by_vertex_[link.to] = 0;
    }
    std::ranges::fill(by_bucket_, 0);
    members_.clear();
    inner_ = 0;
    for (const VertexId vertex : group) add(vertex);
  }

  EdgeWeight to(VertexId vertex) const {
    const uint32_t bucket = graph_.vertices[vertex].bucket;
    return by_vertex_[vertex] + (bucket == Vertex::kNoBucket ? 0 : by_bucket_[bucket]);
  }
  EdgeWeight to(const Group& group) const {
    EdgeWeight weight = 0;
    for (const VertexId vertex : group) weight += to(vertex);
    return weight;
  }
  EdgeWeight inner() const { return inner_; }
  const Group& members() const { return members_; }

 private:
  const ConceptGraph& graph_;
  const Adjacency& adjacency_;
  std::vector<EdgeWeight> by_vertex_;
  std::vector<EdgeWeight> by_bucket_;
  Group members_;
  EdgeWeight inner_ = 0;
};

// Equation 2, times the alpha of equation 5.
std::vector<double> measure_salience(const ConceptGraph& graph, const Adjacency& adjacency) {
  std::vector<double> salience(graph.vertices.size());
  for (uint32_t bucket = 0; bucket < graph.buckets.size(); ++bucket) {
    size_t partners = 0;
    for (const uint32_t other : graph.buckets[bucket].associated) {
      partners += graph.buckets[other].members.size() - (other == bucket ? 1 : 0);
    }
    for (const VertexId member : graph.buckets[bucket].members) {
      salience[member] = partners * graph.association_weight;
    }
  }
  for (VertexId vertex = 0; vertex < salience.size(); ++vertex) {
    for (const auto& link : adjacency[vertex]) salience[vertex] += link.weight;
    salience[vertex] = salience[vertex] / kUnitWeight * graph.vertices[vertex].emphasis;
  }
  return salience;
}

std::vector<VertexId> rank_vertices(const ConceptGraph& graph, std::span<const double> salience) {
  std::vector<VertexId> ranking(salience.size());
  std::iota(ranking.begin(), ranking.end(), 0);
  std::ranges::sort(ranking, [&](VertexId a, VertexId b) {
    return std::tie(salience[b], graph.vertices[b].mentions, graph.vertices[a].id) <
           std::tie(salience[a], graph.vertices[a].mentions, graph.vertices[b].id);
  });
  return ranking;
}

struct HubSet {
  Group members;
  EdgeWeight inner = 0;
};

// Each hub in turn pairs with the free hub that is most closely connected to it, if any is.
std::vector<HubSet> pair_hubs(std::span<const VertexId> hubs, Connectivity& links) {
  std::vector<HubSet> sets;
  std::vector<bool> taken(hubs.size());
  for (size_t first = 0; first < hubs.size(); ++first) {
    if (taken[first]) continue;
    check_interrupt();
    links.reset(hubs.subspan(first, 1));
    HubSet set{.members = {hubs[first]}};
    size_t partner = first;
    for (size_t other = first + 1; other < hubs.size(); ++other) {
      if (taken[other] || links.to(hubs[other]) <= set.inner) continue;
      partner = other;
      set.inner = links.to(hubs[other]);
    }
    taken[partner] = true;
    if (partner != first) set.members.push_back(hubs[partner]);
    sets.push_back(std::move(set));
  }
  return sets;
}

// Empties into `links` each set whose weight to it exceeds the inner weight of either.
bool absorb_connected(std::vector<HubSet>& sets, Connectivity& links) {
  check_interrupt();
  bool grew = false;
  for (HubSet& other : sets) {
    if (links.to(other.members) <= std::min(links.inner(), other.inner)) continue;
    for (const VertexId vertex : other.members) links.add(vertex);
    other = {};
    grew = true;
  }
  return grew;
}

void merge_hub_sets(std::vector<HubSet>& sets, Connectivity& links) {
  for (HubSet& set : sets) {
    if (set.members.empty()) continue;
    links.reset(set.members);
    set = {};
    while (absorb_connected(sets, links)) {
    }
    set = {links.members(), links.inner()};
  }
  std::erase_if(sets, [](const HubSet& set) { return set.members.empty(); });
}

// Grows the hub sets into clusters. At each step the most salient vertex that touches a cluster
// joins the one to which it is most connected.
class ClusterGrowth {
 public:
  ClusterGrowth(const ConceptGraph& graph, const Adjacency& adjacency, Clustering& result)
      : graph_(graph),
        adjacency_(adjacency),
        result_(result),
        rank_(graph.vertices.size()),
        reached_(graph.vertices.size()),
        bucket_links_(graph.buckets.size()) {
    for (uint32_t rank = 0; rank < rank_.size(); ++rank) rank_[result.ranking[rank]] = rank;
  }

  void grow(const std::vector<HubSet>& sets) {
    result_.sizes.assign(sets.size(), 0);
    weights_.assign(sets.size(), 0);
    reached_ = result_.is_hub;
    for (uint32_t cluster = 0; cluster < sets.size(); ++cluster) {
      for (const VertexId hub : sets[cluster].members) join(hub, cluster);
    }
    while (!waiting_.empty()) {
      const VertexId vertex = result_.ranking[waiting_.top()];
      waiting_.pop();
      join(vertex, closest_cluster(vertex));
    }
  }

 private:
  struct ClusterLink {
    uint32_t cluster;
    EdgeWeight weight;
  };

  void reach(VertexId vertex) {
    if (reached_[vertex]) return;
    reached_[vertex] = true;
    waiting_.push(rank_[vertex]);
  }

  void join(VertexId vertex, uint32_t cluster) {
    result_.cluster[vertex] = cluster;
    ++result_.sizes[cluster];
    for (const auto& link : adjacency_[vertex]) reach(link.to);
    for (const uint32_t bucket : associated_buckets(graph_, vertex)) {
      std::vector<ClusterLink>& links = bucket_links_[bucket];
      if (links.empty()) {
        for (const VertexId member : graph_.buckets[bucket].members) reach(member);
      }
      auto link = std::ranges::find(links, cluster, &ClusterLink::cluster);
      if (link == links.end()) link = links.insert(link, {cluster, 0});
      link->weight += graph_.association_weight;
    }
  }

  // Among equals, the earlier hub set wins.
  uint32_t closest_cluster(VertexId vertex) {
    touched_.clear();
    const auto count = [&](uint32_t cluster, EdgeWeight weight) {
      if (cluster == Clustering::kNoCluster) return;
      weights_[cluster] += weight;
      touched_.push_back(cluster);
    };
    for (const auto& link : adjacency_[vertex]) count(result_.cluster[link.to], link.weight);
    if (const uint32_t bucket = graph_.vertices[vertex].bucket; bucket != Vertex::kNoBucket) {
      for (const ClusterLink& link : bucket_links_[bucket]) count(link.cluster, link.weight);
    }
    const uint32_t closest = std::ranges::min(
        touched_, {}, [&](uint32_t cluster) { return std::pair(-weights_[cluster], cluster); });
    for (const uint32_t cluster : touched_) weights_[cluster] = 0;
    return closest;
  }

  const ConceptGraph& graph_;
  const Adjacency& adjacency_;
  Clustering& result_;
  std::vector<uint32_t> rank_;
  std::vector<bool> reached_;
  std::priority_queue<uint32_t, std::vector<uint32_t>, std::greater<>> waiting_;  // Ranks.
  std::vector<std::vector<ClusterLink>> bucket_links_;  // From any free member of a bucket.
  std::vector<EdgeWeight> weights_;                     // By cluster; zero between calls.
  std::vector<uint32_t> touched_;
};

void number_by_size(Clustering& result) {
  std::vector<uint32_t> order(result.sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](uint32_t old) { return result.sizes[old]; });
  std::vector<uint32_t> number(order.size());
  for (uint32_t place = 0; place < order.size(); ++place) number[order[place]] = place;
  for (uint32_t& cluster : result.cluster) {
    if (cluster != Clustering::kNoCluster) cluster = number[cluster];
  }
  std::ranges::sort(result.sizes, std::greater());
}

}  // namespace

Clustering cluster_graph(const ConceptGraph& graph, double hub_share) {
  const size_t size = graph.vertices.size();
  if (size == 0) return {};
  const Adjacency adjacency(graph);
  Clustering result{.salience = measure_salience(graph, adjacency),
                    .is_hub = std::vector<bool>(size),
                    .cluster = std::vector<uint32_t>(size, Clustering::kNoCluster)};
  result.ranking = rank_vertices(graph, result.salience);

  constexpr double kRoundingSlack = 1e-9;  // 0.05 * 60 is just above 3.
  const auto hub_count = static_cast<size_t>(std::ceil(hub_share * size - kRoundingSlack));
  const auto hubs = std::span(result.ranking).first(std::clamp<size_t>(hub_count, 1, size));
  for (const VertexId hub : hubs) result.is_hub[hub] = true;

  Connectivity links(graph, adjacency);
  std::vector<HubSet> sets = pair_hubs(hubs, links);
  merge_hub_sets(sets, links);
  ClusterGrowth(graph, adjacency, result).grow(sets);
  number_by_size(result);
  return result;
}

}  // namespace medsum
