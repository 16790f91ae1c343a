#include "text/citations.h"

#include "base/strings.h"
#include "text/unicode.h"

namespace medsum {

size_t reference_numbers_at(std::string_view text, size_t offset) {
  constexpr size_t kMostDigits = 3;  // Four would be a year.
  size_t end = offset;
  for (size_t number = offset;;) {
    size_t after = number;
    while (after < text.size() && is_digit(text[after])) ++after;
    if (after == number || after - number > kMostDigits || text[number] == '0') break;
    end = after;
    after = skip_blanks(text, after);
    const Character separator = character_at(text, after);
    if (separator.ascii() != ',' && separator.ascii() != '-') break;
    number = skip_blanks(text, after + separator.size);
  }
  return end - offset;
}

size_t citation_mark_at(std::string_view text, size_t offset) {
  if (offset >= text.size() || text[offset] != '[') return 0;
  const size_t first = skip_blanks(text, offset + 1);
  const size_t size = reference_numbers_at(text, first);
  const size_t close = skip_blanks(text, first + size);
  return size > 0 && close < text.size() && text[close] == ']' ? close + 1 - offset : 0;
}

}  // namespace medsum
