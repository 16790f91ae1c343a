// Word-to-word PageRank is defined by one walk for each target. Here all targets of a context share
// one, because PageRank is linear in its restart vector and symmetric on an undirected graph.
//
// Let y be the density of the context's walk, and (p, r) the settled and residual parts of a local
// walk from sense t. Then, for any restart vector s and its density y,
//
//   y(t) = Σ p(v) s(v) / degree(v) + Σ r(v) y(v).
//
// The second sum averages the global walk's errors over the edge of t's neighbourhood, so a few
// passes suffice. To leave out the target, s and y lose its own share, which the local walks of its
// senses give, except for the part where residual meets residual. That part is small and bounded,
// and the local walks go on only while it could change the choice.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "senses/estimate.h"
#include "senses/pagerank.h"

namespace medsum {

inline uint32_t related_count(const RelationGraph& graph, std::span<const ConceptId> concepts) {
  return std::ranges::count_if(concepts, [&](ConceptId id) { return degree(graph, id) > 0; });
}

// Scores targets from a rough global walk and local walks from their senses.
class TwoEndedScorer {
 public:
  TwoEndedScorer(const RelationGraph& graph, Convergence convergence)
      : graph_(graph), convergence_(convergence), walker_(graph, convergence.damping) {}

  LocalWalker& walker() { return walker_; }

  // `own_mass` is the target's share of the restart vector, if that is to be left out.
  template <class Density>
  std::vector<double> score(std::span<const ConceptId> senses, const Restart& restart,
                            double own_mass, const Density& density) {
    constexpr double kFirstThreshold = 0.01;
    constexpr double kRefinement = 4;
    // The mean density is one over the number of edges; finer than that, the global walk's own
    // error matters more.
    const double last_threshold =
        std::min(convergence_.tolerance, 1.0 / static_cast<double>(graph_.targets.size() + 1));
    std::vector<LocalWalk> walks;
    for (const ConceptId id : senses) walks.push_back(walker_.start(id));
    const double sense_mass = own_mass / std::max(related_count(graph_, senses), 1U);
    std::vector<Estimate> estimates(senses.size());
    std::vector<bool> doubtful(senses.size(), true);
    for (double threshold = kFirstThreshold;; threshold /= kRefinement) {
      for (size_t sense = 0; sense < senses.size(); ++sense) {
        if (doubtful[sense]) walker_.refine(walks[sense], threshold);
      }
      const OwnShare own = open_own_share(senses, walks, sense_mass);
      for (size_t sense = 0; sense < senses.size(); ++sense) {
        estimates[sense] = estimate(walks[sense], own, restart, density);
        estimates[sense].score *= degree(graph_, senses[sense]);
        estimates[sense].error *= degree(graph_, senses[sense]);
      }
      walker_.close(own.walk);
      if (!find_doubtful(estimates, doubtful) || threshold < last_threshold) break;
    }
    std::vector<double> scores;
    scores.reserve(estimates.size());
    for (const auto& [score, error] : estimates) scores.push_back(score > error ? score : 0);
    return scores;
  }

 private:
  // The part of the context's walk that restarts at the target, and is to be left out.
  struct OwnShare {
    std::span<const ConceptId> senses;
    double sense_mass = 0;
    LocalWalk walk;
    double residual = 0;  // The sum over the walk's visits.
  };

  OwnShare open_own_share(std::span<const ConceptId> senses, std::span<const LocalWalk> walks,
                          double sense_mass) {
    if (sense_mass == 0) return {};
    OwnShare own{senses, sense_mass, walker_.combine(walks, sense_mass)};
    for (const LocalWalk::Visit& visit : own.walk.visits) own.residual += visit.residual;
    return own;
  }

  // The restart mass that other terms put on a concept.
  static double other_mass(ConceptId id, const OwnShare& own, const Restart& restart) {
    constexpr double kRounding = 1e-12;
    const auto seed = std::ranges::lower_bound(restart, id, {}, &Seed::id);
    if (seed == restart.end() || seed->id != id) return 0;
    const double mass =
        seed->mass - (std::ranges::binary_search(own.senses, id) ? own.sense_mass : 0);
    return mass > kRounding ? mass : 0;
  }

  // The density at the sense from which `walk` starts.
  template <class Density>
  Estimate estimate(const LocalWalk& walk, const OwnShare& own, const Restart& restart,
                    const Density& density) const {
    double from_seeds = 0;
    double from_edge = 0;
    size_t settled = 0;
    double overlap = 0;
    double left = 0;
    for (const LocalWalk::Visit& visit : walk.visits) {
      if (visit.settled > 0) {
        ++settled;
        from_seeds += visit.settled * visit.inverse_degree * other_mass(visit.id, own, restart);
      }
      from_edge += visit.residual * density(visit.id);
      left += visit.residual;
      if (const LocalWalk::Visit* mine = walker_.find(own.walk, visit.id)) {
        from_edge -= double{visit.residual} * mine->settled * visit.inverse_degree;
        overlap += double{visit.residual} * mine->residual * visit.inverse_degree;
      }
    }
    // A whole component without another term's sense is out of the walk's reach.
    if (settled == walk.visits.size() && from_seeds == 0) return {};
    // Of the target's own residual, 1 - d stays where it is. Typically half of what takes two steps
    // returns, and what goes further spreads evenly over the edges.
    const double stays = 1 - convergence_.damping;
    const double goes_on = convergence_.damping * convergence_.damping;
    const double spread = goes_on * own.residual * left / (graph_.targets.size() + 1);
    return {.score = from_seeds + from_edge - stays * (1 + goes_on / 2) * overlap - spread,
            .error = doubt(walk) * overlap + spread / 2};
  }

  // How far off that guess may be. Only a walk that is shut in a small neighbourhood has much more
  // return.
  static double doubt(const LocalWalk& walk) {
    constexpr double kShutIn = 0.75;
    constexpr double kInTheOpen = 0.04;
    constexpr double kSmallNeighbourhood = 30;
    return std::clamp(kShutIn * kSmallNeighbourhood / (walk.visits.size() + 1), kInTheOpen,
                      kShutIn);
  }

  RelationGraph graph_;
  Convergence convergence_;
  LocalWalker walker_;
};

}  // namespace medsum
