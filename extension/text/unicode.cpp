#include "text/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "base/error.h"
#include "base/strings.h"

namespace medsum {
namespace {

constexpr char32_t kReplacement = 0xFFFD;

// The size of the character at `offset`, or a negative number if it is invalid.
utf8proc_ssize_t decode(std::string_view text, size_t offset, utf8proc_int32_t& code) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + offset),
                          static_cast<utf8proc_ssize_t>(text.size() - offset), &code);
}

CharacterKind kind_of(char32_t code) {
  if (code >= U'₀' && code <= U'₉') return CharacterKind::Digit;
  if (code == U'º' || code == U'ʼ') return CharacterKind::Symbol;  // Typed for ° and '.
  const utf8proc_property_t& property = *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
  if (property.ignorable) return CharacterKind::Invisible;
  switch (property.category) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
      return CharacterKind::Upper;
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL:
      return CharacterKind::Lower;
    case UTF8PROC_CATEGORY_ND:
      return CharacterKind::Digit;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ME:
      return CharacterKind::Accent;
    case UTF8PROC_CATEGORY_ZS:
    case UTF8PROC_CATEGORY_ZL:
    case UTF8PROC_CATEGORY_ZP:
      return CharacterKind::Space;
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
      return CharacterKind::Invisible;
    default:
      return CharacterKind::Symbol;
  }
}

char ascii_punctuation(char32_t code) {
  using namespace std::string_view_literals;
  if (U"‐‑‒–—―−﹘﹣－"sv.find(code) != std::u32string_view::npos) return '-';
  if (U"‘’‚‛′ʼ´"sv.find(code) != std::u32string_view::npos) return '\'';
  if (U"“”„‟″«»"sv.find(code) != std::u32string_view::npos) return '"';
  return 0;
}

// Lower-case letters with a stroke or joined shape that Unicode does not decompose.
std::string_view plain_letters(char32_t code) {
  switch (code) {
    case U'æ':
      return "ae";
    case U'œ':
      return "oe";
    case U'ø':
      return "o";
    case U'ł':
      return "l";
    case U'đ':
      return "d";
    case U'ı':
      return "i";
    default:
      return {};
  }
}

}  // namespace

size_t find_invalid_utf8(std::string_view bytes) {
  for (size_t offset = 0; offset < bytes.size();) {
    uint64_t block = 0;
    if (offset + sizeof block <= bytes.size()) {
      std::memcpy(&block, bytes.data() + offset, sizeof block);
      if ((block & 0x8080808080808080ULL) == 0) {
        offset += sizeof block;
        continue;
      }
    }
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t size = decode(bytes, offset, code);
    if (size < 0) return offset;
    offset += size;
  }
  return std::string_view::npos;
}

std::string not_utf8_message(uint64_t line, size_t offset) {
  return concat("line ", line, ": the text is not UTF-8 (invalid byte at offset ", offset,
                "); if it is in a legacy encoding, save it as UTF-8");
}

void require_utf8(std::string_view bytes) {
  const size_t offset = find_invalid_utf8(bytes);
  if (offset == std::string_view::npos) return;
  throw InputError(not_utf8_message(std::ranges::count(bytes.substr(0, offset), '\n') + 1, offset));
}

char Character::ascii() const {
  if (is(CharacterKind::Space)) return ' ';
  return code < 0x80 ? static_cast<char>(code) : ascii_punctuation(code);
}

Character detail::wide_character_at(std::string_view text, size_t offset) {
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t size = decode(text, offset, code);
  if (size < 0) return {kReplacement, 1, CharacterKind::Symbol};
  return {static_cast<char32_t>(code), static_cast<uint8_t>(size), kind_of(code)};
}

Character detail::wide_character_before(std::string_view text, size_t offset) {
  size_t begin = offset - 1;
  while (begin > 0 && offset - begin < 4 && is_continuation(text[begin])) --begin;
  const Character character = character_at(text, begin);
  if (begin + character.size != offset) return {kReplacement, 1, CharacterKind::Symbol};
  return character;
}

void append_character(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  text.append(reinterpret_cast<const char*>(bytes.data()), size);
}

void append_folded(std::string& folded, char32_t code) {
  if (code < 0x80) {
    folded += to_lower(static_cast<char>(code));
    return;
  }
  if (const char mark = ascii_punctuation(code)) {
    folded += mark;
    return;
  }
  constexpr auto kOptions =
      static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                                     UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
  std::array<utf8proc_int32_t, 18> parts{};  // The longest decomposition in Unicode.
  const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(code), parts.data(),
                                             parts.size(), kOptions, nullptr);
  for (utf8proc_ssize_t i = 0; i < std::min(count, std::ssize(parts)); ++i) {
    const auto part = static_cast<char32_t>(parts[i]);
    if (const std::string_view letters = plain_letters(part); !letters.empty()) {
      folded += letters;
    } else {
      append_character(folded, part);
    }
  }
}

std::string fold(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return to_lower(text);
  std::string folded;
  folded.reserve(text.size());
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    append_folded(folded, character.code);
    offset += character.size;
  }
  return folded;
}

size_t count_characters(std::string_view text) {
  size_t count = text.size();
  for (uint64_t block = 0; text.size() >= sizeof block; text.remove_prefix(sizeof block)) {
    std::memcpy(&block, text.data(), sizeof block);
    if (const uint64_t high = block & 0x8080808080808080ULL)
      count -= std::popcount(high & ~(block << 1));
  }
  return count - std::ranges::count_if(text, [](char c) { return is_continuation(c); });
}

uint32_t count_words(std::string_view text) {
  uint32_t count = 0;
  bool in_word = false;
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    offset += character.size;
    if (character.is(CharacterKind::Invisible)) continue;
    count += !in_word && !character.is(CharacterKind::Space);
    in_word = !character.is(CharacterKind::Space);
  }
  return count;
}

size_t skip_blanks(std::string_view text, size_t offset) {
  while (offset < text.size()) {
    const Character character = character_at(text, offset);
    if (!character.is_blank()) break;
    offset += character.size;
  }
  return offset;
}

std::string_view trim_blanks(std::string_view text) {
  text.remove_prefix(skip_blanks(text, 0));
  while (!text.empty()) {
    const Character last = character_before(text, text.size());
    if (!last.is_blank()) break;
    text.remove_suffix(last.size);
  }
  return text;
}

std::string collapse_spaces(std::string_view text) {
  text = trim_blanks(text);
  std::string collapsed;
  collapsed.reserve(text.size());
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    if (!character.is_blank()) {
      collapsed.append(text, offset, character.size);
    } else if (character.is(CharacterKind::Space) && !collapsed.ends_with(' ')) {
      collapsed += ' ';
    }
    offset += character.size;
  }
  return collapsed;
}

}  // namespace medsum
