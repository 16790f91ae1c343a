// Zeroed memory for one number per concept, which a walk reads at random.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace medsum {

// At the size of the UMLS, huge pages save a walk most of its page faults and TLB misses.
template <class Number>
class LargeArray {
 public:
  explicit LargeArray(size_t size) : values_(nullptr, Release{alignment_for(size)}) {
    const std::align_val_t alignment = values_.get_deleter().alignment;
    values_.reset(static_cast<Number*>(::operator new(size * sizeof(Number), alignment)));
#ifdef MADV_HUGEPAGE
    if (alignment == kHugePage) madvise(values_.get(), size * sizeof(Number), MADV_HUGEPAGE);
#endif
    std::uninitialized_fill_n(values_.get(), size, Number{});
  }

  Number* data() { return values_.get(); }
  Number& operator[](size_t index) { return values_.get()[index]; }
  const Number& operator[](size_t index) const { return values_.get()[index]; }

 private:
  static constexpr std::align_val_t kCacheLine{64};
  static constexpr std::align_val_t kHugePage{2 << 20};

  static std::align_val_t alignment_for(size_t size) {
    return size * sizeof(Number) < static_cast<size_t>(kHugePage) ? kCacheLine : kHugePage;
  }

  struct Release {
    std::align_val_t alignment;
    void operator()(Number* values) const { ::operator delete(values, alignment); }
  };
  std::unique_ptr<Number, Release> values_;
};

}  // namespace medsum
