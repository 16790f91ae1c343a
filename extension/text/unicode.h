// UTF-8 text, character by character. Only require_utf8() expects bytes that may be invalid; the
// rest reads each invalid byte as U+FFFD.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace medsum {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// How to decode XML: a BLOB declares its own encoding, but SQLite has already decoded TEXT.
enum class Encoding : uint8_t { Declared, Utf8 };

// Throws InputError, with the offset, unless `bytes` is UTF-8.
void require_utf8(std::string_view bytes);
// Its two halves, for a reader that sees one line at a time.
size_t find_invalid_utf8(std::string_view bytes);  // npos if there is none.
std::string not_utf8_message(uint64_t line, size_t offset);

// The form in which words are compared: lower case, without accents or ligatures, and with
// typographic dashes, quotes and spaces as their ASCII counterparts.
std::string fold(std::string_view text);
void append_folded(std::string& folded, char32_t code);

enum class CharacterKind : uint8_t {
  Space,      // Also line breaks and non-breaking spaces.
  Invisible,  // Soft hyphens, byte-order marks, zero-width spaces and control characters.
  Upper,
  Lower,  // Also letters that have no case.
  Digit,  // Also subscript digits: "CO₂" is one word, but "10⁶" is not 106.
  Accent,
  Symbol,
};

struct Character {
  char32_t code = 0;
  uint8_t size = 0;  // In bytes; 0 beyond either end of the text.
  CharacterKind kind = CharacterKind::Space;

  bool is(CharacterKind other) const { return kind == other; }
  bool is_letter() const { return is(CharacterKind::Upper) || is(CharacterKind::Lower); }
  bool is_alphanumeric() const { return is_letter() || is(CharacterKind::Digit); }
  bool is_in_word() const { return is_alphanumeric() || is(CharacterKind::Accent); }
  bool is_blank() const { return is(CharacterKind::Space) || is(CharacterKind::Invisible); }
  // Itself if it is ASCII, the counterpart of a typographic dash, quote or space, or else 0.
  char ascii() const;
};

namespace detail {
inline constexpr auto kAsciiKinds = [] {
  std::array<CharacterKind, 128> kinds{};
  for (size_t code = 0; code < kinds.size(); ++code) {
    const char c = static_cast<char>(code);
    kinds[code] = is_space(c)                 ? CharacterKind::Space
                  : is_upper(c)               ? CharacterKind::Upper
                  : is_lower(c)               ? CharacterKind::Lower
                  : is_digit(c)               ? CharacterKind::Digit
                  : code < ' ' || code == 127 ? CharacterKind::Invisible
                                              : CharacterKind::Symbol;
  }
  return kinds;
}();

Character wide_character_at(std::string_view text, size_t offset);
Character wide_character_before(std::string_view text, size_t offset);
}  // namespace detail

inline Character character_at(std::string_view text, size_t offset) {
  if (offset >= text.size()) return {};
  const auto byte = static_cast<unsigned char>(text[offset]);
  return byte < 0x80 ? Character{byte, 1, detail::kAsciiKinds[byte]}
                     : detail::wide_character_at(text, offset);
}

inline Character character_before(std::string_view text, size_t offset) {
  if (offset == 0) return {};
  return static_cast<unsigned char>(text[offset - 1]) < 0x80
             ? character_at(text, offset - 1)
             : detail::wide_character_before(text, offset);
}
void append_character(std::string& text, char32_t code);

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }
constexpr bool is_continuation(char byte) { return (byte & 0xC0) == 0x80; }
size_t count_characters(std::string_view text);
uint32_t count_words(std::string_view text);  // As a reader does: between spaces.

// The first offset from `offset` on that holds neither a space nor an invisible character.
size_t skip_blanks(std::string_view text, size_t offset);
std::string_view trim_blanks(std::string_view text);
// Trimmed, without invisible characters, and with one ASCII space for each run of spaces.
std::string collapse_spaces(std::string_view text);

}  // namespace medsum
