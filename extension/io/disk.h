// Files and folders on disk.
#pragma once

#include <string>
#include <vector>

#include "io/stream.h"

namespace medsum::io {

struct Listing {
  bool is_folder = false;
  std::vector<Entry> entries;  // Under their full paths, in no order.
};

// Every file under a folder; or one file, with its fellows if it is a part of a split file.
// Symbolic links are followed, and a folder that is reached twice is listed once.
Listing list_disk(const std::string& path);

}  // namespace medsum::io
