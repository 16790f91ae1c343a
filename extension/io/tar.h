// Tar archives: POSIX ustar and pax, and GNU's long names and large sizes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "io/stream.h"

namespace medsum::io {

bool is_tar(std::string_view head);

// As a stream, it gives the content of the current file.
class TarReader final : public Stream {
 public:
  explicit TarReader(std::unique_ptr<Stream> archive) : archive_(std::move(archive)) {}

  // Moves to the next regular file and returns its name, or nothing at the end of the archive.
  std::optional<std::string> next();
  size_t read(std::span<char> buffer) override;

 private:
  void start_member(uint64_t size);
  std::string read_metadata();

  std::unique_ptr<Stream> archive_;
  uint64_t left_ = 0;
  uint64_t padding_ = 0;
};

}  // namespace medsum::io
