// Streams every file under a path, through folders and archives, without extracting anything.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace medsum {

// One file's decompressed bytes, read once from start to end. Its errors are InputError, and give
// the cause alone: the caller adds the path.
class File {
 public:
  using Reopen = std::function<std::unique_ptr<File>()>;

  virtual ~File() = default;

  // The full path; inside an archive, the archive's path, '/', and the member's name.
  virtual const std::string& path() const = 0;
  // The last part of the path, in lower case, without ".gz" or the suffix of a split file.
  std::string name() const;
  virtual bool is_in_collection() const { return false; }  // In a folder, zip or tar.

  // The first bytes (4 kB, if there are that many), whatever has been read since.
  virtual std::string_view head() const = 0;
  // False if the file could not be opened. Then head() is empty, and reading throws the cause.
  virtual bool is_readable() const { return true; }
  // Fills a part of `buffer` and returns its size, or 0 at the end.
  virtual size_t read(std::span<char> buffer) = 0;
  // All that is left. Throws InputError past `limit` bytes.
  std::string read_all(size_t limit);

  // A way to read this file from its start, which stays valid after the visit.
  virtual Reopen reopener() const = 0;
};

// Visits the files in name order (a tar's in stored order), opening zip, tar and gzip inside each
// other, and joining the numbered parts of a split file. Hidden files are passed over. Shows
// progress on a terminal. A missing path or a damaged archive is an InputError that names it, but a
// zip in a collection that does not open is visited as an unreadable file. Returns whether `path`
// was a collection (a folder, zip or tar) and not a single file.
bool for_each_file(const std::string& path, const std::function<void(File&)>& visit);

// The same for the bytes of a file called `name`.
bool for_each_file_in(std::string bytes, const std::string& name,
                      const std::function<void(File&)>& visit);

}  // namespace medsum
