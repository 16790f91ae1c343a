// One summary of a group of documents.
#pragma once

#include <vector>

#include "summary/group/findings.h"

namespace medsum {

// These point into the pool. Each list names a source once, and is ordered by source.
struct Point {
  const SourcedFinding* finding = nullptr;
  double score = 0;
  std::vector<const SourcedFinding*> agree;
  std::vector<const SourcedFinding*> disagree;
};

// Best first, except that a finding is followed by its best opposite if that fits the budget.
// `threshold` is the probability from which one sentence entails another.
std::vector<Point> synthesize(const FindingPool& pool, Budget budget, const Vocabulary* vocabulary,
                              double threshold);

}  // namespace medsum
