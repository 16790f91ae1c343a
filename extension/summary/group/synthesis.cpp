#include "summary/group/synthesis.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <queue>
#include <unordered_set>

#include "base/interrupt.h"
#include "summary/group/agreement.h"

namespace medsum {
namespace {

// Ranking compares the leading findings with a few others each. The first points that are chosen
// are then compared with all, so that they name every source.
constexpr size_t kLeadingFindings = 1500;
constexpr size_t kFewComparisons = 12;
constexpr size_t kFullyComparedPoints = 50;
constexpr double kSameSourceFactor = 0.6;
constexpr float kLeastRelevance = 0.3F;  // Against the finding that fits the query best.

class Synthesis {
 public:
  Synthesis(std::span<const SourcedFinding* const> findings, Budget budget,
            const Vocabulary* vocabulary, double threshold)
      : findings_(findings),
        left_(budget),
        agreement_(findings, vocabulary, threshold),
        closed_(findings.size()) {
    weigh();
  }

  std::vector<Point> run() && {
    std::priority_queue<std::pair<double, int64_t>> offers;  // Among equals, the first in the pool.
    for (uint32_t index = 0; index < findings_.size(); ++index)
      offers.emplace(merits_[index], -int64_t{index});
    while (!offers.empty() && left_.sentences > 0) {
      check_interrupt();
      const auto [stale, negated] = offers.top();
      const auto index = static_cast<uint32_t>(-negated);
      offers.pop();
      if (!is_open(index)) continue;
      if (const double merit = merit_now(index); merit < stale) {
        offers.emplace(merit, negated);
        continue;
      }
      if (is_filler(index)) continue;
      const Stances relations = take(index);
      take_best_of(relations.disagree);
    }
    if (points_.empty() && !findings_.empty()) {
      take(static_cast<uint32_t>(std::ranges::max_element(merits_) - merits_.begin()));
    }
    return std::move(points_);
  }

 private:
  // A finding counts for more if it is typical of the group, confirmed or contested.
  void weigh() {
    for (uint32_t index = 0; index < findings_.size(); ++index) {
      merits_.push_back(findings_[index]->score * (0.2F + agreement_.centrality(index)));
    }
    const std::vector<uint32_t> order = learned::best_first(merits_);
    for (const uint32_t index : std::span(order).first(std::min(kLeadingFindings, order.size()))) {
      const Stances relations = agreement_.relations(index, kFewComparisons);
      const auto agreeing = static_cast<float>(one_per_source(relations.agree).size());
      merits_[index] *= std::sqrt(1 + agreeing) * (relations.disagree.empty() ? 1 : 1.25F);
    }
  }

  bool is_open(uint32_t index) const {
    return !closed_[index] && findings_[index]->words <= left_.words && left_.sentences > 0;
  }

  // A weak sentence whose turn has come only because it fits the last few words.
  bool is_filler(uint32_t index) const {
    constexpr uint32_t kLastWords = 30;
    return left_.words < kLastWords && !points_.empty() &&
           2 * merits_[index] < points_.back().score;
  }

  // Less for what has been said, and for a source that has been heard.
  double merit_now(uint32_t index) const {
    const SourcedFinding& finding = *findings_[index];
    double said = 0;
    for (const WeightedStem& stem : agreement_.stems(index)) {
      if (said_.contains(stem.stem)) said += stem.weight * stem.weight;
    }
    const auto heard = points_by_source_.find(finding.source);
    const int points = heard == points_by_source_.end() ? 0 : std::min(heard->second, 4);
    return merits_[index] * (1 - 0.8 * said * said) * std::pow(kSameSourceFactor, points);
  }

  std::vector<const SourcedFinding*> one_per_source(std::span<const uint32_t> indexes) const {
    std::vector<const SourcedFinding*> listed;
    for (const uint32_t index : indexes) listed.push_back(findings_[index]);
    std::ranges::stable_sort(listed, std::less<>(), &SourcedFinding::source);
    const auto same_source = [](const SourcedFinding* a, const SourcedFinding* b) {
      return a->source == b->source;
    };
    listed.erase(std::unique(listed.begin(), listed.end(), same_source), listed.end());
    return listed;
  }

  Stances take(uint32_t index) {
    const SourcedFinding& finding = *findings_[index];
    const size_t limit = points_.size() < kFullyComparedPoints ? findings_.size() : kFewComparisons;
    Stances relations = agreement_.relations(index, limit);
    points_.push_back({&finding, merits_[index], one_per_source(relations.agree),
                       one_per_source(relations.disagree)});
    closed_[index] = true;
    for (const uint32_t other : relations.agree) closed_[other] = true;
    for (const uint32_t other : relations.implied) closed_[other] = true;
    for (const WeightedStem& stem : finding.stems) said_.insert(stem.stem);
    ++points_by_source_[finding.source];
    left_.words -= std::min(left_.words, finding.words);
    --left_.sentences;
    return relations;
  }

  void take_best_of(std::span<const uint32_t> indexes) {
    std::optional<uint32_t> best;
    for (const uint32_t index : indexes) {
      if (is_open(index) && (!best || merits_[index] > merits_[*best])) best = index;
    }
    if (best) take(*best);
  }

  std::span<const SourcedFinding* const> findings_;
  Budget left_;
  Agreement agreement_;
  std::vector<float> merits_;
  std::vector<bool> closed_;  // Chosen, or covered by one that is.
  std::unordered_set<Hash> said_;
  std::map<Label, int> points_by_source_;
  std::vector<Point> points_;
};

}  // namespace

std::vector<Point> synthesize(const FindingPool& pool, Budget budget, const Vocabulary* vocabulary,
                              double threshold) {
  float best_relevance = 0;
  for (const SourcedFinding& finding : pool.findings())
    best_relevance = std::max(best_relevance, finding.relevance);
  std::vector<const SourcedFinding*> findings;
  for (const SourcedFinding& finding : pool.findings()) {
    if (finding.relevance >= kLeastRelevance * best_relevance) findings.push_back(&finding);
  }
  return Synthesis(findings, budget, vocabulary, threshold).run();
}

}  // namespace medsum
