// Gradient-boosted trees, fitted by LightGBM and exported by tools/train/weights.py.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "models/weights.h"

namespace medsum {

// Results are raw sums: apply the logistic function to a classifier's. Features must not be NaN.
// Both ways of predicting give the same bits, on every processor.
class BoostedTrees {
 public:
  BoostedTrees(const Weights& weights, std::string_view name);

  size_t feature_count() const { return cut_starts_.size() - 1; }

  float predict(std::span<const float> features) const;
  // `rows` holds feature_count() values for each row. From a dozen rows on, this is the faster way.
  std::vector<float> predict_rows(std::span<const float> rows) const;

  // A tree's splits are stored in preorder, and its leaves are numbered from left to right.
  struct Split {
    uint16_t feature;
    uint8_t cut;         // Index among the feature's cuts; greater values go right.
    uint8_t right_leaf;  // The first leaf under the right branch.
    // For vectors: each is a byte four times over, which is cheaper to broadcast than one.
    uint32_t ranks;        // `cut`, as a signed byte.
    uint32_t left_leaves;  // The first leaf under the left branch.
    uint32_t steps;        // That leaf XOR `right_leaf`.
  };

 private:
  std::span<const float> cuts_;            // Each feature's thresholds, ascending.
  std::span<const uint32_t> cut_starts_;   // One per feature, and the end.
  std::span<const uint8_t> split_counts_;  // One per tree, which has one more leaf than splits.
  std::span<const float> leaves_;
  std::vector<Split> splits_;
};

}  // namespace medsum
