// Zip archives, Zip64 included. Debian 12's minizip misreads the sizes of members over 4 GB, which
// the UMLS has, so the directory is read here and only the decompression is zlib's.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "io/inflate.h"
#include "io/stream.h"

namespace medsum::io {

inline bool is_zip(std::string_view head) {
  return head.starts_with("PK\x03\x04") || head.starts_with("PK\x05\x06");
}

// The archive's files, in stored order, under their names in it.
std::vector<Entry> list_zip(const std::shared_ptr<RandomAccess>& archive, const Budget& budget);

}  // namespace medsum::io
