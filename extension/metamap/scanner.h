// Streams a file in pieces that end at a marker, so that memory holds one line or record at a time.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/files.h"
#include "text/span.h"

namespace medsum::metamap {

inline constexpr size_t kMaxRecordBytes = size_t{512} << 20;

// What it returns is valid until the next call.
class Scanner {
 public:
  explicit Scanner(File& file);

  // The text up to and including the next `marker`, or nothing if the file has no more of them.
  std::optional<std::string_view> through(std::string_view marker);
  std::string_view rest();                      // All that is left.
  std::optional<std::string_view> next_line();  // Without its line end.

  uint64_t line() const { return line_; }  // Where the last piece started.
  uint64_t end_line() const { return end_line_; }

 private:
  bool fill();
  std::string_view take(size_t size);

  File& file_;
  std::string buffer_;
  size_t position_ = 0;
  char line_end_;
  uint64_t line_ = 1;
  uint64_t end_line_ = 1;
};

// A lone carriage return ends lines only where line feeds do not: it may come from MetaMap's input.
char line_end_of(std::string_view head);

std::string_view without_byte_order_mark(std::string_view text);

// A line without the "|:" prompts that MetaMap prints when it reads standard input.
std::string_view without_prompts(std::string_view line);

// Throws InputError with "line N: cause".
[[noreturn]] void fail_at(uint64_t line, std::string_view cause);
[[noreturn]] void fail_cut_off(uint64_t line);

// Nothing unless all of `text` is a whole number that fits.
template <class Integer>
std::optional<Integer> to_integer(std::string_view text) {
  Integer number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// A start and length as MetaMap writes them; nothing unless both are plausible numbers.
std::optional<Span> to_span(std::string_view start, std::string_view length);

}  // namespace medsum::metamap
