// Flat containers for tens of millions of items. Whatever takes long here can be interrupted.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/interrupt.h"

namespace medsum {

// From the back, so that the heap shrinks a little at a time.
template <class Item>
void clear_interruptibly(std::deque<Item>& items) {
  for (InterruptTicker tick; !items.empty(); tick()) items.pop_back();
}

// Numbered lists, in one array.
template <class Item>
struct Lists {
  std::vector<uint32_t> first{0};  // One per list, and the end.
  std::vector<Item> items;

  uint32_t size() const { return static_cast<uint32_t>(first.size() - 1); }
  std::span<Item> operator[](size_t list) {
    return std::span(items).subspan(first[list], first[list + 1] - first[list]);
  }
  std::span<const Item> operator[](size_t list) const {
    return std::span(items).subspan(first[list], first[list + 1] - first[list]);
  }
  // Makes a list of the items that were appended since the last one.
  void end_list() { first.push_back(static_cast<uint32_t>(items.size())); }

  // A counting sort. `produce(put)` must call put(list, item) for each item; it runs twice.
  template <class Produce>
  static Lists gather(size_t lists, const Produce& produce) {
    Lists gathered;
    InterruptTicker tick;
    gathered.first.assign(lists + 2, 0);
    produce([&](size_t list, const Item& /*item*/) {
      tick();
      ++gathered.first[list + 2];
    });
    std::partial_sum(gathered.first.begin(), gathered.first.end(), gathered.first.begin());
    const size_t total = gathered.first.back();
    gathered.items.reserve(total);
    while (gathered.items.size() < total) {  // Touching a gigabyte takes its time too.
      check_interrupt();
      gathered.items.resize(std::min(total, gathered.items.size() + (1 << 17)));
    }
    produce([&](size_t list, const Item& item) {
      tick();
      gathered.items[gathered.first[list + 1]++] = item;
    });
    gathered.first.pop_back();
    return gathered;
  }

  // Sorts each list, and keeps the first of each run of items that are the `same`.
  template <class Same = std::equal_to<>>
  void sort_and_deduplicate(const Same& same = {}) {
    InterruptTicker tick;
    uint32_t kept = 0;
    for (uint32_t list = 0; list < size(); ++list) {
      tick();
      const std::span<Item> sorted = (*this)[list];
      sort_interruptibly(sorted);
      first[list] = kept;
      for (const Item& item : sorted) {
        tick();
        if (kept == first[list] || !same(items[kept - 1], item)) items[kept++] = item;
      }
    }
    first.back() = kept;
    items.resize(kept);
  }
};

// Keeps copies of strings, at a few bytes' cost for each.
class StringArena {
 public:
  std::string_view keep(std::string_view text) {
    constexpr size_t kBlockBytes = 1 << 18;
    if (blocks_.empty() || blocks_.back().capacity() - blocks_.back().size() < text.size()) {
      blocks_.emplace_back().reserve(std::max(kBlockBytes, text.size()));
    }
    std::string& block = blocks_.back().append(text);
    return std::string_view(block).substr(block.size() - text.size());
  }

 private:
  std::deque<std::string> blocks_;
};

}  // namespace medsum
