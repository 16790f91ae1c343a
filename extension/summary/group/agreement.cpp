#include "summary/group/agreement.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/interrupt.h"
#include "evidence/entailment.h"

namespace medsum {

Agreement::Agreement(std::span<const Finding* const> findings, const Vocabulary* vocabulary,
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
        uses.postings.push_back({index, stem.weight});
      }
    }
  }
}

float Agreement::centrality(uint32_t finding) const {
  float sum = 0;
  for (const WeightedStem& stem : findings_[finding]->stems) {
    const float others = learned::share(uses_.at(stem.stem).sources - 1, sources_ - 1);
    sum += stem.weight * stem.weight * std::sqrt(others);
  }
  return sum;
}

std::vector<uint32_t> Agreement::most_alike(uint32_t finding, size_t limit) const {
  constexpr float kLeastCosine = 0.25F;
  std::vector<float> cosines(findings_.size());
  for (const WeightedStem& stem : findings_[finding]->stems) {
    for (const Posting posting : uses_.at(stem.stem).postings) {
      cosines[posting.finding] += stem.weight * posting.weight;
    }
  }
  std::vector<uint32_t> alike;
  for (uint32_t other = 0; other < cosines.size(); ++other) {
    if (other != finding && cosines[other] >= kLeastCosine) alike.push_back(other);
  }
  const auto end = alike.begin() + static_cast<std::ptrdiff_t>(std::min(limit, alike.size()));
  std::ranges::partial_sort(alike, end, {},
                            [&](uint32_t other) { return std::pair(-cosines[other], other); });
  alike.erase(end, alike.end());
  return alike;
}

const Statement& Agreement::statement(uint32_t finding) {
  Statement& statement = statements_[finding];
  if (!statement) statement = read_statement(findings_[finding]->text, vocabulary_);
  return statement;
}

Relations Agreement::relations(uint32_t finding, size_t limit) {
  const Finding& own = *findings_[finding];
  Relations relations;
  for (const uint32_t index : most_alike(finding, limit)) {
    check_interrupt();
    const Finding& other = *findings_[index];
    const bool elsewhere = other.source != own.source;
    const bool identical = other.text == own.text;
    if (!identical && opposite_findings(statement(finding), statement(index))) {
      // An aim, or what was known before, contradicts nothing.
      const bool both_found = std::min(own.part, other.part) >= learned::Part::Results;
      if (elsewhere && (both_found || own.part == other.part)) relations.disagree.push_back(index);
    } else if (elsewhere && (identical || entailment_score(statement(index), statement(finding)) >=
                                              threshold_)) {
      relations.agree.push_back(index);
    } else if (identical || entailment_score(statement(finding), statement(index)) >= threshold_) {
      relations.implied.push_back(index);
    }
  }
  return relations;
}

}  // namespace medsum
