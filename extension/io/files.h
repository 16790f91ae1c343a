// Streams every file under a path, through folders and archives, without extracting anything.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace medsum {

// One file's decompressed bytes, read once from start to end.
class File {
 public:
  virtual ~File() = default;

  // The full path; inside an archive, the archive's path, '/', and the member's name.
  virtual const std::string& path() const = 0;
  // The first bytes (4 kB, if there are that many), whatever has been read since.
  virtual std::string_view head() const = 0;
  // Fills a part of `buffer` and returns its size, or 0 at the end.
  virtual size_t read(std::span<char> buffer) = 0;
  // All that is left. Throws InputError past `limit` bytes.
  std::string read_all(size_t limit);
};

// Visits the files in name order (a tar's in stored order), opening zip, tar and gzip at any
// depth, and joining the numbered parts of a split file. Shows progress on a terminal.
// Returns whether `path` was a collection (a folder, zip or tar) and not a single file.
bool for_each_file(const std::string& path, const std::function<void(File&)>& visit);

}  // namespace medsum
