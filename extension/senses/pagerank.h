// Personalized PageRank on an undirected graph: x = (1 - d) s + d A D⁻¹ x, for damping d, restart
// vector s, adjacency A and degrees D. The solvers work on the density y = D⁻¹ x, for which the
// system is symmetric and one step is a mean over neighbours.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/large_vector.h"
#include "vocabulary/vocabulary.h"

namespace medsum {

inline uint32_t degree(const RelationGraph& graph, ConceptId id) {
  return graph.first_edge[id + 1] - graph.first_edge[id];
}

struct Seed {
  ConceptId id = 0;  // Has a relation.
  double mass = 0;
};
using Restart = std::vector<Seed>;  // Ascending by id, without repeats.

struct Convergence {
  double damping = 0.85;
  double tolerance = 1e-4;   // Stop when a pass changes x by less, summed over the vertices.
  uint32_t iterations = 30;  // Or after this many passes.
};

class LocalWalker;

// Up to `Lanes` walks over the whole graph at once, one per vector lane, by successive
// over-relaxation, which needs a small part of the passes that power iteration does.
template <class Real, size_t Lanes>
class Walks {
 public:
  static constexpr size_t kLanes = Lanes;

  // With an `opener` they start from a guess, which leaves a trace in parts of the graph that the
  // walk cannot reach. Without, they start from zero.
  Walks(const RelationGraph& graph, std::span<const Restart> restarts, Convergence convergence,
        LocalWalker* opener);

  double density(size_t lane, ConceptId id) const { return densities_[id * Lanes + lane]; }

 private:
  void guess(size_t lane, const RelationGraph& graph, const Restart& restart, double damping,
             LocalWalker& walker);

  LargeVector<Real> densities_;
};

using OneWalk = Walks<float, 1>;
using ManyWalks = Walks<float, 8>;
using ExactWalks = Walks<double, 4>;

// The walk from one concept, followed only while much of it is left in one place. Its PageRank
// vector is `settled`, plus the PageRank vector that restarts at `residual`.
struct LocalWalk {
  struct Visit {
    ConceptId id;
    float inverse_degree;
    float settled;
    float residual;
  };
  std::vector<Visit> visits;
};

// The push algorithm of Andersen, Chung and Lang (2006). It reuses one table for all its walks.
class LocalWalker {
 public:
  LocalWalker(const RelationGraph& graph, double damping);

  LocalWalk start(ConceptId id) const;
  LocalWalk start(const Restart& restart) const;
  // Pushes until no vertex holds a residual above `threshold` for each of its edges.
  void refine(LocalWalk& walk, double threshold);
  // The weighted sum of several walks, which is left open.
  LocalWalk combine(std::span<const LocalWalk> walks, double weight);

  // One walk at a time may be open, which lets find() give its visit to a concept, or null.
  void open(const LocalWalk& walk);
  const LocalWalk::Visit* find(const LocalWalk& open_walk, ConceptId id) const {
    return place_[id] == 0 ? nullptr : &open_walk.visits[place_[id] - 1];
  }
  void close(const LocalWalk& walk);

 private:
  LocalWalk::Visit& visit(LocalWalk& open_walk, ConceptId id);

  RelationGraph graph_;
  float damping_;
  LargeVector<uint32_t> place_;  // By concept: 1 + its index in the open walk, or 0.
};

}  // namespace medsum
