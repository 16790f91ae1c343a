#include "text/entities.h"

#include <charconv>

#include "base/strings.h"
#include "embedded/entities_txt.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

void append_numbered(std::string& text, std::string_view digits, int base) {
  uint32_t code = 0;
  const char* const end = digits.data() + digits.size();
  if (std::from_chars(digits.data(), end, code, base).ptr != end) return;
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code != 0 && code <= 0x10FFFF && !is_surrogate) append_character(text, code);
}

}  // namespace

std::string entity_text(std::string_view name) {
  std::string text;
  if (name.starts_with("#x") || name.starts_with("#X")) {
    append_numbered(text, name.substr(2), 16);
  } else if (name.starts_with('#')) {
    append_numbered(text, name.substr(1), 10);
  } else {
    static const WordTable kCodes(embedded::entities_txt());
    for (const std::string_view code : split(kCodes[name], ' ')) {
      append_numbered(text, code, 16);
    }
  }
  return text;
}

std::optional<Entity> leading_entity(std::string_view text) {
  constexpr size_t kLongestReference = 34;
  const size_t end = text.substr(0, kLongestReference).find(';');
  if (!text.starts_with('&') || end == std::string_view::npos) return std::nullopt;
  Entity entity{entity_text(text.substr(1, end - 1)), end + 1};
  return entity.text.empty() ? std::nullopt : std::optional(std::move(entity));
}

}  // namespace medsum
