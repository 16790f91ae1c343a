// The memory that holds an index's loaded pages until the index is released.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace medsum {

// Look-ups jump about, and much of their time goes to address translation. So beyond its first
// megabyte, an index lives in blocks that the system may back with huge pages.
class PageMemory {
 public:
  // The result is aligned for any record. Not thread-safe.
  const char* keep(std::vector<char> page);

 private:
  struct Release {
    void operator()(char* block) const;
  };
  using Block = std::unique_ptr<char, Release>;
  size_t kept_bytes_ = 0;
  std::vector<std::vector<char>> loose_pages_;
  std::vector<Block> blocks_;
  std::span<char> free_;  // The rest of the last block.
};

}  // namespace medsum
