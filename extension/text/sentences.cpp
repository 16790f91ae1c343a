#include "text/sentences.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/interrupt.h"
#include "base/strings.h"
#include "text/citations.h"
#include "text/stems.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

constexpr size_t kLongestWord = 40;
constexpr size_t kLongestAside = 300;  // Bytes of a parenthesis that keeps its stops to itself.

// What the word before a full stop says about it.
enum class Ending : uint8_t {
  Word,
  Introducer,    // "e.g.", "Dr.": something always follows.
  Numberer,      // "No.", "vol.": an abbreviation only before a number.
  Abbreviation,  // "et al.", "i.v.", "Inc.": may end a sentence too.
  Initial,       // One letter: "E. coli", "J. Smith", but "vitamin D."
};

Ending ending_of(std::string_view word) {
  static const WordSet kIntroducers(
      "e.g i.e eg ie vs v.s cf c.f viz fig figs dr drs mr mrs prof profs approx appr suppl supp "
      "eq eqs eqn eqns incl excl esp a.k.a w.r.t messrs");
  static const WordSet kNumberers(
      "no nos nr vol vols pp ref refs tab tabs ca cat chap ch chr sect art exp expt ver ed pos acc "
      "reg lot max est av avg jan feb mar apr jun jul aug sep sept oct nov dec tel pt op str rs "
      "vers");
  static const WordSet kAbbreviations(
      "al etc inc ltd co corp bros sp spp ssp subsp var cv cvs pv bv sv gen nov st mt ft jr sr "
      "dept univ inst natl assoc ph.d m.sc b.sc resp wt conc temp syn ibid ave calif "
      "mol biol chem sci res proc acad");
  if (kIntroducers.contains(word)) return Ending::Introducer;
  if (kAbbreviations.contains(word)) return Ending::Abbreviation;
  if (kNumberers.contains(word)) return Ending::Numberer;
  if (word.size() == 1 && is_letter(word[0])) return Ending::Initial;
  const bool is_dotted = word.size() >= 3 && is_letter(word.back()) &&
                         word[word.size() - 2] == '.' && is_letter(word[word.size() - 3]);
  return is_dotted ? Ending::Abbreviation : Ending::Word;
}

// Words that start sentences far more often than they are names.
bool is_opener(std::string_view word) {
  static const WordSet kOpeners(
      "after according accordingly additionally alternatively analysis animals approximately "
      "based briefly cells collectively compared consequently consistent conversely currently data "
      "despite even every few figure finally first five following four furthermore given he hence "
      "her his if importantly indeed instead interestingly later less like likewise many meanwhile "
      "mice more moreover much nevertheless next none nonetheless not notably note now once one "
      "only other others otherwise over participants patients previous previously prior recent "
      "recently results samples second see she similar similarly six specifically studies subjects "
      "subsequently surprisingly table taken third though three together total two under "
      "unfortunately unlike until whereas whether who why yet you");
  return is_stop_word(word) || kOpeners.contains(word);
}

bool is_closer(char c) { return c == ')' || c == ']' || c == '"' || c == '\''; }
bool is_stop_mark(char c) { return c == '.' || c == '?' || c == '!'; }

constexpr auto kNoteworthyBytes = [] {
  std::array<bool, 256> noteworthy{};
  for (const char c : {'.', '?', '!', '(', '['}) noteworthy[c] = true;
  return noteworthy;
}();

class Splitter {
 public:
  explicit Splitter(std::string_view paragraph)
      : text_(paragraph), has_capitals_(std::ranges::any_of(paragraph, is_upper)) {}

  // The end of the sentence that starts at `begin`.
  size_t sentence_end(size_t begin) {
    begin_ = begin;
    const size_t limit = std::min(text_.size(), begin + kMaxSentenceBytes);
    for (size_t offset = begin; offset < limit; ++offset) {
      if (!kNoteworthyBytes[static_cast<unsigned char>(text_[offset])]) continue;
      if (!is_stop_mark(text_[offset])) {
        offset = last_of_aside(offset);
      } else if (const size_t end = end_of_marks(offset, limit); is_boundary(offset, end)) {
        return end;
      } else {
        offset = end - 1;
      }
    }
    return limit == text_.size() ? limit : forced_end(limit);
  }

 private:
  // Where to go on from an opening bracket: just before its end, so that "(… here.) The" is seen.
  size_t last_of_aside(size_t open) const {
    if (open == begin_) return open;
    const char close = text_[open] == '(' ? ')' : ']';
    const std::string_view rest = text_.substr(open, kLongestAside);
    for (size_t size = 1, depth = 1; size < rest.size(); ++size) {
      depth += rest[size] == rest[0];
      if (rest[size] == close && --depth == 0) return open + std::max<size_t>(size, 2) - 2;
    }
    return open;
  }

  // Past the stop at `stop` and all that clings to it.
  size_t end_of_marks(size_t stop, size_t limit) const {
    const std::string_view text = text_.substr(0, limit);
    size_t end = stop + 1;
    for (Character next = character_at(text, end);
         is_stop_mark(next.ascii()) || is_closer(next.ascii()); next = character_at(text, end)) {
      end += next.size;
    }
    // A superscript citation that lost its position: "as shown.12,13 The".
    if (stop > 1 && (is_closer(text[stop - 1]) || is_letter(text[stop - 1]))) {
      const size_t after = end + reference_numbers_at(text, end);
      const size_t next = skip_blanks(text, after);
      if (next > after && character_at(text, next).is(CharacterKind::Upper)) end = after;
    }
    while (is_raised_digit(character_at(text, end).code)) end += character_at(text, end).size;
    for (size_t size = 0; (size = citation_mark_at(text, skip_blanks(text, end))) != 0;) {
      end = skip_blanks(text, end) + size;
    }
    return end;
  }

  static bool is_raised_digit(char32_t code) {
    return code > 0x7F && std::u32string_view(U"⁰¹²³⁴⁵⁶⁷⁸⁹").find(code) != std::string::npos;
  }

  // The word, with its inner dots, that ends at `end`.
  std::string_view word_before(size_t end) const {
    size_t begin = end;
    while (begin > begin_ && end - begin < kLongestWord) {
      const Character character = character_before(text_, begin);
      if (!character.is_in_word() && character.code != '.') break;
      begin -= character.size;
    }
    return text_.substr(begin, end - begin);
  }

  std::string_view word_at(size_t begin) const {
    size_t end = begin;
    while (end - begin < kLongestWord && character_at(text_, end).is_in_word()) {
      end += character_at(text_, end).size;
    }
    return text_.substr(begin, end - begin);
  }

  size_t before_blanks(size_t offset) const {
    return begin_ + trim_blanks(text_.substr(begin_, offset - begin_)).size();
  }

  // A stop and its surroundings.
  struct Candidate {
    std::string_view before;  // The word that it follows.
    size_t before_begin = 0;
    bool is_detached = false;  // "as in tokenised text ."
    std::string_view after;    // The next word, past any opening bracket or quote.
    size_t after_end = 0;
    Character first;  // What follows the space.
  };

  bool is_boundary(size_t stop, size_t end) const {
    const size_t next = skip_blanks(text_, end);
    if (next == text_.size()) return false;
    if (next == end) return is_missing_space(stop, end);

    Candidate candidate;
    candidate.first = character_at(text_, next);
    if (contains(",;:.)]=%", std::string(1, candidate.first.ascii()))) return false;
    if (is_trailing_aside(next)) return false;
    const bool is_ellipsis = text_[stop + 1] == '.' || candidate.first.code == U'…';
    if (is_ellipsis && !candidate.first.is(CharacterKind::Upper)) return false;
    const size_t word_end = before_blanks(stop);
    const std::string_view so_far = text_.substr(begin_, stop - begin_);
    if (so_far.size() <= 3 && !character_before(so_far, so_far.size()).is_alphanumeric()) {
      return false;  // "1). First", or a quotation that opens with an ellipsis.
    }
    candidate.before = word_before(word_end);
    candidate.before_begin = word_end - candidate.before.size();
    candidate.is_detached = word_end != stop;
    const size_t word_begin =
        candidate.first.is_alphanumeric() ? next : skip_blanks(text_, next + candidate.first.size);
    candidate.after = word_at(word_begin);
    candidate.after_end = word_begin + candidate.after.size();

    if (text_[stop] != '.' || is_closer(character_before(text_, stop + 2).ascii())) {
      const bool has_second_stop = text_[end - 1] == '.';  // "(100 mg/kg i.p.)."
      if (text_[stop] == '.' && !has_second_stop &&
          ending_of(fold(candidate.before)) != Ending::Word) {
        return starts_with_capital(candidate.after) && is_opener(fold(candidate.after));
      }
      return !has_capitals_ || starts_with_capital(candidate.after);
    }
    return is_full_stop(candidate);
  }

  // A parenthesis that is no sentence: "in both groups. (P = 0.42)."
  bool is_trailing_aside(size_t open) const {
    if (text_[open] != '(') return false;
    const size_t last = last_of_aside(open);
    if (last == open || is_stop_mark(text_[last + 1])) return false;
    const size_t next = skip_blanks(text_, last + 3);
    return next >= text_.size() || contains(".,;", text_.substr(next, 1));
  }

  // "…were excluded.The rest…"
  bool is_missing_space(size_t stop, size_t end) const {
    if (end != stop + 1 || stop < 2 || !is_upper(text_[end])) return false;
    if (!is_closer(text_[stop - 1]) && !(is_lower(text_[stop - 1]) && is_lower(text_[stop - 2]))) {
      return false;
    }
    const std::string_view after = word_at(end);
    return starts_like_sentence(after) &&
           character_at(text_, end + after.size()).is(CharacterKind::Space);
  }

  static bool starts_with_capital(std::string_view word) {
    return character_at(word, 0).is(CharacterKind::Upper);
  }

  bool is_full_stop(const Candidate& candidate) const {
    if (is_enumerator(candidate)) return false;
    switch (ending_of(fold(candidate.before))) {
      case Ending::Introducer:
        // "EG" and "IE" are short forms.
        return candidate.before.size() == 2 && is_upper(candidate.before[1]) &&
               starts_with_capital(candidate.after);
      case Ending::Numberer:
        return std::ranges::none_of(candidate.after, is_digit) && candidate.first.is_letter() &&
               (starts_with_capital(candidate.after) || !has_capitals_) &&
               !(candidate.before == "Cat" && to_lower(candidate.after) == "no");
      case Ending::Abbreviation:
        return follows_abbreviation(candidate);
      case Ending::Initial:
        return follows_initial(candidate);
      case Ending::Word:
        break;
    }
    return follows_word(candidate);
  }

  // The "1." or "ii." that opens a list item.
  bool is_enumerator(const Candidate& candidate) const {
    const std::string_view word = candidate.before;
    if (word.size() > 5) return false;
    const bool is_number = word.find_first_not_of("0123456789.") == std::string_view::npos ||
                           word.find_first_not_of("ivxIVX") == std::string_view::npos;
    if (candidate.before_begin == begin_) return is_number || word.size() == 1;
    const char previous = text_[before_blanks(candidate.before_begin) - 1];
    return is_number && word.size() == 1 && (previous == ':' || previous == ';') &&
           character_before(text_, candidate.before_begin).is_blank();
  }

  bool is_initial_next(const Candidate& candidate) const {
    return candidate.after.size() == 1 && character_at(text_, candidate.after_end).code == '.';
  }

  bool follows_abbreviation(const Candidate& candidate) const {
    if (!candidate.first.is_letter() || is_initial_next(candidate)) return false;
    if (!has_capitals_) {
      static const WordSet kSureOpeners("the this these we our however there it they");
      return kSureOpeners.contains(candidate.after);
    }
    if (!starts_with_capital(candidate.after)) return false;
    return candidate.before == "etc" || is_opener(fold(candidate.after));
  }

  bool follows_initial(const Candidate& candidate) const {
    const Character joiner = character_before(text_, candidate.before_begin);
    // Part of a unit or a label: "37°C.", "mg/L.", "Crohn's.", "5 h."
    if (joiner.size != 0 && !joiner.is_blank() && joiner.ascii() != '(' && joiner.ascii() != '[') {
      const bool is_species = is_upper(candidate.before[0]) && candidate.first.is_letter() &&
                              std::ranges::all_of(candidate.after, is_lower);  // "rice-M. oryzae"
      return !is_species && follows_word(candidate);
    }
    if (follows_abbreviation(candidate)) return true;
    static const WordSet kSerovars("Typhimurium Typhi Paratyphi Enteritidis");
    if (kSerovars.contains(candidate.after)) return false;
    const std::string previous = fold(word_before(before_blanks(candidate.before_begin)));
    if (previous.empty()) return false;
    const bool is_unit = is_digit(previous.back()) && previous.size() < 4;
    if (!has_capitals_) return is_unit || previous == "vitamin" || previous == "group";
    if (!starts_with_capital(candidate.after)) {
      return is_unit && is_lower(candidate.before[0]) && follows_word(candidate);
    }
    if (is_unit || is_lower(candidate.before[0])) return candidate.before != "v";
    if (is_initial_next(candidate)) return false;
    // A name follows "by", "Dr" or another name; a label follows its noun: "protein A."
    static const WordSet kBeforeNames("and by from to of with thank dr drs prof professor or");
    const bool is_surname = candidate.after.size() > 1 && !is_upper(candidate.after[1]) &&
                            std::ranges::none_of(candidate.after, is_digit);
    return !is_surname || !(kBeforeNames.contains(previous) || previous.back() == '.' ||
                            follows_name(candidate.before_begin));
  }

  bool follows_name(size_t offset) const {
    static const WordSet kLabelled("vitamin group figure table appendix type hepatitis protein");
    const std::string_view previous = word_before(before_blanks(offset));
    return starts_with_capital(previous) && !kLabelled.contains(fold(previous));
  }

  bool follows_word(const Candidate& candidate) const {
    if (!has_capitals_) {
      // Tokenisers break decimals too: "0 . 05".
      return !(candidate.is_detached && candidate.first.is(CharacterKind::Digit) &&
               !candidate.before.empty() && std::ranges::all_of(candidate.before, is_digit));
    }
    if (candidate.before == "Ph" && candidate.after == "D") return false;
    if (starts_with_capital(candidate.after)) return true;

    static const WordSet kUnits("min sec hr hrs mo wk yr yrs mg ml kg cm mm in ms lb oz");
    const bool is_unit = kUnits.contains(candidate.before);
    if (!candidate.first.is_letter()) {
      return candidate.first.is(CharacterKind::Digit) || !is_unit;
    }
    // In lower case: "p53", "mRNA", "β-catenin", or a gene's name, but no function word.
    if (!std::ranges::all_of(candidate.after, is_lower)) return true;
    if (is_unit) return false;
    if (candidate.is_detached) return true;
    const std::string_view before = candidate.before;
    const bool may_be_shortened = !before.empty() && before.size() <= 4 && is_lower(before.back());
    const bool may_number_an_item = !before.empty() && before.size() <= 2 && is_digit(before[0]);
    return !may_be_shortened && !may_number_an_item && !is_stop_word(candidate.after) &&
           candidate.after != "or" && !candidate.after.ends_with("ed");
  }

  size_t forced_end(size_t limit) const {
    const size_t earliest = limit - kMaxSentenceBytes / 2;
    const std::string_view tail = text_.substr(earliest, limit - earliest);
    if (const size_t at = tail.rfind("; "); at != std::string_view::npos) return earliest + at + 1;
    if (const size_t at = tail.find_last_of(" \n"); at != std::string_view::npos) {
      return earliest + at;
    }
    while (is_continuation(text_[limit]) && limit > earliest) --limit;
    return limit;
  }

  std::string_view text_;
  bool has_capitals_;
  size_t begin_ = 0;
};

}  // namespace

void split_sentences(std::string_view text, Span paragraph, std::vector<Span>& sentences) {
  const std::string_view prose = paragraph.in(text);
  Splitter splitter(prose);
  for (size_t begin = skip_blanks(prose, 0); begin < prose.size();) {
    const size_t end = splitter.sentence_end(begin);
    const size_t size = trim_blanks(prose.substr(begin, end - begin)).size();
    sentences.push_back({static_cast<uint32_t>(paragraph.begin + begin),
                         static_cast<uint32_t>(paragraph.begin + begin + size)});
    if (sentences.size() % 64 == 0) check_interrupt();
    begin = skip_blanks(prose, end);
  }
}

size_t bullet_size(std::string_view line) {
  const Character first = character_at(line, 0);
  const bool is_bullet = std::u32string_view(U"-*+•◦○·–▪●‣").find(first.code) != std::string::npos;
  const size_t content = skip_blanks(line, first.size);
  return is_bullet && content > first.size && content < line.size() ? content : 0;
}

bool starts_like_sentence(std::string_view text) {
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_letter));
  return word.size() > 1 && is_upper(word[0]) && is_lower(word[1]) && is_opener(to_lower(word));
}

bool ends_with_stop(std::string_view text) {
  text = trim_blanks(text);
  const size_t tail = text.size() - std::min(text.size(), kLongestWord);
  const size_t stop = text.substr(tail).find_last_of(".?!");
  if (stop == std::string_view::npos) return false;
  size_t end = tail + stop + 1;
  while (is_closer(character_at(text, end).ascii())) end += character_at(text, end).size;
  if (tail + stop > 0 && !is_digit(text[tail + stop - 1])) end += reference_numbers_at(text, end);
  end = skip_blanks(text, end);
  return end + citation_mark_at(text, end) == text.size();
}

}  // namespace medsum
