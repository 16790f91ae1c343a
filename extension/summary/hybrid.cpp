#include "summary/hybrid.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "base/interrupt.h"
#include "evidence/repeats.h"

namespace medsum {
namespace {

using Neighbours = std::vector<std::vector<uint32_t>>;

class HybridSearch {
 public:
  HybridSearch(const Document& document, const HybridInput& input)
      : document_(document),
        input_(input),
        entailed_(document.sentence_count()),
        linked_(document.sentence_count()),
        visited_(document.sentence_count()) {
    for (const Entailment& edge : input.entailments) {
      if (edge.premise == edge.hypothesis) continue;
      entailed_[edge.premise].push_back(edge.hypothesis);
      linked_[edge.premise].push_back(edge.hypothesis);
      linked_[edge.hypothesis].push_back(edge.premise);
    }
  }

  // The chosen sentences, with the reason for each.
  std::map<uint32_t, Json::Object> run() {
    replace_candidates();
    add_untouched_components();
    return std::move(chosen_);
  }

 private:
  // Scores are rounded, so that one which went through JSON and back still ties with its equals.
  double merit(uint32_t sentence) const {
    constexpr double kResolution = 1e9;
    const double words = document_.word_count(sentence);
    if (input_.prefer == Preference::MaxScore)
      return std::round(input_.scores[sentence] * kResolution);
    return input_.prefer == Preference::MaxLength ? words : -words;
  }
  bool outranks(uint32_t first, uint32_t second) const {
    return merit(first) != merit(second) ? merit(first) > merit(second) : first < second;
  }

  // The sentences that can be reached from `start`, itself included, leaving out those that an
  // earlier walk of this round has reached. That also ends cycles.
  std::vector<uint32_t> reach(uint32_t start, const Neighbours& neighbours) {
    check_interrupt();
    if (std::exchange(visited_[start], round_) == round_) return {};
    std::vector<uint32_t> reached = {start};
    for (size_t next = 0; next < reached.size(); ++next) {
      for (const uint32_t neighbour : neighbours[reached[next]]) {
        if (std::exchange(visited_[neighbour], round_) != round_) reached.push_back(neighbour);
      }
    }
    return reached;
  }

  void replace_candidates() {
    std::vector<bool> taken(document_.sentence_count());
    for (const Candidate& candidate : input_.candidates) {
      ++round_;
      uint32_t best = candidate.sentence;
      for (const uint32_t sentence : reach(candidate.sentence, entailed_)) {
        const bool improves = !taken[sentence] && merit(sentence) > merit(candidate.sentence);
        if (improves && outranks(sentence, best)) best = sentence;
      }
      Json::Object& why = chosen_[best];
      if (best == candidate.sentence) {
        why.emplace_back("candidate", origin(candidate));
      } else {
        taken[best] = true;
        why.emplace_back("entailed_by", document_.sentence(candidate.sentence).number);
      }
    }
  }

  static Json origin(const Candidate& candidate) {
    if (candidate.by_outcome && candidate.by_keyphrases) return "outcome and keyphrases";
    if (candidate.by_outcome) return "outcome";
    return candidate.by_keyphrases ? "keyphrases" : "given";
  }

  // Every sentence of a component is reached from one of its sources, or lies on a cycle.
  void add_untouched_components() {
    ++round_;
    for (const Candidate& candidate : input_.candidates) reach(candidate.sentence, linked_);
    for (uint32_t start = 0; start < linked_.size(); ++start) {
      if (linked_[start].empty() || visited_[start] == round_) continue;
      const std::vector<uint32_t> component = reach(start, linked_);
      const uint32_t best =
          std::ranges::min(component, [&](uint32_t a, uint32_t b) { return outranks(a, b); });
      chosen_[best].emplace_back("entailment_group_of", component.size());
    }
  }

  const Document& document_;
  const HybridInput& input_;
  Neighbours entailed_;
  Neighbours linked_;
  std::vector<uint32_t> visited_;  // The last round that reached each sentence.
  uint32_t round_ = 0;
  std::map<uint32_t, Json::Object> chosen_;
};

}  // namespace

std::vector<double> BaselineScores::combined() const {
  double highest = 1;
  for (const double count : keyphrases) highest = std::max(highest, count);
  std::vector<double> scores(outcome.size());
  for (size_t sentence = 0; sentence < scores.size(); ++sentence) {
    scores[sentence] = (outcome[sentence] + keyphrases[sentence] / highest) / 2;
  }
  return scores;
}

std::vector<Candidate> hybrid_candidates(const Document& document, const BaselineScores& scores,
                                         uint32_t count) {
  const auto best = [&](const std::vector<double>& baseline) {
    return select_best(document, without_repeats(document, baseline), {.sentences = count});
  };
  std::map<uint32_t, Candidate> found;
  for (const Pick& pick : best(scores.outcome)) found[pick.sentence].by_outcome = true;
  for (const Pick& pick : best(scores.keyphrases)) found[pick.sentence].by_keyphrases = true;
  std::vector<Candidate> candidates;
  for (auto [sentence, candidate] : found) {
    candidate.sentence = sentence;
    candidates.push_back(candidate);
  }
  return candidates;
}

Summary hybrid_summary(const Document& document, const HybridInput& input) {
  std::map<uint32_t, Json::Object> chosen = HybridSearch(document, input).run();
  const std::vector<uint32_t> firsts = first_occurrences(document);
  std::vector<bool> said(firsts.size());
  std::vector<double> scores(firsts.size(), -std::numeric_limits<double>::infinity());
  for (const auto& [sentence, why] : chosen) {
    if (!said[firsts[sentence]]) scores[sentence] = input.scores[sentence];
    said[firsts[sentence]] = true;
  }
  Summary summary = select_best(document, scores, input.budget);
  for (Pick& pick : summary) pick.why = std::move(chosen[pick.sentence]);
  return summary;
}

}  // namespace medsum
