// Decompression of gzip files and zip members, on zlib.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>

#include "io/stream.h"

namespace medsum::io {

// Limits what one file on disk may expand to, through all its layers. Real vocabularies and
// articles expand up to about 30 times.
class ExpansionBudget {
 public:
  static constexpr uint64_t kFreeBytes = uint64_t{256} << 20;
  static constexpr uint64_t kMaxRatio = 200;

  explicit ExpansionBudget(uint64_t file_size) : left_(kFreeBytes + kMaxRatio * file_size) {}
  void spend(uint64_t bytes);  // Throws InputError when it runs out.

 private:
  uint64_t left_;
};

using Budget = std::shared_ptr<ExpansionBudget>;

inline bool is_gzip(std::string_view head) { return head.starts_with("\x1F\x8B"); }

// Reads through any number of gzip members, and checks each one's checksum.
std::unique_ptr<Stream> gunzip(std::unique_ptr<Stream> source, Budget budget);

// Raw deflate data that expands to `size` bytes. It also offers random access, for a zip in a zip.
std::unique_ptr<Stream> inflate_raw(std::shared_ptr<RandomAccess> source, uint64_t size,
                                    Budget budget);

}  // namespace medsum::io
