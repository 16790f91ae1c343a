// A linear model over hashed features, exported by tools/train/linear.py.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/hash.h"
#include "models/weights.h"

namespace medsum {

inline double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

// The column of a feature in a model that has `width` of them, a power of two.
constexpr uint32_t hashed_column(Hash feature, size_t width) {
  return static_cast<uint32_t>(feature & (width - 1));
}

// Weights are 16-bit steps, so a sum is exact in any order and may be gathered piece by piece.
class LinearModel {
 public:
  LinearModel(const Weights& weights, std::string_view name);

  int32_t steps(Hash feature) const { return steps_[hashed_column(feature, steps_.size())]; }
  double value_of(double steps) const { return bias_ + step_ * steps; }

  // The bias plus the features' weights. A repeated feature counts each time.
  double predict(std::span<const Hash> features) const {
    int64_t sum = 0;
    for (const Hash feature : features) sum += steps(feature);
    return value_of(static_cast<double>(sum));
  }

 private:
  std::span<const int16_t> steps_;
  double step_;
  double bias_;
};

}  // namespace medsum
