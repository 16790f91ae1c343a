#include "senses/pagerank.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/interrupt.h"

namespace medsum {
namespace {

// One value per lane. Every lane does the same arithmetic in the same order on every processor.
template <class Real, size_t Lanes>
struct Pack {
  std::array<Real, Lanes> lanes{};

  void add(const Real* values) {
    for (size_t lane = 0; lane < Lanes; ++lane) lanes[lane] += values[lane];
  }
};

template <class Real, size_t Lanes>
class Relaxation {
 public:
  using Values = Pack<Real, Lanes>;

  Relaxation(const RelationGraph& graph, std::span<const Restart> restarts, double damping,
             Real* densities)
      : graph_(graph), densities_(densities), damping_(damping) {
    // Young's factor is the best for two-coloured graphs; with hubs, a little less does better.
    constexpr double kShareOfYoungsFactor = 0.6;
    const double young = 2 / (1 + std::sqrt(1 - damping * damping));
    factor_ = 1 + kShareOfYoungsFactor * (young - 1);
    for (size_t lane = 0; lane < restarts.size(); ++lane) {
      for (const Seed& seed : restarts[lane]) {
        Source source{.id = seed.id};
        source.inflow.lanes[lane] = (1 - damping) * seed.mass / damping;
        sources_.push_back(source);
      }
    }
    std::ranges::stable_sort(sources_, {}, &Source::id);
  }

  // Updates each vertex in turn, and returns the summed change of x in the lane that changed most.
  double pass() {
    constexpr ConceptId kRowsPerCheck = 1 << 16;
    const auto count = static_cast<ConceptId>(graph_.first_edge.size() - 1);
    change_ = {};
    auto source = sources_.begin();
    for (ConceptId row = 0; row < count;) {
      const ConceptId next_source = source == sources_.end() ? count : source->id;
      if (row < next_source) {
        const ConceptId end = std::min(next_source, row + kRowsPerCheck);
        if (end - row == kRowsPerCheck || source == sources_.end()) check_interrupt();
        relax(row, end, {});
        row = end;
        continue;
      }
      Values inflow;
      for (; source != sources_.end() && source->id == row; ++source) {
        inflow.add(source->inflow.lanes.data());
      }
      relax(row, row + 1, inflow);
      ++row;
    }
    return std::ranges::max(change_);
  }

 private:
  struct Source {
    ConceptId id;
    Values inflow;
  };

  // Concepts come by falling degree, so rows form long runs of one length. Short rows, which are
  // most, get a loop that is unrolled for their length.
  void relax(ConceptId begin, ConceptId end, const Values& inflow) {
    static constexpr auto kByLength = []<size_t... Length>(std::index_sequence<Length...>) {
      return std::array{&Relaxation::relax_run<Length>...};
    }
    (std::make_index_sequence<kUnrolled + 1>());
    while (begin < end) {
      const uint32_t length = degree(graph_, begin);
      if (length == 0) {
        ++begin;
      } else {
        begin = (this->*kByLength[length <= kUnrolled ? length : 0])(begin, end, inflow);
      }
    }
  }

  // Relaxes rows for as long as they have `Length` edges, or for 0 more than kUnrolled.
  template <size_t Length>
  ConceptId relax_run(ConceptId row, ConceptId end, const Values inflow) {
    const uint32_t* first_edge = graph_.first_edge.data();
    const ConceptId* targets = graph_.targets.data();
    Real* densities = densities_;
    const Real factor = factor_;
    const Real pull = factor_ * damping_;
    Values change;
    for (; row < end; ++row) {
      const uint32_t found = first_edge[row + 1] - first_edge[row];
      if (Length == 0 ? found <= kUnrolled : found != Length) break;
      const uint32_t length = Length == 0 ? found : Length;
      Values sum = gather(densities, targets + first_edge[row], length);
      sum.add(inflow.lanes.data());
      const Real share = pull / length;
      Real* density = densities + row * Lanes;
      for (size_t lane = 0; lane < Lanes; ++lane) {
        const Real step = share * sum.lanes[lane] - factor * density[lane];
        density[lane] += step;
        change.lanes[lane] += std::abs(step) * length;
      }
    }
    for (size_t lane = 0; lane < Lanes; ++lane) change_[lane] += change.lanes[lane];
    return row;
  }

  // Four running sums keep four loads in flight.
  [[gnu::always_inline]] static Values gather(const Real* densities, const ConceptId* targets,
                                              uint32_t length) {
    std::array<Values, 4> sums;
    uint32_t edge = 0;
    for (; edge + 4 <= length; edge += 4) {
      for (uint32_t part = 0; part < 4; ++part) {
        sums[part].add(densities + targets[edge + part] * Lanes);
      }
    }
    for (; edge < length; ++edge) sums[0].add(densities + targets[edge] * Lanes);
    if (length < 4) return sums[0];
    sums[0].add(sums[1].lanes.data());
    sums[2].add(sums[3].lanes.data());
    sums[0].add(sums[2].lanes.data());
    return sums[0];
  }

  static constexpr uint32_t kUnrolled = 8;

  RelationGraph graph_;
  Real* densities_;
  double damping_;
  double factor_;
  std::vector<Source> sources_;
  std::array<double, Lanes> change_{};
};

}  // namespace

template <class Real, size_t Lanes>
Walks<Real, Lanes>::Walks(const RelationGraph& graph, std::span<const Restart> restarts,
                          Convergence convergence, LocalWalker* opener)
    : densities_((graph.first_edge.size() - 1) * Lanes) {
  for (size_t lane = 0; opener != nullptr && lane < restarts.size(); ++lane) {
    guess(lane, graph, restarts[lane], convergence.damping, *opener);
  }
  Relaxation<Real, Lanes> relaxation(graph, restarts, convergence.damping, densities_.data());
  for (uint32_t pass = 0; pass < convergence.iterations; ++pass) {
    if (relaxation.pass() < convergence.tolerance && pass > 0) break;
  }
}

// Passes are slowest to move the first steps of the walk away from its seeds, and to spread its
// last steps evenly. A local walk does the one and a constant the other, which halves the passes.
template <class Real, size_t Lanes>
void Walks<Real, Lanes>::guess(size_t lane, const RelationGraph& graph, const Restart& restart,
                               double damping, LocalWalker& walker) {
  constexpr double kTimesMeanDensity = 30;  // Up to here, the local walk costs less than a pass.
  if (restart.empty()) return;
  const double mean_density = 1.0 / graph.targets.size();
  LocalWalk opening = walker.start(restart);
  walker.refine(opening, kTimesMeanDensity * mean_density);
  double unplaced = 0;
  for (const LocalWalk::Visit& visit : opening.visits) unplaced += damping * visit.residual;
  for (size_t id = 0; id + 1 < graph.first_edge.size(); ++id) {
    densities_[id * Lanes + lane] = unplaced * mean_density;
  }
  for (const LocalWalk::Visit& visit : opening.visits) {
    densities_[visit.id * Lanes + lane] +=
        (visit.settled + (1 - damping) * visit.residual) * visit.inverse_degree;
  }
}

template class Walks<float, 1>;
template class Walks<float, 8>;
template class Walks<double, 4>;

LocalWalker::LocalWalker(const RelationGraph& graph, double damping)
    : graph_(graph), damping_(damping), place_(graph.first_edge.size() - 1) {}

LocalWalk LocalWalker::start(ConceptId id) const {
  if (degree(graph_, id) == 0) return {};
  return {{{.id = id, .inverse_degree = 1.0F / degree(graph_, id), .settled = 0, .residual = 1}}};
}

LocalWalk LocalWalker::start(const Restart& restart) const {
  LocalWalk walk;
  for (const Seed& seed : restart) {
    walk.visits.push_back(start(seed.id).visits.front());
    walk.visits.back().residual = seed.mass;
  }
  return walk;
}

void LocalWalker::open(const LocalWalk& walk) {
  for (uint32_t index = 0; index < walk.visits.size(); ++index) {
    place_[walk.visits[index].id] = index + 1;
  }
}

void LocalWalker::close(const LocalWalk& walk) {
  for (const LocalWalk::Visit& visit : walk.visits) place_[visit.id] = 0;
}

LocalWalk::Visit& LocalWalker::visit(LocalWalk& open_walk, ConceptId id) {
  if (place_[id] == 0) {
    const uint32_t edges = std::max(degree(graph_, id), 1U);  // A forged index may have dead ends.
    open_walk.visits.push_back({.id = id, .inverse_degree = 1.0F / edges});
    place_[id] = open_walk.visits.size();
  }
  return open_walk.visits[place_[id] - 1];
}

void LocalWalker::refine(LocalWalk& walk, double threshold) {
  open(walk);
  for (bool pushed = true; pushed;) {
    check_interrupt();
    pushed = false;
    for (size_t index = 0; index < walk.visits.size(); ++index) {
      LocalWalk::Visit& from = walk.visits[index];
      const float per_edge = from.residual * from.inverse_degree;
      if (per_edge <= threshold) continue;
      pushed = true;
      from.settled += (1 - damping_) * from.residual;
      from.residual = 0;
      const uint32_t end = graph_.first_edge[from.id + 1];
      for (uint32_t edge = graph_.first_edge[from.id]; edge < end; ++edge) {
        __builtin_prefetch(&place_[graph_.targets[edge]]);
        __builtin_prefetch(&graph_.first_edge[graph_.targets[edge]]);
      }
      for (uint32_t edge = graph_.first_edge[from.id]; edge < end; ++edge) {
        visit(walk, graph_.targets[edge]).residual += damping_ * per_edge;
      }
    }
  }
  close(walk);
}

LocalWalk LocalWalker::combine(std::span<const LocalWalk> walks, double weight) {
  LocalWalk sum;
  for (const LocalWalk& walk : walks) {
    for (const LocalWalk::Visit& part : walk.visits) {
      LocalWalk::Visit& total = visit(sum, part.id);
      total.settled += weight * part.settled;
      total.residual += weight * part.residual;
    }
  }
  return sum;
}

}  // namespace medsum
