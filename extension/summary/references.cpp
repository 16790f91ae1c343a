#include "summary/references.h"

#include <algorithm>
#include <charconv>
#include <span>
#include <string>
#include <vector>

#include "base/strings.h"
#include "text/citations.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

using Words = std::span<const std::string_view>;

const WordSet kLeadIns(
    "see also e g eg i cf reviewed review reviews in by for a example instance as shown described "
    "ref refs reference references details compare summarized summarised depicted presented listed "
    "illustrated");
const WordSet kNotAuthors(
    "january february march april may june july august september october november december jan "
    "feb mar apr jun jul aug sep sept oct nov dec spring summer autumn fall winter in since from "
    "to until before after between during by at on of year years mean median range total n vs "
    "versus version age born baseline cohort wave period about around up early late mid no not "
    "day days week weeks");
const WordSet kNameLinks("and & de del der den van von da di la le dos of for");
const WordSet kPointerNouns(
    "fig figs figure figures table tables etable efigure appendix supplement movie video scheme "
    "box");
const WordSet kSupplementWords(
    "supplementary supplemental suppl supp additional supporting online extended multimedia");
const WordSet kSupplementNouns("file files material materials information data methods text");
const WordSet kPointerDetails(
    "and & to the panel panels left right top bottom upper lower middle inset arrow arrows "
    "arrowhead arrowheads lane lanes row column respectively ii iii iv vi vii viii ix");

// Splits folded text at spaces and at the punctuation that references hold. Any other symbol stays
// in its word, which then matches nothing.
std::vector<std::string_view> words_of(std::string_view folded) {
  std::vector<std::string_view> words;
  size_t start = 0;
  for (size_t at = 0; at <= folded.size(); ++at) {
    if (at < folded.size() && !is_space(folded[at]) &&
        !contains(".,:-()[]", folded.substr(at, 1))) {
      continue;
    }
    const bool decimal_point = at > 0 && at + 1 < folded.size() && folded[at] == '.' &&
                               is_digit(folded[at - 1]) && is_digit(folded[at + 1]);
    if (decimal_point) continue;
    if (at > start) words.push_back(folded.substr(start, at - start));
    start = at + 1;
  }
  return words;
}

bool is_number(std::string_view word) { return std::ranges::all_of(word, is_digit); }

// "2", "2a", "s10", "b"
bool is_label(std::string_view word) {
  if (word.size() > 4 || !std::ranges::all_of(word, is_alphanumeric)) return false;
  return word.size() == 1 || (std::ranges::any_of(word, is_digit) &&
                              std::ranges::count_if(word, is_letter) <= 1 + (word[0] == 's'));
}

bool is_name(std::string_view word) {
  return !kNotAuthors.contains(word) && std::ranges::all_of(word, [](char c) {
    return is_letter(c) || c == '\'' || !is_ascii(c);
  });
}

bool are_authors(Words names, std::string_view text) {
  constexpr size_t kMostNames = 7;
  if (names.empty() || names.size() > kMostNames) return false;
  if (names.size() > 1 && names.back() == "al" && names[names.size() - 2] == "et") return true;
  const auto is_link = [](std::string_view word) { return kNameLinks.contains(word); };
  if (!is_name(names.front()) || is_link(names.back()) ||
      !std::ranges::all_of(names, [&](auto word) { return is_link(word) || is_name(word); })) {
    return false;
  }
  const auto surnames = std::ssize(names) - std::ranges::count_if(names, is_link);
  std::ptrdiff_t capitals = 0;
  for (size_t at = 0; at < text.size(); at += character_at(text, at).size) {
    capitals += character_at(text, at).is(CharacterKind::Upper);
  }
  if (capitals > 0) return capitals >= surnames;
  // Lower-cased text leaves only the shape: "smith, 2011" or "smith and jones 2011".
  return (names.size() == 1 && contains(text, ",")) || (names.size() == 3 && is_link(names[1]));
}

}  // namespace

std::optional<ReferenceNumbers> reference_numbers(std::string_view text) {
  text = trim_blanks(text);
  if (text.empty() || reference_numbers_at(text, 0) != text.size()) return std::nullopt;
  ReferenceNumbers numbers;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; at = std::find_if(at, end, is_digit)) {
    at = std::from_chars(at, end, numbers.last).ptr;
    if (numbers.count++ == 0) numbers.first = numbers.last;
  }
  const bool falls = numbers.count == 2 && numbers.last <= numbers.first && !contains(text, ",");
  return falls ? std::nullopt : std::optional(numbers);  // "2-1" is a score.
}

bool is_year(std::string_view word) {
  if (word.ends_with("\u25B6")) word.remove_suffix(3);  // PubMed Central's link arrow.
  if (word.size() == 5 && word.back() >= 'a' && word.back() <= 'f') word.remove_suffix(1);
  return word.size() == 4 && is_number(word) && word >= "1800" && word < "2100";
}

bool is_citation(std::string_view text) {
  if (std::ranges::none_of(text, is_digit)) return false;
  const std::string folded = fold(text);
  const std::vector<std::string_view> all_words = words_of(folded);
  Words words = all_words;
  while (!words.empty() && kLeadIns.contains(words.front())) words = words.subspan(1);

  if (const size_t mark = folded.find('['); mark != std::string::npos && folded.ends_with(']')) {
    const bool only_marks = !words.empty() && words.front().data() > folded.data() + mark &&
                            std::ranges::all_of(words, is_number);
    if (only_marks) return std::ranges::none_of(words, [](auto word) { return word[0] == '0'; });
  }
  if (words.empty()) return false;
  // Authors, then years and pages; and so on.
  while (!words.empty()) {
    const auto year = std::ranges::find_if(words, is_year);
    if (year == words.end() || !are_authors(Words(words.begin(), year), text)) return false;
    bool in_pages = false;
    const auto next = std::find_if_not(year, words.end(), [&](std::string_view word) {
      in_pages |= word == "p" || word == "pp";
      return is_year(word) || word == "pp" || (in_pages && is_number(word)) ||
             (word.size() == 1 && is_letter(word[0]));
    });
    words = Words(next, words.end());
  }
  return true;
}

bool is_pointer(std::string_view text) {
  const std::string folded = fold(text);
  bool names_display = false;
  bool supplementary = false;
  bool labelled = false;
  const std::vector<std::string_view> words = words_of(folded);
  for (const std::string_view word : words) {
    // "see Table 2 for the primers"
    if (word == "for" && labelled && names_display && words.front() == "see") break;
    const std::string_view letters = word.substr(0, word.find_first_of("0123456789"));
    if (kPointerNouns.contains(letters)) {  // Also "fig2".
      names_display = true;
      labelled |= letters.size() < word.size() || word == "appendix";
    } else if (kSupplementWords.contains(word)) {
      supplementary = true;
    } else if (kSupplementNouns.contains(word)) {
      names_display |= supplementary || labelled;
    } else if (is_label(word) || kPointerDetails.contains(word)) {
      if (!names_display && is_digit(word[0])) return false;  // "3 tables"
      labelled = true;
    } else if (!kLeadIns.contains(word)) {
      return false;
    }
  }
  return names_display && (labelled || supplementary);
}

bool continues_pointer(std::string_view text) {
  const std::string folded = fold(text);
  const std::vector<std::string_view> words = words_of(folded);
  return !words.empty() && std::ranges::all_of(words, [](std::string_view word) {
    constexpr size_t kLongestBareLabel = 1;  // A longer number is more likely a count.
    if (is_number(word)) return word.size() <= kLongestBareLabel;
    return is_label(word) || kPointerDetails.contains(word);
  });
}

}  // namespace medsum
