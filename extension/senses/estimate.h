// A sense's PageRank as far as it is known, and whether that is far enough.
#pragma once

#include <span>
#include <vector>

namespace medsum {

struct Estimate {
  double score = 0;
  double error = 0;
};

// Marks the senses whose error is large beside the best score, or could change the choice.
// Returns whether there are any.
bool find_doubtful(std::span<const Estimate> estimates, std::vector<bool>& doubtful);

}  // namespace medsum
