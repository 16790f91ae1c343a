#include "summary/group/agreement.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/interrupt.h"
#include "evidence/entailment.h"

namespace medsum {
namespace {

// To name a study as agreeing or opposed when it is neither misleads more than to miss one. So the
// entailment model is asked only about sentences that share this much of their weighted stems.
constexpr float kLeastCosine = 0.35F;
constexpr float kSameSubject = 0.5F;
constexpr float kLeastCovered = 0.6F;

}  // namespace

Agreement::Agreement(std::span<const SourcedFinding* const> findings, const Vocabulary* vocabulary,
                     double threshold)
    : findings_(findings),
      vocabulary_(vocabulary),
      threshold_(threshold),
      statements_(findings.size()) {
  std::map<Label, std::vector<uint32_t>> by_source;
  for (uint32_t index = 0; index < findings.size(); ++index) {
    by_source[findings[index]->source].push_back(index);
  }
  sources_ = static_cast<uint32_t>(by_source.size());
  for (const auto& [source, indexes] : by_source) {
    for (const uint32_t index : indexes) {
      for (const WeightedStem& stem : findings[index]->stems) {
        StemUses& uses = uses_[stem.stem];
        uses.sources +=
            uses.postings.empty() || findings[uses.postings.back().finding]->source != source;
        uses.postings.push_back({index, 0});
      }
    }
  }
  weigh_stems();
}

void Agreement::weigh_stems() {
  constexpr size_t kSmallGroup = 20;  // Among fewer findings, a shared word is no shared subject.
  for (const SourcedFinding* finding : findings_) {
    std::vector<WeightedStem>& stems = stems_.emplace_back(finding->stems);
    float squares = 0;
    for (WeightedStem& stem : stems) {
      const float spread =
          share(uses_.at(stem.stem).postings.size(), findings_.size() + kSmallGroup);
      stem.weight *= 1 - 0.8F * std::sqrt(spread);
      squares += stem.weight * stem.weight;
    }
    for (WeightedStem& stem : stems) stem.weight /= std::sqrt(squares);
  }
  for (auto& [hash, uses] : uses_) {
    for (Posting& posting : uses.postings) {
      posting.weight =
          std::ranges::lower_bound(stems_[posting.finding], hash, {}, &WeightedStem::stem)->weight;
    }
  }
}

float Agreement::centrality(uint32_t finding) const {
  float sum = 0;
  float total = 4;  // So that naming the subject and little else is not the most typical.
  for (const WeightedStem& stem : findings_[finding]->stems) {
    const float others = share(uses_.at(stem.stem).sources - 1, sources_ - 1);
    sum += stem.weight * stem.weight * std::sqrt(others);
    total += stem.weight * stem.weight;
  }
  return share(sum, total);
}

std::vector<Agreement::Likeness> Agreement::most_alike(uint32_t finding, size_t limit) const {
  std::vector<Likeness> alike(findings_.size());
  for (const WeightedStem& stem : stems_[finding]) {
    for (const Posting posting : uses_.at(stem.stem).postings) {
      Likeness& likeness = alike[posting.finding];
      likeness.finding = posting.finding;
      likeness.cosine += stem.weight * posting.weight;
      likeness.own_covered += stem.weight * stem.weight;
      likeness.other_covered += posting.weight * posting.weight;
    }
  }
  std::erase_if(alike, [&](const Likeness& each) {
    return each.cosine < kLeastCosine || each.finding == finding;
  });
  const auto end = alike.begin() + static_cast<std::ptrdiff_t>(std::min(limit, alike.size()));
  std::ranges::partial_sort(
      alike, end, {}, [](const Likeness& each) { return std::pair(-each.cosine, each.finding); });
  alike.erase(end, alike.end());
  return alike;
}

const Statement& Agreement::statement(uint32_t finding) {
  Statement& statement = statements_[finding];
  if (!statement)
    statement = read_statement(findings_[finding]->text, vocabulary_, Origin::Article);
  return statement;
}

Stances Agreement::relations(uint32_t finding, size_t limit) {
  const SourcedFinding& own = *findings_[finding];
  const auto entails = [&](uint32_t premise, uint32_t hypothesis, float covered) {
    return covered >= kLeastCovered &&
           entailment_score(statement(premise), statement(hypothesis)) >= threshold_;
  };
  Stances relations;
  for (const Likeness& likeness : most_alike(finding, limit)) {
    check_interrupt();
    const uint32_t index = likeness.finding;
    const SourcedFinding& other = *findings_[index];
    const bool elsewhere = other.source != own.source;
    const bool identical = other.text == own.text;
    if (!identical && opposite_findings(statement(finding), statement(index))) {
      // An aim, or what was known before, contradicts only what is worded almost the same.
      const bool both_found = std::min(own.part, other.part) >= learned::Part::Results;
      const float covered = std::max(likeness.own_covered, likeness.other_covered);
      if (elsewhere && (both_found ? covered >= kSameSubject : likeness.cosine >= kLeastCovered)) {
        relations.disagree.push_back(index);
      }
    } else if (elsewhere && (identical || entails(index, finding, likeness.own_covered))) {
      relations.agree.push_back(index);
    } else if (identical || entails(finding, index, likeness.other_covered)) {
      relations.implied.push_back(index);
    }
  }
  return relations;
}

}  // namespace medsum
