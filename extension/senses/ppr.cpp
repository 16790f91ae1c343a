// Turns contexts into restart vectors, and has the cheapest solver score their targets.
#include "senses/ppr.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "senses/sampled_walk.h"
#include "senses/two_ended_scorer.h"

namespace medsum {
namespace {

// One global walk, and the targets that it decides.
struct Task {
  const Context* context;
  std::span<const Context::Target> targets;
  bool leaves_out_target;
};

// The terms that a walk restarts at, which have equal shares.
struct Sources {
  std::vector<TermId> terms;   // Ascending.
  std::vector<Restart> parts;  // For each of them.
  double term_mass = 0;
};

Sources find_sources(const RelationGraph& graph, const Terms& terms, const Task& task) {
  Sources sources;
  for (const TermId term : terms.distinct(task.context->mentions)) {
    if (task.leaves_out_target && term == task.targets.front().term) continue;
    Restart part;
    for (const ConceptId id : terms.concepts(term)) {
      if (degree(graph, id) > 0) part.push_back({.id = id});
    }
    if (part.empty()) continue;
    sources.terms.push_back(term);
    sources.parts.push_back(std::move(part));
  }
  sources.term_mass = 1.0 / std::max<size_t>(sources.terms.size(), 1);
  for (Restart& part : sources.parts) {
    for (Seed& seed : part) seed.mass = 1.0 / part.size() * sources.term_mass;
  }
  return sources;
}

Restart sum_of(std::span<const Restart> parts) {
  Restart seeds;
  for (const Restart& part : parts) seeds.insert(seeds.end(), part.begin(), part.end());
  std::ranges::sort(seeds, {}, [](const Seed& seed) { return std::pair(seed.id, seed.mass); });
  Restart sum;
  for (const Seed& seed : seeds) {
    if (sum.empty() || sum.back().id != seed.id) sum.push_back({.id = seed.id});
    sum.back().mass += seed.mass;
  }
  return sum;
}

size_t sense_count(const Terms& terms, const Task& task) {
  size_t count = 0;
  for (const Context::Target& target : task.targets) count += terms.concepts(target.term).size();
  return count;
}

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
        const Sources sources = find_sources(graph_, terms_, task);
        restarts.push_back(sum_of(sources.parts));
        term_masses.push_back(sources.term_mass);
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

bool is_sampling_cheaper(const RelationGraph& graph, const Terms& terms,
                         std::span<const Task> tasks, Convergence convergence) {
  constexpr size_t kFewestEdges = 1'000'000;  // With fewer, a pass takes no time worth saving.
  constexpr double kCostOfManyWalks = 3;      // In walks made alone.
  const size_t edges = graph.targets.size();
  if (edges < kFewestEdges) return false;
  double sampling = 0;
  for (const Task& task : tasks) {
    sampling += SampledWalk::cost(graph, convergence, sense_count(terms, task));
  }
  const double batches = std::ceil(static_cast<double>(tasks.size()) / ManyWalks::kLanes);
  return sampling < edges * std::min<double>(tasks.size(), kCostOfManyWalks * batches);
}

void rank_by_sampling(const RelationGraph& graph, const Terms& terms, std::span<const Task> tasks,
                      const WalkSettings& settings, const ScoreReceiver& receive) {
  SampledWalk walk(graph, settings.convergence);
  for (const Task& task : tasks) {
    const Sources sources = find_sources(graph, terms, task);
    walk.restart_at(sources.parts, sense_count(terms, task));
    for (const Context::Target& target : task.targets) {
      const auto own = std::ranges::find(sources.terms, target.term);
      std::optional<size_t> left_out;
      if (settings.word_to_word && own != sources.terms.end()) {
        left_out = own - sources.terms.begin();
      }
      receive(*task.context, target, walk.score(terms.concepts(target.term), left_out));
    }
  }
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
  if (!settings.exact && is_sampling_cheaper(graph, terms, tasks, settings.convergence)) {
    return rank_by_sampling(graph, terms, tasks, settings, receive);
  }
  Ranker ranker(graph, terms, settings, receive);
  if (settings.exact) return ranker.run<ExactWalks>(tasks, settings.convergence);
  const Convergence rough = for_global_walk(settings.convergence, graph);
  if (tasks.size() <= 2) return ranker.run<OneWalk>(tasks, rough);
  ranker.run<ManyWalks>(tasks, rough);
}

}  // namespace medsum
