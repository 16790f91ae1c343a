#include "vocabulary/page_memory.h"

#include <algorithm>

#include "base/large_vector.h"

namespace medsum {
namespace {

constexpr size_t kPageAlignment = 8;

}  // namespace

void PageMemory::Release::operator()(char* block) const {
  HugePageAllocator<char>().deallocate(block, kHugePageBytes);
}

const char* PageMemory::keep(std::vector<char> page) {
  const size_t size = (page.size() + kPageAlignment - 1) / kPageAlignment * kPageAlignment;
  kept_bytes_ += size;
  if (kept_bytes_ < kHugePageBytes / 2 || size > kHugePageBytes / 16) {
    return loose_pages_.emplace_back(std::move(page)).data();
  }
  if (size > free_.size()) {
    Block block(HugePageAllocator<char>().allocate(kHugePageBytes));
    free_ = {blocks_.emplace_back(std::move(block)).get(), kHugePageBytes};
  }
  char* const kept = free_.data();
  std::ranges::copy(page, kept);
  free_ = free_.subspan(size);
  return kept;
}

}  // namespace medsum
