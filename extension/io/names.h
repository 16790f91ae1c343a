// What a file's name says about it. Paths are UTF-8, with '/' between their parts.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace medsum::io {

inline std::string_view base_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}
// With its last '/'.
inline std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

// Whether any part of a relative path is hidden, or something that a file manager left behind.
bool is_clutter(std::string_view path);

// Documents and programs that are zips inside, and are not to be opened as collections.
bool is_packaged_document(std::string_view path);

// A name in a legacy encoding has its non-ASCII bytes written as %XX.
std::string printable_name(std::string name);

// One piece of a split file: MRREL.RRF.ab.gz, or release.zip.002.
struct Part {
  std::string_view whole;  // The path without the suffix.
  uint32_t number = 0;     // "aa" is 1.
  bool is_gzipped = false;
};
std::optional<Part> part_in(std::string_view path);

}  // namespace medsum::io
