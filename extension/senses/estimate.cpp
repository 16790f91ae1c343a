#include "senses/estimate.h"

#include <algorithm>

namespace medsum {

bool find_doubtful(std::span<const Estimate> estimates, std::vector<bool>& doubtful) {
  constexpr double kScoreError = 0.15;
  const size_t winner =
      std::ranges::max_element(estimates, {}, &Estimate::score) - estimates.begin();
  const Estimate& best = estimates[winner];
  for (size_t sense = 0; sense < estimates.size(); ++sense) {
    doubtful[sense] = estimates[sense].error > kScoreError * std::max(best.score, 0.0);
  }
  for (size_t sense = 0; sense < estimates.size(); ++sense) {
    const Estimate& rival = estimates[sense];
    if (sense == winner || rival.score + rival.error + best.error <= best.score) continue;
    doubtful[rival.error > best.error ? sense : winner] = true;
  }
  return std::ranges::count(doubtful, true) > 0;
}

}  // namespace medsum
