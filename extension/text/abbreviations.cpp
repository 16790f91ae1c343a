#include "text/abbreviations.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "base/strings.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

constexpr size_t kMostShortFormLetters = 12;
constexpr size_t kLongestShortForm = 15;  // Characters.
constexpr size_t kLongestLongForm = 200;  // Bytes.

Span span_of(std::string_view part, std::string_view text) {
  const auto begin = static_cast<uint32_t>(part.data() - text.data());
  return {begin, static_cast<uint32_t>(begin + part.size())};
}

bool is_function_word(std::string_view word) {
  static const WordSet kWords("a an and the of for in on to with at by or from s de as per");
  return kWords.contains(word);
}

// Words that a term does not reach across.
bool is_clause_word(std::string_view word) {
  static const WordSet kWords(
      "is are was were be been has have had which that we than whereas while when but such "
      "including called termed named using between these this their its");
  return kWords.contains(word);
}

bool is_short_form(std::string_view text) {
  if (text.size() < 2 || text.size() > 2 * kLongestShortForm) return false;
  if (text.find_first_of("=<>%:;^") != std::string_view::npos) return false;
  if (!character_at(text, 0).is_alphanumeric() || std::ranges::none_of(text, is_letter)) {
    return false;
  }
  const size_t characters = count_characters(text);
  if (characters < 2 || characters > kLongestShortForm) return false;
  const uint32_t words = count_words(text);
  if (words > 2 || (words == 2 && std::ranges::none_of(text, is_upper))) return false;
  static const WordSet kOtherUses(
      "fig figs figure figures table tables see eg ie e i n p ii iii iv vi vii viii and or in not "
      "no vs day days ref all the");
  const std::string_view first(text.begin(), std::ranges::find_if_not(text, is_letter));
  if (first.size() == 1) return words == 1 || is_upper(first[0]);
  return (first.size() > 1 && is_upper(first[1]) && first != "II" && first != "III") ||
         !kOtherUses.contains(to_lower(first));
}

// A run of letters, or of digits, in a possible long form.
struct Part {
  std::string text;  // Folded.
  size_t begin = 0;
  bool starts_word = false;  // Follows a space, not a hyphen.
};

// The last parts of `text`, as far back as a long form may reach.
std::vector<Part> last_parts(std::string_view text, size_t most_words) {
  size_t begin = text.size();
  for (size_t words = 0; begin > 0 && text.size() - begin < kLongestLongForm;) {
    const Character character = character_before(text, begin);
    if (character.code == ';' || character.code == '=') break;
    if (character.is(CharacterKind::Space) && !character_at(text, begin).is_blank() &&
        ++words == most_words) {
      break;
    }
    begin -= character.size;
  }
  std::vector<Part> parts;
  parts.reserve(2 * most_words);
  Character previous;
  for (size_t offset = begin; offset < text.size();) {
    const Character character = character_at(text, offset);
    if (character.is_alphanumeric()) {
      if (!previous.is_alphanumeric() || previous.is_letter() != character.is_letter()) {
        parts.push_back({{}, offset, previous.is(CharacterKind::Space)});
      }
      append_folded(parts.back().text, character.code);
    }
    if (!character.is(CharacterKind::Accent) && !character.is(CharacterKind::Invisible)) {
      previous = character;
    }
    offset += character.size;
  }
  return parts;
}

// Schwartz and Hearst take the shortest run of words that holds the short form's letters in order,
// the first at the start of a word. Of all such runs this takes the cheapest, where letters from
// inside a word and words that give no letter have a cost.
class Alignment {
 public:
  Alignment(std::string letters, const std::vector<Part>& parts)
      : letters_(std::move(letters)), parts_(parts) {}

  // The index of the long form's first part.
  std::optional<size_t> best_start() const {
    Costs costs;  // Of explaining the letters from each index on by the parts seen so far.
    costs.fill(kImpossible);
    costs[letters_.size()] = 0;
    std::optional<size_t> best;
    int best_cost = kAllowance + static_cast<int>(letters_.size()) * kAllowancePerLetter + 1;
    for (size_t index = parts_.size(); index-- > 0;) {
      const Part& part = parts_[index];
      if (is_clause_word(part.text) && best) break;
      const Costs used = costs_using(part, costs);
      if (used[0] < best_cost && !is_function_word(part.text)) {
        best_cost = used[0];
        best = index;
      }
      const int skip = skip_cost(index);
      for (size_t at = 0; at <= letters_.size(); ++at) {
        costs[at] = std::min(costs[at] + skip, used[at]);
      }
    }
    return best;
  }

 private:
  using Costs = std::array<int, kMostShortFormLetters + 1>;
  static constexpr int kImpossible = 1000;
  static constexpr int kInnerLetter = 2;
  static constexpr int kMissedInitial = 5;
  static constexpr int kAllowance = 6;
  static constexpr int kAllowancePerLetter = 2;

  int skip_cost(size_t index) const {
    const Part& part = parts_[index];
    if (is_function_word(part.text)) return index + 1 == parts_.size() ? 12 : 1;
    if (is_clause_word(part.text)) return 12;
    return part.starts_word && !is_digit(part.text[0]) ? 4 : 2;
  }

  // The costs when `part` gives one letter or more.
  Costs costs_using(const Part& part, const Costs& later) const {
    Costs costs;
    costs.fill(kImpossible);
    for (size_t first = 0; first < letters_.size(); ++first) {
      size_t at = part.text.find(letters_[first]);
      if (at == std::string::npos || (at != 0 && first == 0)) continue;
      int cost = at == 0 ? 0 : kMissedInitial;
      for (size_t next = first + 1;; ++next) {
        costs[first] = std::min(costs[first], cost + later[next]);
        if (next == letters_.size()) break;
        const size_t found = part.text.find(letters_[next], at + 1);
        if (found == std::string::npos) break;
        cost += found == at + 1 ? kInnerLetter / 2 : kInnerLetter;
        at = found;
      }
    }
    return costs;
  }

  std::string letters_;
  const std::vector<Part>& parts_;
};

std::string letters_of(std::string_view short_form) {
  std::string letters = fold(short_form);
  std::erase_if(letters, [](char c) { return !is_alphanumeric(c); });
  return letters;
}

bool has_balanced_brackets(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    depth += static_cast<int>(c == '(' || c == '[') - static_cast<int>(c == ')' || c == ']');
    if (depth < 0) return false;
  }
  return depth == 0;
}

// "2,4-dinitrophenol" starts before its "d".
size_t with_locants(std::string_view text, size_t begin) {
  size_t start = begin;
  while (start > 0 && !character_before(text, start).is_blank()) {
    const Character character = character_before(text, start);
    if (character.is_letter() && character_before(text, start - character.size).is_letter()) {
      return begin;
    }
    start -= character.size;
  }
  return character_at(text, start).is_alphanumeric() ? start : begin;
}

// The end of `text` that `short_form` stands for, or nothing.
std::string_view long_form_in(std::string_view text, std::string_view short_form) {
  const std::string letters = letters_of(short_form);
  if (letters.empty() || letters.size() > kMostShortFormLetters) return {};
  const std::vector<Part> parts =
      last_parts(text, std::min(letters.size() + 5, letters.size() * 2 + 1));
  std::optional<size_t> start = Alignment(letters, parts).best_start();
  if (!start && std::ranges::count_if(letters, is_letter) >= 2) {
    // Digits are often out of order: "type 2 diabetes mellitus (DM2)".
    std::string bare = letters;
    std::erase_if(bare, is_digit);
    const auto is_in_text = [&](char c) {
      return std::ranges::any_of(parts, [&](const Part& p) { return contains(p.text, {&c, 1}); });
    };
    if (bare != letters && std::ranges::all_of(letters, is_in_text)) {
      start = Alignment(bare, parts).best_start();
    }
  }
  if (!start) return {};
  const std::string_view long_form = text.substr(with_locants(text, parts[*start].begin));
  const bool repeats_short_form =
      std::any_of(parts.begin() + *start, parts.end(),
                  [&](const Part& part) { return part.text == letters && letters.size() > 2; });
  if (repeats_short_form || letters_of(long_form).size() <= letters.size() + 1) return {};
  return has_balanced_brackets(long_form) ? long_form : std::string_view();
}

std::string_view without_quotes(std::string_view text) {
  text = trim_blanks(text);
  const Character last = character_before(text, text.size());
  if (last.ascii() == '"' || last.code == ',') text.remove_suffix(last.size);
  const Character first = character_at(text, 0);
  if (first.ascii() == '"') text.remove_prefix(first.size);
  return text;
}

// What the bracket at `open` holds, up to its first comma or semicolon.
std::string_view first_clause(std::string_view sentence, size_t open) {
  const std::string_view rest = sentence.substr(open + 1, kLongestLongForm);
  int depth = 0;
  for (size_t size = 0; size < rest.size(); ++size) {
    const char c = rest[size];
    depth += static_cast<int>(c == '(' || c == '[') - static_cast<int>(c == ')' || c == ']');
    const bool ends_clause =
        depth == 0 && (c == ';' || (c == ',' && character_at(rest, size + 1).is_blank()));
    if (depth < 0 || ends_clause) return without_quotes(rest.substr(0, size));
  }
  return {};
}

std::string_view last_word(std::string_view text) {
  size_t begin = text.size();
  while (begin > 0 && text.size() - begin <= 2 * kLongestShortForm) {
    const Character character = character_before(text, begin);
    if (character.is_blank() || character.code == '(') break;
    begin -= character.size;
  }
  return text.substr(begin);
}

// Splits "BMI: body mass index" at its separator.
std::optional<Definition> list_entry(std::string_view text, std::string_view entry) {
  for (const std::string_view separator : {":", "\t", " = ", " – ", " — ", " - ", ",", "=", " "}) {
    const size_t at = entry.find(separator);
    if (at == std::string_view::npos) continue;
    std::string_view left = trim_blanks(entry.substr(0, at));
    std::string_view right = trim_blanks(entry.substr(at + separator.size()));
    if (right.ends_with('.') || right.ends_with(',')) right.remove_suffix(1);
    if (right.size() < left.size()) std::swap(left, right);
    if (left.starts_with('(') && left.ends_with(')')) left = left.substr(1, left.size() - 2);
    if (!is_short_form(left) || right.size() > kLongestLongForm) continue;
    if (separator == " " && long_form_in(right, left) != right) continue;
    return Definition{span_of(left, text), span_of(right, text)};
  }
  return std::nullopt;
}

}  // namespace

void find_definitions(std::string_view text, Span sentence, std::vector<Definition>& definitions) {
  const std::string_view prose = sentence.in(text);
  for (const char bracket : {'(', '['}) {
    for (size_t open = 0; (open = prose.find(bracket, open + 1)) != std::string_view::npos;) {
      const std::string_view inside = first_clause(prose, open);
      if (std::ranges::none_of(inside, is_letter)) continue;
      const std::string_view before = without_quotes(prose.substr(0, open));
      const bool is_attached = !character_before(prose, open).is_blank();
      if (is_short_form(inside) && (!is_attached || std::ranges::count_if(inside, is_upper) > 1)) {
        if (const auto long_form = long_form_in(before, inside); !long_form.empty()) {
          definitions.push_back({span_of(inside, text), span_of(long_form, text)});
          continue;
        }
      }
      const std::string_view word = last_word(before);
      if (std::ranges::count_if(word, is_upper) > 1 && is_short_form(word) &&
          long_form_in(inside, word).size() == inside.size()) {
        definitions.push_back({span_of(word, text), span_of(inside, text)});
      }
    }
  }
}

void read_definition_list(std::string_view text, Span paragraph,
                          std::vector<Definition>& definitions) {
  const std::string_view list = paragraph.in(text);
  for (const std::string_view entry : split(list, contains(list, ";") ? ';' : '\n')) {
    if (const auto definition = list_entry(text, trim_blanks(entry))) {
      definitions.push_back(*definition);
    }
  }
}

}  // namespace medsum
