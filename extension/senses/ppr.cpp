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
#include "senses/ppr.h"

#include <algorithm>
#include <cmath>
#include <memory>

namespace medsum {
namespace {

// One global walk, and the targets that it decides.
struct Task {
  const Context* context;
  std::span<const Context::Target> targets;
  bool leaves_out_target;
};

uint32_t related_count(const RelationGraph& graph, std::span<const ConceptId> concepts) {
  return std::ranges::count_if(concepts, [&](ConceptId id) { return degree(graph, id) > 0; });
}

struct ContextRestart {
  Restart seeds;
  double term_mass = 0;
};

ContextRestart make_restart(const RelationGraph& graph, const Terms& terms, const Task& task) {
  Restart seeds;
  uint32_t sources = 0;
  for (const TermId term : terms.distinct(task.context->mentions)) {
    const uint32_t related = related_count(graph, terms.concepts(term));
    if (related == 0 || (task.leaves_out_target && term == task.targets.front().term)) continue;
    ++sources;
    for (const ConceptId id : terms.concepts(term)) {
      if (degree(graph, id) > 0) seeds.push_back({id, 1.0 / related});
    }
  }
  std::ranges::sort(seeds, {}, [](const Seed& seed) { return std::pair(seed.id, seed.mass); });
  ContextRestart restart{.term_mass = 1.0 / std::max(sources, 1U)};
  for (const Seed& seed : seeds) {
    if (restart.seeds.empty() || restart.seeds.back().id != seed.id) {
      restart.seeds.push_back({.id = seed.id});
    }
    restart.seeds.back().mass += seed.mass * restart.term_mass;
  }
  return restart;
}

struct Estimate {
  double score = 0;
  double error = 0;
};

// Marks the senses whose error is large beside the best score, or could change the choice.
bool find_doubtful(std::span<const Estimate> estimates, std::vector<bool>& doubtful) {
  constexpr double kScoreError = 0.15;
  const size_t winner =
      std::ranges::max_element(estimates, {}, &Estimate::score) - estimates.begin();
  const Estimate& best = estimates[winner];
  for (size_t sense = 0; sense < estimates.size(); ++sense) {
    doubtful[sense] = estimates[sense].error > kScoreError * std::max(best.score, 0.0);
  }
  for (size_t sense = 0; sense < estimates.size(); ++sense) {
    const Estimate& rival = estimates[sense];
    if (sense == winner || rival.score + rival.error + best.error <= best.score) continue;
    doubtful[rival.error > best.error ? sense : winner] = true;
  }
  return std::ranges::count(doubtful, true) > 0;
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

class Ranker {
 public:
  Ranker(const RelationGraph& graph, const Terms& terms, const WalkSettings& settings,
         const ScoreReceiver& receive)
      : graph_(graph), terms_(terms), settings_(settings), receive_(receive) {
    if (!settings.exact) scorer_ = std::make_unique<TwoEndedScorer>(graph, settings.convergence);
  }

  template <class Batch>
  void run(std::span<const Task> tasks, Convergence convergence) {
    for (size_t first = 0; first < tasks.size(); first += Batch::kLanes) {
      const auto batch = tasks.subspan(first, std::min(Batch::kLanes, tasks.size() - first));
      std::vector<Restart> restarts;
      std::vector<double> term_masses;
      for (const Task& task : batch) {
        ContextRestart restart = make_restart(graph_, terms_, task);
        restarts.push_back(std::move(restart.seeds));
        term_masses.push_back(restart.term_mass);
      }
      const Batch walks(graph_, restarts, convergence, scorer_ ? &scorer_->walker() : nullptr);
      for (size_t lane = 0; lane < batch.size(); ++lane) {
        decide(batch[lane], restarts[lane], term_masses[lane],
               [&](ConceptId id) { return walks.density(lane, id); });
      }
    }
  }

 private:
  template <class Density>
  void decide(const Task& task, const Restart& restart, double term_mass, const Density& density) {
    const double own_mass = settings_.word_to_word && !task.leaves_out_target ? term_mass : 0;
    for (const Context::Target& target : task.targets) {
      const std::span<const ConceptId> senses = terms_.concepts(target.term);
      std::vector<double> scores;
      if (scorer_) {
        scores = scorer_->score(senses, restart, own_mass, density);
      } else {
        for (const ConceptId id : senses) {
          scores.push_back(std::max(density(id), 0.0) * degree(graph_, id));
        }
      }
      receive_(*task.context, target, scores);
    }
  }

  RelationGraph graph_;
  const Terms& terms_;
  const WalkSettings& settings_;
  const ScoreReceiver& receive_;
  std::unique_ptr<TwoEndedScorer> scorer_;
};

// The errors of the global and the local walks multiply, so each may be the square root of the
// tolerance. In a large graph the local walks are wider, and average out more.
Convergence for_global_walk(Convergence wanted, const RelationGraph& graph) {
  constexpr double kLargeGraphEdges = 6e5;
  const double averaging = std::max(wanted.tolerance, graph.targets.size() / kLargeGraphEdges);
  // A walk that seldom restarts changes little in a pass, however far it has to go.
  const double pace = std::min(1.0, (1 - wanted.damping) / (1 - Convergence().damping));
  wanted.tolerance = std::sqrt(wanted.tolerance * averaging) * pace;
  return wanted;
}

}  // namespace

void rank_senses(const RelationGraph& graph, const Terms& terms, std::span<const Context> contexts,
                 const WalkSettings& settings, const ScoreReceiver& receive) {
  std::vector<Task> tasks;
  for (const Context& context : contexts) {
    const std::span<const Context::Target> targets = context.targets;
    if (settings.word_to_word && (settings.exact || targets.size() == 1)) {
      for (const Context::Target& target : targets) tasks.push_back({&context, {&target, 1}, true});
    } else {
      tasks.push_back({&context, targets, false});
    }
  }
  Ranker ranker(graph, terms, settings, receive);
  if (settings.exact) return ranker.run<ExactWalks>(tasks, settings.convergence);
  const Convergence rough = for_global_walk(settings.convergence, graph);
  if (tasks.size() <= 2) return ranker.run<OneWalk>(tasks, rough);
  ranker.run<ManyWalks>(tasks, rough);
}

}  // namespace medsum
