// The PageRank kernel against plain power iteration.
#include "senses/ppr.h"

#include <Eigen/SparseCore>
#include <algorithm>
#include <random>
#include <set>

#include "senses/sampled_walk.h"
#include "support/catch.h"

namespace medsum {
namespace {

using Senses = std::vector<ConceptId>;
using Scores = std::vector<double>;

class TestGraph {
 public:
  TestGraph(uint32_t size, const std::vector<std::pair<ConceptId, ConceptId>>& edges)
      : transition_(size, size) {
    std::vector<std::set<ConceptId>> neighbours(size);
    for (const auto& [a, b] : edges) {
      if (a == b) continue;
      neighbours[a].insert(b);
      neighbours[b].insert(a);
    }
    for (ConceptId from = 0; from < size; ++from) {
      transition_.startVec(from);
      for (const ConceptId to : neighbours[from]) {
        targets_.push_back(to);
        transition_.insertBack(to, from) = 1.0 / neighbours[from].size();
      }
      first_edge_.push_back(targets_.size());
    }
    transition_.finalize();
  }

  RelationGraph view() const { return {first_edge_, targets_}; }

  // The PageRank of `target`'s senses in the walk that restarts at `sources`.
  Scores reference(const std::vector<Senses>& sources, const Senses& target, double damping) const {
    Eigen::VectorXd restart = Eigen::VectorXd::Zero(transition_.rows());
    for (Senses senses : sources) {
      std::erase_if(senses, [&](ConceptId id) { return degree(view(), id) == 0; });
      for (const ConceptId id : senses) restart[id] += 1.0 / senses.size();
    }
    if (restart.sum() > 0) restart /= restart.sum();
    Eigen::VectorXd rank = restart;
    for (double left = 1; left > 1e-9; left *= damping) {
      rank = (1 - damping) * restart + damping * (transition_ * rank);
    }
    Scores scores;
    for (const ConceptId id : target) scores.push_back(rank[id]);
    return scores;
  }

 private:
  std::vector<uint32_t> first_edge_ = {0};
  std::vector<ConceptId> targets_;
  Eigen::SparseMatrix<double> transition_;
};

// Preferential attachment, with a few small components and lone vertices at the end.
TestGraph scale_free(uint32_t size, std::mt19937& random) {
  std::vector<std::pair<ConceptId, ConceptId>> edges = {{0, 1}};
  for (ConceptId id = 2; id < size - 20; ++id) {
    for (uint32_t link = 0; link <= id % 3; ++link) {
      const auto [a, b] = edges[random() % edges.size()];
      edges.emplace_back(id, random() % 2 == 0 ? a : b);
    }
  }
  for (ConceptId id = size - 20; id < size - 10; id += 2) edges.emplace_back(id, id + 1);
  return {size, edges};
}

std::vector<Senses> random_terms(uint32_t count, uint32_t size, std::mt19937& random) {
  std::set<Senses> terms;
  while (terms.size() < count) {
    std::set<ConceptId> senses;
    const size_t wanted = 1 + random() % 3;
    while (senses.size() < wanted) senses.insert(random() % size);
    terms.emplace(senses.begin(), senses.end());
  }
  return {terms.begin(), terms.end()};
}

// The scores of each ambiguous term, in contexts of `per_context` terms.
std::vector<Scores> ranked(const TestGraph& graph, const std::vector<Senses>& terms,
                           const WalkSettings& settings, uint32_t per_context = 1000) {
  Mentions mentions;
  std::vector<Context> contexts;
  for (uint32_t term = 0; term < terms.size(); ++term) {
    const uint32_t begin = mentions.senses.size();
    for (const ConceptId id : terms[term]) mentions.senses.push_back({.id = id});
    mentions.mentions.push_back({.senses = {begin, uint32_t(mentions.senses.size())}});
    if (term % per_context == 0) contexts.push_back({.mentions = {term, term}});
    ++contexts.back().mentions.end;
    if (terms[term].size() > 1) contexts.back().targets.push_back({term, {term}});
  }
  std::erase_if(contexts, [](const Context& context) { return context.targets.empty(); });
  std::vector<Scores> all;
  rank_senses(graph.view(), Terms(mentions), contexts, settings,
              [&](const Context&, const Context::Target&, std::span<const double> scores) {
                all.emplace_back(scores.begin(), scores.end());
              });
  return all;
}

std::vector<Scores> expected(const TestGraph& graph, const std::vector<Senses>& terms,
                             const WalkSettings& settings, uint32_t per_context = 1000) {
  std::vector<Scores> all;
  for (size_t term = 0; term < terms.size(); ++term) {
    if (terms[term].size() == 1) continue;
    std::vector<Senses> sources;
    for (size_t other = 0; other < terms.size(); ++other) {
      if (other / per_context != term / per_context) continue;
      if (other != term || !settings.word_to_word) sources.push_back(terms[other]);
    }
    all.push_back(graph.reference(sources, terms[term], settings.convergence.damping));
  }
  return all;
}

WalkSettings exact(bool word_to_word) {
  return {.convergence = {.tolerance = 1e-12, .iterations = 1000},
          .word_to_word = word_to_word,
          .exact = true};
}

TEST_CASE("a path of three vertices has the PageRank that the equation gives") {
  // From 0: x0 = 1/2 + x1/4, x1 = (x0 + x2)/2 and x2 = x1/4.
  WalkSettings settings = exact(true);
  settings.convergence.damping = 0.5;
  const Scores scores = ranked({3, {{0, 1}, {1, 2}}}, {{0}, {1, 2}}, settings).at(0);
  CHECK(scores[0] == Approx(1.0 / 3));
  CHECK(scores[1] == Approx(1.0 / 12));
}

TEST_CASE("exact scores are those of converged power iteration") {
  std::mt19937 random(1);
  const TestGraph graph = scale_free(200, random);
  const std::vector<Senses> terms = random_terms(15, 200, random);
  const WalkSettings settings = exact(GENERATE(false, true));
  const std::vector<Scores> found = ranked(graph, terms, settings);
  const std::vector<Scores> wanted = expected(graph, terms, settings);
  REQUIRE(found.size() == wanted.size());
  for (size_t term = 0; term < found.size(); ++term) {
    for (size_t sense = 0; sense < found[term].size(); ++sense) {
      CHECK(found[term][sense] == Approx(wanted[term][sense]).margin(1e-8));
    }
  }
}

TEST_CASE("the shared walk chooses the senses that power iteration does") {
  std::mt19937 random(2);
  const TestGraph graph = scale_free(400, random);
  const std::vector<Senses> terms = random_terms(40, 400, random);
  const WalkSettings settings{.convergence = {.damping = GENERATE(0.5, 0.85)},
                              .word_to_word = GENERATE(false, true)};
  const uint32_t per_context = GENERATE(40, 4);
  const std::vector<Scores> found = ranked(graph, terms, settings, per_context);
  const std::vector<Scores> wanted = expected(graph, terms, settings, per_context);
  REQUIRE(found.size() == wanted.size());
  for (size_t term = 0; term < found.size(); ++term) {
    const size_t chosen = std::ranges::max_element(found[term]) - found[term].begin();
    CHECK(wanted[term][chosen] >= 0.995 * std::ranges::max(wanted[term]));
  }
}

TEST_CASE("a graph of a million edges is sampled, and gives the same senses and the same again") {
  std::mt19937 random(3);
  const TestGraph graph = scale_free(260'000, random);
  REQUIRE(graph.view().targets.size() > 1'000'000);
  const std::vector<Senses> terms = {{70, 9'000}, {400}, {5'000, 200'001}, {123'456}};
  const WalkSettings settings{.convergence = {.damping = 0.6, .tolerance = 1e-3}};
  const std::vector<Scores> found = ranked(graph, terms, settings);
  const std::vector<Scores> wanted = expected(graph, terms, settings);
  REQUIRE(found.size() == 2);
  for (size_t term = 0; term < 2; ++term) {
    CHECK((found[term][0] > found[term][1]) == (wanted[term][0] > wanted[term][1]));
    // The target's quarter of the restart vector is left out, and not given to the others.
    CHECK(std::ranges::max(found[term]) ==
          Approx(0.75 * std::ranges::max(wanted[term])).epsilon(0.1));
  }
  CHECK(ranked(graph, terms, settings) == found);
}

TEST_CASE("sampled scores are close to those of power iteration, in one context after another") {
  std::mt19937 random(4);
  const TestGraph graph = scale_free(3'000, random);
  const Convergence convergence{.damping = GENERATE(0.5, 0.85)};
  SampledWalk walk(graph.view(), convergence);
  for (int context = 0; context < 3; ++context) {
    const std::vector<Senses> terms = random_terms(8, 2'900, random);
    std::vector<Restart> parts(terms.size());
    for (size_t term = 0; term < terms.size(); ++term) {
      for (const ConceptId id : terms[term])
        parts[term].push_back({id, 1.0 / 7 / terms[term].size()});
    }
    walk.restart_at(parts, 16);
    for (size_t term = 0; term < terms.size(); ++term) {
      std::vector<Senses> others = terms;
      others.erase(others.begin() + term);
      const Scores wanted = graph.reference(others, terms[term], convergence.damping);
      const Scores found = walk.score(terms[term], term);
      const double best = std::ranges::max(wanted);
      CHECK(wanted[std::ranges::max_element(found) - found.begin()] >= 0.97 * best);
      for (size_t sense = 0; sense < found.size(); ++sense) {
        CHECK(found[sense] == Approx(wanted[sense]).margin(0.25 * best));
      }
    }
  }
}

TEST_CASE("sampled senses tie if their neighbours are the same, and have nothing if out of reach") {
  const TestGraph graph(9, {{0, 2}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {6, 7}});
  SampledWalk walk(graph.view(), {});
  walk.restart_at(std::vector<Restart>{{{0, 0.2}, {1, 0.2}, {6, 0.2}}, {{5, 0.4}}}, 4);
  const Scores scores = walk.score(Senses{0, 1, 6, 8}, 0);
  CHECK(scores[0] > 0);
  CHECK(scores[0] == Approx(scores[1]));
  CHECK(scores[2] == 0);
  CHECK(scores[3] == 0);
}

TEST_CASE("walks end in a forged graph whose edges lead one way") {
  const std::vector<uint32_t> first_edge = {0, 2, 3, 3};
  const std::vector<ConceptId> targets = {1, 2, 2};
  SampledWalk walk({first_edge, targets}, {});
  walk.restart_at(std::vector<Restart>{{{0, 1}}}, 2);
  CHECK(walk.score(Senses{1, 2}, std::nullopt).at(0) > 0);
}

TEST_CASE("word to word, a term's own senses are no evidence for each other") {
  // Senses 0 and 1 of one term are a component of their own; only sense 2 is near the context.
  const TestGraph graph(7, {{0, 1}, {2, 3}, {3, 4}, {4, 5}});
  const std::vector<Senses> terms = {{0, 1, 2}, {5, 6}};
  const Scores shared = ranked(graph, terms, {.word_to_word = false}).at(0);
  CHECK(shared[0] > 0.1);
  const Scores apart = ranked(graph, terms, {.word_to_word = true}).at(0);
  CHECK(apart[0] == 0);
  CHECK(apart[1] == 0);
  CHECK(apart[2] > 0);
}

TEST_CASE("concepts without relations, and a term without context, have no PageRank") {
  CHECK(ranked({3, {}}, {{0, 1}, {1, 2}}, {}) == std::vector<Scores>{{0, 0}, {0, 0}});
  CHECK(ranked({3, {{0, 1}, {1, 2}}}, {{0, 1}}, {}) == std::vector<Scores>{{0, 0}});
}

TEST_CASE("a concept with 100,000 neighbours is a sense like any other") {
  std::vector<std::pair<ConceptId, ConceptId>> edges = {{1, 2}};
  for (ConceptId id = 3; id < 100'003; ++id) edges.emplace_back(0, id);
  const Scores scores = ranked({100'003, edges}, {{0, 1}, {7, 8}}, {}).at(0);
  CHECK(scores[0] == Approx(0.5 * 0.85 / 1.85).epsilon(0.1));
  CHECK(scores[1] == 0);
}

}  // namespace
}  // namespace medsum
