#include "document/markdown.h"

#include <algorithm>

#include "base/interrupt.h"
#include "base/strings.h"
#include "text/citations.h"
#include "text/unicode.h"

namespace medsum {
namespace {

constexpr size_t kNone = std::string_view::npos;
constexpr size_t kLongestSpan = 500;
constexpr int kDeepestNesting = 4;

// A piece of inline markup: its size, and the text that it shows.
struct InlineMarkup {
  size_t size = 0;
  std::string_view content;
};

// The rest of the paragraph, as far as inline markup may reach.
std::string_view reach(std::string_view text, size_t offset) {
  const std::string_view rest = text.substr(offset, kLongestSpan);
  return rest.substr(0, std::min(rest.find("\n\n"), rest.find("\n\r\n")));
}

// "*text*", "__text__" or "`text`". The marks hug their text, so "2*3*4" and "a_b_c" are not.
InlineMarkup emphasis_at(std::string_view text, size_t offset) {
  if (character_before(text, offset).is_in_word()) return {};
  const std::string_view rest = reach(text, offset);
  const std::string_view mark = rest.substr(0, rest.find_first_not_of(rest[0]));
  if (mark.size() > 3 || character_at(rest, mark.size()).is_blank()) return {};
  const size_t end = rest.find(mark, mark.size());
  if (end == kNone || is_space(rest[end - 1]) ||
      character_at(rest, end + mark.size()).is_in_word()) {
    return {};
  }
  return {end + mark.size(), rest.substr(mark.size(), end - mark.size())};
}

// "[text](address)"
InlineMarkup link_at(std::string_view text, size_t offset) {
  const std::string_view rest = reach(text, offset);
  const size_t close = rest.find(']');
  if (close == kNone || !rest.substr(close).starts_with("](")) return {};
  size_t end = close + 1;
  for (int depth = 0; end < rest.size(); ++end) {
    depth += static_cast<int>(rest[end] == '(') - static_cast<int>(rest[end] == ')');
    if (depth == 0) break;
  }
  const std::string_view address = rest.substr(close + 2, end - close - 2);
  if (end == rest.size() || address.find_first_of("./#") == kNone) return {};
  const bool is_citation = citation_mark_at(rest, 0) != 0;
  return {end + 1, is_citation ? rest.substr(0, close + 1) : rest.substr(1, close - 1)};
}

InlineMarkup inline_at(std::string_view text, size_t offset) {
  const std::string_view rest = text.substr(offset);
  switch (rest[0]) {
    case '*':
    case '_':
    case '`':
      return offset > 0 && text[offset - 1] == rest[0] ? InlineMarkup() : emphasis_at(text, offset);
    case '!':
      if (const InlineMarkup image =
              rest.starts_with("![") ? link_at(text, offset + 1) : InlineMarkup();
          image.size != 0) {
        return {image.size + 1, {}};
      }
      return {};
    case '[':
      if (const size_t size = rest.starts_with("[^") ? reference_numbers_at(rest, 2) : 0;
          size != 0 && rest.substr(size + 2).starts_with(']') && offset > 0 &&
          text[offset - 1] != '\n') {
        return {size + 3, {}};
      }
      return link_at(text, offset);
    case '\\':
      return rest.size() > 1 && contains("*_[]#`<>", rest.substr(1, 1))
                 ? InlineMarkup{2, rest.substr(1, 1)}
                 : InlineMarkup();
    default:
      return {};
  }
}

void append_plain(std::string& plain, std::string_view text, int nesting) {
  for (size_t offset = 0; offset < text.size();) {
    if (offset % 4096 == 4095) check_interrupt();
    const InlineMarkup markup =
        nesting < kDeepestNesting ? inline_at(text, offset) : InlineMarkup();
    if (markup.size == 0) {
      plain += text[offset++];
    } else {
      append_plain(plain, markup.content, nesting + 1);
      offset += markup.size;
    }
  }
}

bool is_markdown(std::string_view text) {
  for (size_t at = 0; (at = text.find('#', at)) != kNone; ++at) {
    const bool starts_line =
        at == 0 || text[at - 1] == '\n' || text.substr(0, at) == kByteOrderMark;
    if (starts_line && markdown_heading_level(text.substr(at)) != 0) return true;
  }
  for (size_t at = 0; (at = text.find("**", at)) != kNone; at += 2) {
    if (at % 1024 == 0) check_interrupt();
    if (character_at(text, at + 2).is_letter() && emphasis_at(text, at).size != 0) return true;
  }
  return contains(text, "](http");
}

}  // namespace

uint32_t markdown_heading_level(std::string_view line) {
  const size_t level = line.substr(0, 7).find_first_not_of('#');
  return level != kNone && character_at(line, level).is(CharacterKind::Space) ? level : 0;
}

std::string without_inline_markdown(std::string_view text) {
  if (!is_markdown(text)) return std::string(text);
  std::string plain;
  plain.reserve(text.size());
  append_plain(plain, text, 0);
  return plain;
}

}  // namespace medsum
