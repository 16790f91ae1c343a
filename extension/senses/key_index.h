// Finds the row of a trained table from a stem's or a concept's 32-bit hash.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "senses/stem_counts.h"

namespace medsum {

class KeyIndex {
 public:
  // `keys` are ascending and evenly spread, and must outlive this.
  explicit KeyIndex(std::span<const uint32_t> keys)
      : keys_(keys), first_(2 * std::bit_ceil(keys.size() + 1) + 1) {
    for (const uint32_t key : keys) ++first_[bucket(key) + 1];
    for (size_t index = 1; index < first_.size(); ++index) first_[index] += first_[index - 1];
  }

  std::optional<uint32_t> find(uint32_t key) const {
    const size_t home = bucket(key);
    for (uint32_t row = first_[home]; row < first_[home + 1]; ++row) {
      if (keys_[row] == key) return row;
    }
    return std::nullopt;
  }

  // Calls visit(row, count) for each known stem, with its part of `table`, which has a row for each
  // key. Rows are requested from memory a batch ahead, since few of them are in the cache.
  template <class Number, class Visit>
  void for_each_row(std::span<const StemCount> counts, std::span<const Number> table,
                    const Visit& visit) const {
    constexpr size_t kBatch = 32;
    const size_t width = table.size() / keys_.size();
    std::array<std::optional<uint32_t>, kBatch> rows;
    for (size_t first = 0; first < counts.size(); first += kBatch) {
      const auto batch = counts.subspan(first, std::min(kBatch, counts.size() - first));
      for (const StemCount& count : batch)
        __builtin_prefetch(&keys_.data()[first_[bucket(count.stem)]]);
      for (size_t index = 0; index < batch.size(); ++index) {
        rows[index] = find(batch[index].stem);
        __builtin_prefetch(&table[rows[index].value_or(0) * width]);
      }
      for (size_t index = 0; index < batch.size(); ++index) {
        if (rows[index]) visit(table.subspan(*rows[index] * width, width), batch[index].count);
      }
    }
  }

 private:
  size_t bucket(uint32_t key) const { return uint64_t{key} * (first_.size() - 1) >> 32; }

  std::span<const uint32_t> keys_;
  std::vector<uint32_t> first_;
};

}  // namespace medsum
