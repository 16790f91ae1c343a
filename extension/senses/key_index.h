// Finds the row of a trained table from a stem's or a concept's 32-bit hash.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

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

 private:
  size_t bucket(uint32_t key) const { return uint64_t{key} * (first_.size() - 1) >> 32; }

  std::span<const uint32_t> keys_;
  std::vector<uint32_t> first_;
};

}  // namespace medsum
