#include "senses/sampled_walk.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/hash.h"
#include "base/interrupt.h"
#include "senses/estimate.h"

namespace medsum {
namespace {

constexpr uint32_t kWalkersInBatch = 512;

// Pushing costs in inverse proportion to the threshold, and sampling in proportion to it.
double balanced_threshold(const RelationGraph& graph, Convergence convergence, size_t senses) {
  constexpr double kBalance = 50;
  return std::sqrt(kBalance * convergence.tolerance / (senses * (graph.targets.size() + 1.0)));
}

}  // namespace

SampledWalk::SampledWalk(const RelationGraph& graph, Convergence convergence)
    : graph_(graph),
      convergence_(convergence),
      walker_(graph, convergence.damping),
      residual_(graph.first_edge.size() - 1) {}

double SampledWalk::cost(const RelationGraph& graph, Convergence convergence, size_t senses) {
  constexpr double kEdgesPerPush = 3;
  return kEdgesPerPush /
         ((1 - convergence.damping) * balanced_threshold(graph, convergence, senses));
}

void SampledWalk::restart_at(std::span<const Restart> terms, size_t senses) {
  for (const LocalWalk& walk : walks_) {
    for (const LocalWalk::Visit& visit : walk.visits) residual_[visit.id] = 0;
  }
  walks_.clear();
  settled_.clear();
  threshold_ = balanced_threshold(graph_, convergence_, senses);
  for (uint32_t term = 0; term < terms.size(); ++term) {
    LocalWalk& walk = walks_.emplace_back(walker_.start(terms[term]));
    walker_.refine(walk, threshold_);
    add_residual(term, 1);
    for (const LocalWalk::Visit& visit : walk.visits) {
      if (visit.settled > 0) settled_.push_back({visit.id, term, visit.settled});
    }
  }
  std::ranges::stable_sort(settled_, {}, &Settled::id);
}

std::vector<double> SampledWalk::score(std::span<const ConceptId> senses,
                                       std::optional<size_t> left_out) {
  constexpr double kErrorsToBeSure = 2.5;
  // A score is final once it is known to this share of the best, or of a faint one.
  const double precision = kErrorsToBeSure * std::sqrt(convergence_.tolerance) / 2;
  const double faint_density = 0.1 / (graph_.targets.size() + 1);

  if (left_out) add_residual(*left_out, -1);
  std::vector<Sample> samples(senses.size());
  std::vector<Estimate> estimates(senses.size());
  std::vector<bool> doubtful(senses.size(), true);
  double best = 0;
  for (bool refined = true; refined;) {
    refined = false;
    for (size_t sense = 0; sense < senses.size(); ++sense) {
      Sample& sample = samples[sense];
      const uint32_t edges = degree(graph_, senses[sense]);
      const bool is_final =
          sample.walkers > 0 &&
          estimates[sense].error <= precision * std::max(best, edges * faint_density);
      if (!doubtful[sense] || edges == 0 || is_final) continue;
      refined = true;
      send_walkers(senses[sense], sample);
      estimates[sense] = {
          .score = settled_at(senses[sense], left_out) + edges * sample.sum / sample.walkers,
          .error = kErrorsToBeSure * edges * standard_error(sample)};
    }
    best = std::ranges::max(estimates, {}, &Estimate::score).score;
    find_doubtful(estimates, doubtful);
  }
  if (left_out) add_residual(*left_out, 1);

  std::vector<double> scores;
  scores.reserve(estimates.size());
  for (const Estimate& estimate : estimates) scores.push_back(std::max(estimate.score, 0.0));
  return scores;
}

void SampledWalk::add_residual(size_t term, float sign) {
  for (const LocalWalk::Visit& visit : walks_[term].visits) {
    residual_[visit.id] += sign * visit.residual * visit.inverse_degree;
  }
}

double SampledWalk::settled_at(ConceptId id, std::optional<size_t> left_out) const {
  double mass = 0;
  for (auto at = std::ranges::lower_bound(settled_, id, {}, &Settled::id);
       at != settled_.end() && at->id == id; ++at) {
    if (at->term != left_out) mass += at->mass;
  }
  return mass;
}

// A batch moves in step, so that its cache misses overlap. Every step counts as a possible end.
void SampledWalk::send_walkers(ConceptId start, Sample& sample) const {
  constexpr double kNegligibleShare = 1e-3;
  check_interrupt();
  std::array<uint32_t, kWalkersInBatch> places;
  std::array<float, kWalkersInBatch> found{};
  places.fill(start);
  const uint32_t* first_edge = graph_.first_edge.data();
  const ConceptId* targets = graph_.targets.data();
  const uint32_t last_edge = graph_.targets.size() - 1;  // A forged index may have dead ends.
  Hash draw = hash_pair(sample.walkers, 1);
  for (double share = 1; share > kNegligibleShare; share *= convergence_.damping) {
    const auto walking = static_cast<uint32_t>(std::ceil(share * kWalkersInBatch));
    const auto weight =
        static_cast<float>((1 - convergence_.damping) * share * kWalkersInBatch / walking);
    for (uint32_t walker = 0; walker < walking; ++walker) {
      const ConceptId id = places[walker];
      found[walker] += weight * residual_[id];
      const uint64_t edges = first_edge[id + 1] - first_edge[id];
      const uint32_t choice = ((hash_pair(++draw, 0) >> 32) * edges) >> 32;
      places[walker] = std::min(first_edge[id] + choice, last_edge);
      __builtin_prefetch(&targets[places[walker]]);
    }
    for (uint32_t walker = 0; walker < walking; ++walker) {
      places[walker] = targets[places[walker]];
      __builtin_prefetch(&first_edge[places[walker]]);
      __builtin_prefetch(&residual_[places[walker]]);
    }
  }
  sample.walkers += kWalkersInBatch;
  for (const double value : found) {
    sample.sum += value;
    sample.squares += value * value;
  }
}

// As if one more walker had found the most that a step can, lest an empty sample seem certain.
double SampledWalk::standard_error(const Sample& sample) const {
  const double unseen = (1 - convergence_.damping) * threshold_;
  const double scatter = sample.squares - sample.sum * sample.sum / sample.walkers;
  return std::sqrt(std::max(scatter, 0.0) + unseen * unseen) / sample.walkers;
}

}  // namespace medsum
