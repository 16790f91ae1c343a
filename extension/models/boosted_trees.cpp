// Many rows are scored without branches. Features are first reduced to byte-sized ranks among the
// thresholds. A row's state is the leftmost leaf that it can still reach, and each split, in
// preorder, moves the rows that stand at its left leaf and exceed its threshold to its right leaf.
// That is a few byte operations for a whole vector of rows.
#include "models/boosted_trees.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "base/interrupt.h"
#include "base/processor.h"
#include "base/strings.h"

namespace medsum {
namespace {

constexpr size_t kBlockRows = 64;
using RankColumn = std::array<int8_t, kBlockRows>;
using Sums = std::array<float, kBlockRows>;

// Signed, because processors compare signed bytes.
constexpr int8_t centred(size_t rank) { return static_cast<int8_t>(static_cast<int>(rank) - 128); }

// Ranks one feature of a block's rows by binary searches that advance in step.
void rank_column(std::span<const float> cuts, const Sums& values, RankColumn& ranks) {
  if (cuts.empty()) return;
  std::array<uint32_t, kBlockRows> low{};
  for (size_t size = cuts.size(); size > 1; size -= size / 2) {
    const auto half = static_cast<uint32_t>(size / 2);
    for (size_t row = 0; row < kBlockRows; ++row) {
      low[row] += half * static_cast<uint32_t>(cuts[low[row] + half - 1] < values[row]);
    }
  }
  for (size_t row = 0; row < kBlockRows; ++row) {
    ranks[row] = centred(low[row] + static_cast<uint32_t>(cuts[low[row]] < values[row]));
  }
}

struct Forest {
  std::span<const uint8_t> split_counts;
  const BoostedTrees::Split* splits;
  const float* leaves;
};

template <class Bytes>
[[gnu::always_inline]] inline Sums sum_leaves(Forest forest, const RankColumn* ranks) {
  constexpr size_t kVectors = kBlockRows / sizeof(Bytes);
  Sums sums{};
  for (const uint8_t split_count : forest.split_counts) {
    Bytes states[kVectors] = {};
    for (const BoostedTrees::Split& split : std::span(forest.splits, split_count)) {
      const auto left = static_cast<int8_t>(split.left_leaf);
      const auto step = static_cast<int8_t>(split.left_leaf ^ split.right_leaf);
      for (size_t part = 0; part < kVectors; ++part) {
        Bytes rank;
        std::memcpy(&rank, ranks[split.feature].data() + part * sizeof rank, sizeof rank);
        states[part] ^= (states[part] == left) & ((rank > centred(split.cut)) & step);
      }
    }
    std::array<uint8_t, kBlockRows> leaf;
    std::memcpy(leaf.data(), states, kBlockRows);
    for (size_t row = 0; row < kBlockRows; ++row) sums[row] += forest.leaves[leaf[row]];
    forest.splits += split_count;
    forest.leaves += split_count + 1;
  }
  return sums;
}

#if defined(__x86_64__)
[[gnu::target("avx2")]] Sums sum_leaves_avx2(const Forest& forest, const RankColumn* ranks) {
  using Bytes [[gnu::vector_size(32)]] = int8_t;
  return sum_leaves<Bytes>(forest, ranks);
}
#endif

Sums score_block(const Forest& forest, const RankColumn* ranks) {
#if defined(__x86_64__)
  if (has_avx2()) return sum_leaves_avx2(forest, ranks);
#endif
  using Bytes [[gnu::vector_size(16)]] = int8_t;
  return sum_leaves<Bytes>(forest, ranks);
}

}  // namespace

BoostedTrees::BoostedTrees(const Weights& weights, std::string_view name)
    : cuts_(weights.array<float>(concat(name, ".cuts"))),
      cut_starts_(weights.array<uint32_t>(concat(name, ".cut_starts"))),
      split_counts_(weights.array<uint8_t>(concat(name, ".split_counts"))),
      leaves_(weights.array<float>(concat(name, ".leaves"))) {
  const auto features = weights.array<uint16_t>(concat(name, ".features"));
  const auto fields = weights.array<uint8_t>(concat(name, ".splits"));
  splits_.reserve(features.size());
  for (size_t i = 0; i < features.size(); ++i) {
    splits_.push_back({features[i], fields[3 * i], fields[3 * i + 1], fields[3 * i + 2]});
  }
}

std::span<const float> BoostedTrees::cuts(size_t feature) const {
  return cuts_.subspan(cut_starts_[feature], cut_starts_[feature + 1] - cut_starts_[feature]);
}

float BoostedTrees::predict(std::span<const float> features) const {
  float sum = 0;
  const Split* root = splits_.data();
  const float* leaves = leaves_.data();
  for (const uint8_t split_count : split_counts_) {
    const Split* split = root;
    unsigned first = 0;
    for (unsigned last = split_count; first < last;) {
      const bool right = features[split->feature] > cuts_[cut_starts_[split->feature] + split->cut];
      const unsigned middle = split->right_leaf;
      split += right ? middle - first : 1;
      first = right ? middle : first;
      last = right ? last : middle - 1;
    }
    sum += leaves[first];
    root += split_count;
    leaves += split_count + 1;
  }
  return sum;
}

std::vector<float> BoostedTrees::predict_rows(std::span<const float> rows) const {
  const size_t width = feature_count();
  std::vector<float> scores(rows.size() / width);
  std::vector<RankColumn> ranks(width);
  for (size_t first = 0; first < scores.size(); first += kBlockRows) {
    check_interrupt();
    const size_t count = std::min(kBlockRows, scores.size() - first);
    Sums values{};
    for (size_t feature = 0; feature < width; ++feature) {
      for (size_t row = 0; row < count; ++row) values[row] = rows[(first + row) * width + feature];
      rank_column(cuts(feature), values, ranks[feature]);
    }
    const Sums sums = score_block({split_counts_, splits_.data(), leaves_.data()}, ranks.data());
    std::copy_n(sums.begin(), count, scores.begin() + static_cast<std::ptrdiff_t>(first));
  }
  return scores;
}

}  // namespace medsum
