#include "metamap/scanner.h"

#include <algorithm>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "text/unicode.h"

namespace medsum::metamap {
namespace {

constexpr size_t kChunkBytes = size_t{256} << 10;

}  // namespace

Scanner::Scanner(File& file) : file_(file), line_end_(line_end_of(file.head())) {
  while (buffer_.size() < kByteOrderMark.size() && fill()) {
  }
  position_ = buffer_.size() - without_byte_order_mark(buffer_).size();
}

bool Scanner::fill() {
  check_interrupt();
  buffer_.erase(0, position_);
  position_ = 0;
  const size_t kept = buffer_.size();
  if (kept > kMaxRecordBytes) {
    fail_at(end_line_, concat("a line or record is larger than ", kMaxRecordBytes >> 20, " MB"));
  }
  buffer_.resize(kept + kChunkBytes);
  buffer_.resize(kept + file_.read({buffer_.data() + kept, kChunkBytes}));
  return buffer_.size() > kept;
}

std::string_view Scanner::take(size_t size) {
  const std::string_view piece = std::string_view(buffer_).substr(position_, size);
  position_ += piece.size();
  line_ = end_line_;
  end_line_ += std::ranges::count(piece, line_end_);
  return piece;
}

std::optional<std::string_view> Scanner::through(std::string_view marker) {
  size_t searched = 0;
  do {
    const std::string_view unread = std::string_view(buffer_).substr(position_);
    if (const size_t found = unread.find(marker, searched); found != std::string_view::npos) {
      return take(found + marker.size());
    }
    searched = unread.size() - std::min(unread.size(), marker.size() - 1);
  } while (fill());
  return std::nullopt;
}

std::string_view Scanner::rest() {
  while (fill()) {
  }
  return take(std::string_view::npos);
}

std::optional<std::string_view> Scanner::next_line() {
  std::optional<std::string_view> text = through({&line_end_, 1});
  if (!text) text = rest();
  if (text->empty()) return std::nullopt;
  while (text->ends_with('\n') || text->ends_with('\r')) text->remove_suffix(1);
  return text;
}

char line_end_of(std::string_view head) {
  return contains(head, "\r") && !contains(head, "\n") ? '\r' : '\n';
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.starts_with(kByteOrderMark) ? text.substr(kByteOrderMark.size()) : text;
}

std::string_view without_prompts(std::string_view line) {
  line = trim(without_byte_order_mark(line));  // Joined files have one each.
  while (line.starts_with("|:")) line = trim(line.substr(2));
  return line;
}

void fail_at(uint64_t line, std::string_view cause) {
  throw InputError(concat("line ", line, ": ", cause));
}

void fail_cut_off(uint64_t line) {
  fail_at(line,
          "MetaMap's output is cut off. It stops at characters outside ASCII: feed it "
          "metamap_input(doc)");
}

std::optional<Span> to_span(std::string_view start, std::string_view length) {
  const auto begin = to_integer<int32_t>(start);
  const auto size = to_integer<int32_t>(length);
  if (!begin || !size || *begin < 0 || *size < 0) return std::nullopt;
  return Span{static_cast<uint32_t>(*begin), static_cast<uint32_t>(*begin) + *size};
}

}  // namespace medsum::metamap
