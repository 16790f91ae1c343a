// Memory that is read at random. At the size of the UMLS, huge pages save most of its page faults
// and TLB misses.
#pragma once

#include <cstddef>
#include <new>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace medsum {

inline constexpr size_t kHugePageBytes = size_t{2} << 20;

template <class Item>
struct HugePageAllocator {
  using value_type = Item;

  HugePageAllocator() = default;
  template <class Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}
  bool operator==(const HugePageAllocator&) const = default;

  Item* allocate(size_t count) {
    void* memory = ::operator new(count * sizeof(Item), alignment(count));
#ifdef MADV_HUGEPAGE
    if (is_huge(count)) madvise(memory, count * sizeof(Item), MADV_HUGEPAGE);
#endif
    return static_cast<Item*>(memory);
  }
  void deallocate(Item* memory, size_t count) { ::operator delete(memory, alignment(count)); }

 private:
  static bool is_huge(size_t count) { return count * sizeof(Item) >= kHugePageBytes; }
  static std::align_val_t alignment(size_t count) {
    constexpr size_t kCacheLineBytes = 64;
    return std::align_val_t{is_huge(count) ? kHugePageBytes : kCacheLineBytes};
  }
};

template <class Item>
using LargeVector = std::vector<Item, HugePageAllocator<Item>>;

}  // namespace medsum
