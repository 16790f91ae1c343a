#include "text/entities.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/strings.h"
#include "embedded/entities_txt.h"
#include "text/unicode.h"

namespace medsum {
namespace {

void append_numbered(std::string& text, std::string_view digits, int base) {
  uint32_t code = 0;
  const char* const end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, code, base).ptr != end) return;
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code != 0 && code <= 0x10FFFF && !is_surrogate) append_character(text, code);
}

std::string_view name_in(std::string_view row) { return row.substr(0, row.find(' ')); }

}  // namespace

std::string entity_text(std::string_view name) {
  std::string text;
  if (name.starts_with("#x") || name.starts_with("#X")) {
    append_numbered(text, name.substr(2), 16);
  } else if (name.starts_with('#')) {
    append_numbered(text, name.substr(1), 10);
  } else {
    // "name CODE [CODE]", sorted by name after the comment lines.
    static const std::vector<std::string_view> kRows = split(trim(embedded::entities_txt()), '\n');
    const auto row = std::ranges::lower_bound(kRows, name, {}, name_in);
    if (row == kRows.end() || name_in(*row) != name) return text;
    for (const std::string_view code : split(row->substr(name.size() + 1), ' ')) {
      append_numbered(text, code, 16);
    }
  }
  return text;
}

}  // namespace medsum
