// Seeded random numbers that are the same with every standard library.
#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "base/hash.h"

namespace medsum::release {

class Random {
 public:
  explicit Random(uint64_t seed) : seed_(seed) {}

  uint64_t next() { return hash_pair(seed_, hash_pair(++count_, seed_)); }
  double uniform() { return static_cast<double>(next() >> 11) * 0x1p-53; }  // In [0, 1).
  bool chance(double probability) { return uniform() < probability; }
  uint32_t below(size_t limit) { return static_cast<uint32_t>((next() >> 32) * limit >> 32); }

  // Favours low numbers: k comes with a probability proportional to k^(1/power - 1).
  uint32_t skewed(size_t limit, double power) {
    return static_cast<uint32_t>(static_cast<double>(limit) * std::pow(uniform(), power));
  }
  // From 0, geometrically distributed.
  uint32_t count(double mean) {
    return static_cast<uint32_t>(std::log1p(-uniform()) / std::log(mean / (1 + mean)));
  }
  template <class Items>
  const auto& pick(const Items& items) {
    return items[below(items.size())];
  }
  void shuffle(std::vector<uint32_t>& items) {
    for (size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  uint64_t seed_;
  uint64_t count_ = 0;
};

}  // namespace medsum::release
