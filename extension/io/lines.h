// Reads a large text file on all cores, in chunks of whole lines.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "base/workers.h"
#include "io/files.h"

namespace medsum {

struct LineChunk {
  std::string text;  // Valid UTF-8 that ends with '\n', and has no byte-order mark.
  uint64_t first_line = 1;
};

// `parse` runs on the workers, and what it returns runs on this thread, in the file's order.
// Invalid UTF-8, or a line over 16 MB, is an InputError that starts with "line N: ".
void for_each_line_chunk(File& file, const std::function<Workers::Completion(LineChunk)>& parse);

[[noreturn]] void fail_at_line(uint64_t line, std::string_view cause);

// Removes the first line from `text`, and returns it without its '\n'.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace medsum
