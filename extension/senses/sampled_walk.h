// PageRank at a few senses of a large graph, without a pass over it (after Lofgren, Banerjee and
// Goel 2016). Local walks from the context's terms leave settled mass p and residual r, and
//
//   x(t) = p(t) + degree(t) E[r(v) / degree(v)],
//
// where v is the end of a random walk from t. No term's r(v) / degree(v) exceeds the local walks'
// threshold, so a small sample gives a close and unbiased mean, whatever the graph's shape.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "senses/pagerank.h"

namespace medsum {

class SampledWalk {
 public:
  SampledWalk(const RelationGraph& graph, Convergence convergence);

  // Roughly the work of scoring so many senses in one context, in edges of a pass over the graph.
  static double cost(const RelationGraph& graph, Convergence convergence, size_t senses);

  // Starts a context: each term's part of the restart vector, and how many senses are to be scored.
  void restart_at(std::span<const Restart> terms, size_t senses);
  // The PageRank of one target's senses, without the part of the term `left_out`. The samples are
  // seeded, and the same for every sense, so that senses with the same neighbours tie.
  std::vector<double> score(std::span<const ConceptId> senses, std::optional<size_t> left_out);

 private:
  struct Settled {
    ConceptId id;
    uint32_t term;
    float mass;
  };
  struct Sample {
    uint64_t walkers = 0;
    double sum = 0;
    double squares = 0;
  };

  void add_residual(size_t term, float sign);
  double settled_at(ConceptId id, std::optional<size_t> left_out) const;
  void send_walkers(ConceptId start, Sample& sample) const;
  double standard_error(const Sample& sample) const;

  RelationGraph graph_;
  Convergence convergence_;
  LocalWalker walker_;
  double threshold_ = 0;
  std::vector<LocalWalk> walks_;  // By term.
  std::vector<Settled> settled_;  // Ascending by id.
  LargeVector<float> residual_;   // By concept: r / degree.
};

}  // namespace medsum
