#include "vocabulary/page_memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

#include <algorithm>
#include <new>

namespace medsum {
namespace {

constexpr size_t kBlockBytes = size_t{2} << 20;
constexpr std::align_val_t kBlockAlignment{kBlockBytes};
constexpr size_t kPageAlignment = 8;

}  // namespace

void PageMemory::Release::operator()(char* block) const { operator delete(block, kBlockAlignment); }

const char* PageMemory::keep(std::vector<char> page) {
  const size_t size = (page.size() + kPageAlignment - 1) / kPageAlignment * kPageAlignment;
  kept_bytes_ += size;
  if (kept_bytes_ < kBlockBytes / 2 || size > kBlockBytes / 16) {
    return loose_pages_.emplace_back(std::move(page)).data();
  }
  if (size > free_.size()) {
    Block block(static_cast<char*>(operator new(kBlockBytes, kBlockAlignment)));
#ifdef __linux__
    madvise(block.get(), kBlockBytes, MADV_HUGEPAGE);
#endif
    free_ = {blocks_.emplace_back(std::move(block)).get(), kBlockBytes};
  }
  char* const kept = free_.data();
  std::ranges::copy(page, kept);
  free_ = free_.subspan(size);
  return kept;
}

}  // namespace medsum
