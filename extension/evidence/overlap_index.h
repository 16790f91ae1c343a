// Finds the sentences that have enough of another's words, without trying every pair.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/hash.h"
#include "base/interrupt.h"

namespace medsum {

class OverlapIndex {
 public:
  // Something that a sentence asks of others, which any one of its keys provides.
  struct Need {
    std::vector<Hash> keys;
    double share = 0;
    bool indispensable = false;
  };

  // Sentences are numbered from 0, in the order of these calls.
  void add(std::span<const Hash> offered_keys);

  // All sentences that meet every indispensable need, and needs worth `least_share`; and some
  // that do not. The result is ascending, and valid until the next call.
  std::span<const uint32_t> candidates(std::span<const Need> needs, double least_share);

 private:
  using CountedNeed = std::pair<size_t, const Need*>;  // With its number of holders.

  std::span<const uint32_t> holders(Hash key) const;
  size_t holder_count(const Need& need) const;
  void keep_those_meeting(std::span<const CountedNeed> by_count, double least_share);
  void credit(const Need& need, double share);

  tsl::robin_map<Hash, std::vector<uint32_t>> holders_;
  std::vector<double> shares_;  // By sentence; all 0 between calls.
  std::vector<uint32_t> found_;
  InterruptTicker tick_;
};

}  // namespace medsum
