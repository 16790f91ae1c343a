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
using Column = std::array<float, kBlockRows>;
using RankColumn = std::array<int8_t, kBlockRows>;

constexpr int kLowestRank = -128;  // Ranks are signed, because processors compare signed bytes.

constexpr uint32_t four_times(int byte) { return 0x01010101U * static_cast<uint8_t>(byte); }

struct Forest {
  std::span<const float> cuts;
  std::span<const uint32_t> cut_starts;
  std::span<const uint8_t> split_counts;
  const BoostedTrees::Split* splits;
  const float* leaves;
};

struct Portable {
  using Bytes [[gnu::vector_size(16)]] = int8_t;
  using Integers [[gnu::vector_size(16)]] = int32_t;
  using Floats [[gnu::vector_size(16)]] = float;
};

// For each row, the number of cuts that lie below its value.
template <class Vectors>
[[gnu::always_inline]] inline void rank_column(std::span<const float> cuts, const Column& values,
                                               RankColumn& ranks) {
  constexpr size_t kVectors = 4;
  constexpr size_t kRows = kVectors * sizeof(typename Vectors::Floats) / sizeof(float);
  std::array<int32_t, kBlockRows> counts;
  for (size_t first = 0; first < kBlockRows; first += kRows) {
    typename Vectors::Floats part[kVectors];
    typename Vectors::Integers below[kVectors] = {};
    std::memcpy(part, &values[first], sizeof part);
    for (const float cut : cuts) {
      for (size_t i = 0; i < kVectors; ++i) below[i] -= part[i] > cut;  // True is -1.
    }
    std::memcpy(&counts[first], below, sizeof below);
  }
  for (size_t row = 0; row < kBlockRows; ++row)
    ranks[row] = static_cast<int8_t>(kLowestRank + counts[row]);
}

template <class Vectors>
[[gnu::always_inline]] inline Column sum_leaves(Forest forest, const RankColumn* ranks) {
  using Bytes = typename Vectors::Bytes;
  using Integers = typename Vectors::Integers;
  constexpr size_t kVectors = kBlockRows / sizeof(Bytes);
  Column sums{};
  for (const uint8_t split_count : forest.split_counts) {
    Bytes states[kVectors] = {};
    for (const BoostedTrees::Split& split : std::span(forest.splits, split_count)) {
      const auto cut = reinterpret_cast<Bytes>(Integers{} + static_cast<int32_t>(split.ranks));
      const auto left =
          reinterpret_cast<Bytes>(Integers{} + static_cast<int32_t>(split.left_leaves));
      const auto step = reinterpret_cast<Bytes>(Integers{} + static_cast<int32_t>(split.steps));
      for (size_t part = 0; part < kVectors; ++part) {
        Bytes rank;
        std::memcpy(&rank, ranks[split.feature].data() + part * sizeof rank, sizeof rank);
        states[part] ^= (states[part] == left) & ((rank > cut) & step);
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

// `rows` holds kBlockRows at most; `ranks` is working space, one column per feature.
template <class Vectors>
[[gnu::always_inline]] inline Column score_with(const Forest& forest, std::span<const float> rows,
                                                std::span<RankColumn> ranks) {
  const size_t width = ranks.size();
  const size_t count = rows.size() / width;
  Column values{};
  for (size_t feature = 0; feature < width; ++feature) {
    const uint32_t first = forest.cut_starts[feature];
    for (size_t row = 0; row < count; ++row) values[row] = rows[row * width + feature];
    rank_column<Vectors>(forest.cuts.subspan(first, forest.cut_starts[feature + 1] - first), values,
                         ranks[feature]);
  }
  return sum_leaves<Vectors>(forest, ranks.data());
}

#if defined(__x86_64__)
struct Avx2 {
  using Bytes [[gnu::vector_size(32)]] = int8_t;
  using Integers [[gnu::vector_size(32)]] = int32_t;
  using Floats [[gnu::vector_size(32)]] = float;
};

[[gnu::target("avx2")]] Column score_with_avx2(const Forest& forest, std::span<const float> rows,
                                               std::span<RankColumn> ranks) {
  return score_with<Avx2>(forest, rows, ranks);
}
#endif

Column score_block(const Forest& forest, std::span<const float> rows, std::span<RankColumn> ranks) {
#if defined(__x86_64__)
  if (has_avx2()) return score_with_avx2(forest, rows, ranks);
#endif
  return score_with<Portable>(forest, rows, ranks);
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
    const uint8_t cut = fields[3 * i];
    const uint8_t left = fields[3 * i + 1];
    const uint8_t right = fields[3 * i + 2];
    splits_.push_back({features[i], cut, right, four_times(kLowestRank + cut), four_times(left),
                       four_times(left ^ right)});
  }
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
    const Column sums =
        score_block({cuts_, cut_starts_, split_counts_, splits_.data(), leaves_.data()},
                    rows.subspan(first * width, count * width), ranks);
    std::copy_n(sums.begin(), count, scores.begin() + static_cast<std::ptrdiff_t>(first));
  }
  return scores;
}

}  // namespace medsum
