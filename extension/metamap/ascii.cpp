#include "metamap/ascii.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "base/interrupt.h"
#include "base/strings.h"
#include "text/unicode.h"

namespace medsum::metamap {
namespace {

// From U+03B1. Mu is nearly always the micro sign, and the UMLS writes "ug".
constexpr std::array<std::string_view, 25> kGreek = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "u",       "nu",    "xi",      "omicron", "pi",   "rho",   "sigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};

struct Spelling {
  std::u32string_view characters;
  std::string_view ascii;
};

// What Unicode does not decompose.
constexpr Spelling kSpellings[] = {
    {U"‘’‚′ʹʼ", "'"}, {U"“”„«»", "\""}, {U"−", "-"},  {U"×", "x"},  {U"±", "+/-"}, {U"≤⩽", "<="},
    {U"≥⩾", ">="},    {U"≈∼", "~"},     {U"⁄∕", "/"}, {U"·", "."},  {U"ß", "ss"},  {U"æ", "ae"},
    {U"Æ", "AE"},     {U"œ", "oe"},     {U"Œ", "OE"}, {U"ø", "o"},  {U"Ø", "O"},   {U"ł", "l"},
    {U"Ł", "L"},      {U"đð", "d"},     {U"ĐÐ", "D"}, {U"þ", "th"}, {U"ı", "i"}};

void append_decomposed(std::string& ascii, utf8proc_int32_t code) {
  if (code >= ' ' && code <= '~') {
    ascii += static_cast<char>(code);
    return;
  }
  if (const char32_t lower = utf8proc_tolower(code); lower >= U'α' && lower <= U'ω') {
    ascii += kGreek[lower - U'α'];
    return;
  }
  const auto* spelling = std::ranges::find_if(kSpellings, [&](const Spelling& other) {
    return other.characters.find(static_cast<char32_t>(code)) != std::u32string_view::npos;
  });
  if (spelling != std::end(kSpellings)) {
    ascii += spelling->ascii;
  } else {
    ascii += utf8proc_category(code) == UTF8PROC_CATEGORY_PD ? '-' : ' ';
  }
}

// Appends the ASCII form of the character that starts `text`, and returns its size in bytes.
// Accents and invisible characters have an empty form.
size_t append_first_character(std::string& ascii, std::string_view text) {
  if (is_ascii(text[0])) {
    ascii += text[0] >= ' ' && text[0] <= '~' ? text[0] : ' ';
    return 1;
  }
  const Character character = character_at(text, 0);
  const auto code = static_cast<utf8proc_int32_t>(character.code);
  if (utf8proc_get_property(code)->decomp_type == UTF8PROC_DECOMP_TYPE_SUPER) ascii += '^';
  constexpr auto kOptions = static_cast<utf8proc_option_t>(UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT |
                                                           UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
  std::array<utf8proc_int32_t, 32> parts{};  // The longest decomposition has 18.
  const utf8proc_ssize_t count =
      utf8proc_decompose_char(code, parts.data(), parts.size(), kOptions, nullptr);
  for (utf8proc_ssize_t i = 0; i < count; ++i) append_decomposed(ascii, parts[i]);
  return character.size;
}

}  // namespace

std::string to_ascii(std::string_view text) {
  std::string ascii;
  ascii.reserve(text.size());
  while (!text.empty()) text.remove_prefix(append_first_character(ascii, text));
  return ascii;
}

std::vector<AsciiWord> ascii_words(std::string_view text) {
  std::vector<AsciiWord> words;
  std::string spelling;  // Of the last word, while it is still growing.
  const auto end_word = [&] {
    if (spelling.empty()) return;
    words.back().hash = hash_bytes(spelling);
    spelling.clear();
  };
  std::string form;
  for (uint32_t begin = 0, character = 0; begin < text.size(); ++character) {
    if (character % 65536 == 65535) check_interrupt();
    form.clear();
    const auto end =
        static_cast<uint32_t>(begin + append_first_character(form, text.substr(begin)));
    const auto extend_word = [&] {
      words.back().span.end = end;
      words.back().characters.end = character + 1;
    };
    if (form.empty() && !spelling.empty()) extend_word();
    for (const char c : form) {
      if (!is_alphanumeric(c)) {
        end_word();
        continue;
      }
      if (spelling.empty()) words.push_back({{begin, end}, {character, character}});
      spelling += to_lower(c);
      extend_word();
    }
    begin = end;
  }
  end_word();
  return words;
}

}  // namespace medsum::metamap
