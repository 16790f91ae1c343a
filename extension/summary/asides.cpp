#include "summary/asides.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>

#include "base/strings.h"
#include "summary/references.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

constexpr uint32_t kLongestGroup = 1000;  // Bytes. Anything longer is prose.
constexpr size_t kDeepestGroup = 3;

const WordSet kSpreadWords(
    "median medians iqr iqrs interquartile quartiles range ranges ci interval mean means sd se sem "
    "deviation");
const WordSet kIntervalWords("median medians iqr iqrs interquartile quartiles ci ranged");
const WordSet kRangeLabels("scale score scores aged between within limits");
const WordSet kNumberedNames("type phase stage grade class");
const WordSet kNeedsObject(
    "in by of from see to with on and or than ref ref. refs refs. reference references eq. "
    "equation formula");

// Calls visit(span) for each bracketed group, brackets included, as it closes.
template <class Visit>
void for_each_group(std::string_view text, Visit visit) {
  std::array<uint32_t, kDeepestGroup> open{};
  size_t depth = 0;
  for (uint32_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '(' || c == '[') {
      if (depth < open.size()) open[depth] = at;
      ++depth;
    } else if ((c == ')' || c == ']') && depth > 0 && --depth < open.size()) {
      const Span group{open[depth], at + 1};
      if ((text[group.begin] == '(') == (c == ')') && group.size() <= kLongestGroup) visit(group);
    }
  }
}

Span inside(Span group) { return {group.begin + 1, group.end - 1}; }

// Where the spaces that end at `end` begin.
uint32_t before_spaces(std::string_view text, uint32_t end) {
  while (end > 0 && character_before(text, end).is_blank()) end -= character_before(text, end).size;
  return end;
}

// The last three words before `end`, folded, the nearest first.
std::array<std::string, 3> words_before(std::string_view text, uint32_t end) {
  constexpr uint32_t kReach = 48;
  uint32_t begin = end - std::min(end, kReach);
  while (begin < end && is_continuation(text[begin])) ++begin;
  const std::string folded = collapse_spaces(fold(Span{begin, end}.in(text)));
  std::string_view rest = folded;
  std::array<std::string, 3> words;
  for (std::string& word : words) {
    rest = trim(rest);
    const size_t start = rest.find_last_of(" (=<>~") + 1;
    word = rest.substr(start);
    rest = rest.substr(0, start - std::min<size_t>(start, 1));
  }
  return words;
}

// The whole part of "5", "12.5%" or "40mg". A year is no quantity.
std::optional<uint32_t> quantity(std::string_view word) {
  constexpr size_t kMostDigits = 9;
  if (word.empty() || !is_digit(word[0]) || is_year(word.substr(0, word.find_first_of(".,;)-")))) {
    return std::nullopt;
  }
  uint32_t value = 0;
  for (const char c : word.substr(0, kMostDigits)) {
    if (!is_digit(c)) break;
    value = value * 10 + static_cast<uint32_t>(c - '0');
  }
  return value;
}

bool ends_sentence(std::string_view text, Span group) {
  return group.end + 2 >= text.size() && (group.end == text.size() || text[group.end] != ',');
}

// The pieces of `range` between separators that are outside any inner bracket.
std::vector<Span> pieces(std::string_view text, Span range, char separator) {
  std::vector<Span> found;
  int depth = 0;
  for (uint32_t at = range.begin; at < range.end; ++at) {
    depth += (text[at] == '(' || text[at] == '[') - (text[at] == ')' || text[at] == ']');
    if (text[at] != separator || depth > 0) continue;
    found.push_back({range.begin, at});
    range.begin = at + 1;
  }
  found.push_back(range);
  return found;
}

// Finds the asides of one sentence. Spans are bytes of the sentence.
class SentenceScan {
 public:
  SentenceScan(const Document& document, uint32_t sentence, bool cites_in_parentheses)
      : document_(document),
        sentence_(sentence),
        text_(document.text(sentence)),
        cites_in_parentheses_(cites_in_parentheses) {}

  std::vector<Aside> run() && {
    read_opening_clause();
    for_each_group(text_, [this](Span group) { read_group(group); });
    read_closing_clause();
    read_superscripts();
    return std::move(asides_);
  }

 private:
  struct Item {
    Span span;
    std::optional<AsideKind> kind;
  };

  // Replaces the asides that lie within `span`.
  void cut(Span span, AsideKind kind) {
    while (!asides_.empty() && asides_.back().span.begin >= span.begin) asides_.pop_back();
    if (!asides_.empty()) span.begin = std::max(span.begin, asides_.back().span.end);
    asides_.push_back({span, kind});
  }

  // The end of the last aside, if only the comma or dash of "[1], [2]" lies between it and `group`.
  std::optional<uint32_t> joined_to_last(Span group) const {
    constexpr uint32_t kLongestJoin = 6;
    if (asides_.empty() || asides_.back().span.empty()) return std::nullopt;
    const Span gap{asides_.back().span.end, group.begin};
    if (gap.begin > gap.end || gap.size() > kLongestJoin) return std::nullopt;
    const std::string folded = fold(gap.in(text_));
    if (folded.find_first_not_of(" ,;-\r\n") != std::string::npos) return std::nullopt;
    return gap.begin;
  }

  void cut_group(Span group, AsideKind kind) {
    while (!asides_.empty() && asides_.back().span.begin > group.begin) asides_.pop_back();
    if (const auto join = joined_to_last(group)) return cut({*join, group.end}, kind);
    const uint32_t begin = before_spaces(text_, group.begin);
    if (begin == 0 || kNeedsObject.contains(words_before(text_, begin)[0])) {
      return cut({group.end, group.end}, kind);
    }
    const bool touches_next = group.end < text_.size() && is_alphanumeric(text_[group.end]);
    // "in adults, [3]." and "in adults.[3]." would leave two stops.
    const bool doubles_stop =
        group.end < text_.size() && contains(",.", text_.substr(begin - 1, 1)) &&
        contains(",.", text_.substr(group.end, 1)) && !text_.substr(0, begin).ends_with("al.");
    cut({touches_next ? group.begin : begin - doubles_stop, group.end}, kind);
  }

  bool mentions(const WordSet& words, std::optional<bool>& known) const {
    if (!known) {
      known = std::ranges::any_of(document_.tokens(sentence_), [&](const Token& token) {
        return words.contains(document_.lexicon().word(token).text);
      });
    }
    return *known;
  }
  bool mentions_spread() { return mentions(kSpreadWords, mentions_spread_); }
  bool mentions_interval() { return mentions(kIntervalWords, mentions_interval_); }

  // "F(1, 20)", "[14]C", "benzo[1,2]pyrene"
  bool is_notation(Span group) const {
    if (group.end < text_.size() && is_alphanumeric(text_[group.end])) return true;
    if (group.begin == 0 || !is_alphanumeric(text_[group.begin - 1])) return false;
    return text_[group.begin] == '(' || words_before(text_, group.begin)[0].size() <= 2;
  }

  // "5 [3-7]", "45 days [30, 60]", "mean 45 [12]"
  bool is_measurement(Span group, ReferenceNumbers numbers) {
    if (numbers.count > 2) return false;
    const auto before = words_before(text_, group.begin);
    if (kSpreadWords.contains(before[0])) return true;
    if (numbers.count == 2 && (kRangeLabels.contains(before[0]) || mentions_interval()))
      return true;
    for (size_t distance = 0; distance < before.size(); ++distance) {
      const std::optional<uint32_t> value = quantity(before[distance]);
      if (!value) continue;
      if (distance == 0 && kNumberedNames.contains(before[1])) return false;
      if (numbers.count == 2 && numbers.first <= *value && *value <= numbers.last) return true;
      const bool adjacent =
          distance == 0 && (is_digit(before[0].back()) || text_[group.begin] == '(');
      // "in men over 60 [1]."
      const bool closes_claim = ends_sentence(text_, group) && text_.find('[') == group.begin &&
                                document_.role(sentence_) == SectionRole::Background;
      return (adjacent && !closes_claim) || mentions_spread();
    }
    return false;
  }

  // Even where "(12)" is the way of citing, it may number a list or count patients.
  bool could_be_count(Span group, ReferenceNumbers numbers) const {
    if (!cites_in_parentheses_) return true;
    if (ends_sentence(text_, group) && asides_.empty() && text_.find('(') == group.begin) {
      return false;
    }
    const uint32_t begin = before_spaces(text_, group.begin);
    const bool opens_item = begin == 0 || contains(":;,", text_.substr(begin - 1, 1)) ||
                            (numbers.count == 1 && numbers.first == 1 &&
                             contains(text_.substr(group.end, kLongestGroup), "and (2) "));
    return opens_item || document_.role(sentence_) == SectionRole::Results;
  }

  void read_group(Span group) {
    const std::string_view content = inside(group).in(text_);
    if (const auto numbers = reference_numbers(content)) {
      const bool in_run = joined_to_last(group) && text_[group.begin] == '[';
      if (in_run || !((text_[group.begin] == '(' && could_be_count(group, *numbers)) ||
                      is_notation(group) || is_measurement(group, *numbers))) {
        cut_group(group, AsideKind::Citation);
      }
    } else if (is_year(trim(content))) {
      if (words_before(text_, group.begin)[0].starts_with("al.")) {
        cut_group(group, AsideKind::Citation);
      }
    } else {
      cut_items(group, read_items(group));
    }
  }

  std::vector<Item> read_items(Span group) const {
    std::vector<Item> items;
    for (const Span clause : pieces(text_, inside(group), ';')) {
      if (is_citation(clause.in(text_))) {
        items.push_back({clause, AsideKind::Citation});
        continue;
      }
      for (const Span piece : pieces(text_, clause, ',')) {
        const std::string_view words = piece.in(text_);
        const bool after_pointer = !items.empty() && items.back().kind == AsideKind::Pointer;
        const bool after_citation = !items.empty() && items.back().kind == AsideKind::Citation;
        Item item{piece};
        if (is_pointer(words) || (after_pointer && continues_pointer(words))) {
          item.kind = AsideKind::Pointer;
        } else if ((contains(words, "et al") && is_citation(words)) ||
                   (after_citation && is_year(trim(words)))) {
          item.kind = AsideKind::Citation;
        }
        items.push_back(item);
      }
    }
    return items;
  }

  // "(Fig. 2; P = 0.01)" keeps "(P = 0.01)".
  void cut_items(Span group, const std::vector<Item>& items) {
    const auto kept = std::ranges::find_if(items, [](const Item& item) { return !item.kind; });
    if (kept == items.end()) return cut_group(group, *items.front().kind);
    std::vector<Aside> inner;  // Last first.
    for (; !asides_.empty() && asides_.back().span.begin > group.begin; asides_.pop_back()) {
      inner.push_back(asides_.back());
    }
    if (kept != items.begin()) {
      const auto end = static_cast<uint32_t>(skip_blanks(text_, kept->span.begin));
      cut({group.begin + 1, end}, *items.front().kind);
    }
    for (auto item = kept; item != items.end(); ++item) {
      if (item->kind) cut({item->span.begin - 1, item->span.end}, *item->kind);
      for (; !inner.empty() && inner.back().span.begin <= item->span.end; inner.pop_back()) {
        const bool is_free = asides_.empty() || asides_.back().span.end <= inner.back().span.begin;
        if (!item->kind && is_free) asides_.push_back(inner.back());
      }
    }
  }

  // "as shown in Table 2"
  static bool is_pointing_clause(std::string_view clause) {
    static const WordSet kWords(
        "as can be is are shown seen presented illustrated summarized "
        "summarised depicted indicated listed reported displayed");
    constexpr size_t kLongestClause = 80;
    clause = trim(clause);
    if (clause.size() > kLongestClause || to_lower(clause.substr(0, 3)) != "as ") return false;
    const size_t in = clause.find(" in ");
    return in != std::string_view::npos && is_pointer(clause.substr(in)) &&
           std::ranges::all_of(split(clause.substr(0, in), ' '),
                               [&](auto word) { return kWords.contains(to_lower(word)); });
  }

  void read_opening_clause() {
    const size_t comma = text_.find(", ");
    if (comma == std::string_view::npos || !is_pointing_clause(text_.substr(0, comma))) return;
    const std::string_view rest = text_.substr(comma + 2);
    if (continues_pointer(rest.substr(0, rest.find(',')))) return;  // "As shown in Fig. 2A, B, …"
    cut({0, static_cast<uint32_t>(comma + 2)}, AsideKind::Pointer);
  }

  void read_closing_clause() {
    const size_t comma = text_.rfind(", as ");
    if (comma == std::string_view::npos || !text_.ends_with('.')) return;
    const Span clause{static_cast<uint32_t>(comma), static_cast<uint32_t>(text_.size() - 1)};
    if (is_pointing_clause(clause.in(text_).substr(1))) cut(clause, AsideKind::Pointer);
  }

  // "in adults.^12,13" and "mortality^12"; not "m^2" or "10^6".
  void read_superscripts() {
    constexpr size_t kShortestWord = 6;
    static const WordSet kUnits("meters metres inches square squared second seconds");
    const size_t bracketed = asides_.size();
    for (size_t at = 0; (at = text_.find('^', at + 1)) != std::string_view::npos;) {
      size_t end = std::min(text_.find_first_not_of("0123456789,-\u2013", at + 1), text_.size());
      while (end > at + 1 && !is_digit(text_[end - 1])) --end;
      const Span mark{static_cast<uint32_t>(at), static_cast<uint32_t>(end)};
      if (!reference_numbers(mark.in(text_).substr(1))) continue;
      if (end < text_.size() && is_alphanumeric(text_[end])) continue;
      const std::string word = words_before(text_, mark.begin)[0];
      const bool after_stop = text_[at - 1] == '.' || text_[at - 1] == ',';
      const bool after_word = word.size() >= kShortestWord && is_lower(text_[at - 1]) &&
                              std::ranges::all_of(word, is_lower) && !kUnits.contains(word);
      if (after_stop || after_word) asides_.push_back({mark, AsideKind::Citation});
    }
    if (asides_.size() == bracketed) return;
    std::ranges::stable_sort(asides_, {}, [](const Aside& aside) { return aside.span.begin; });
    uint32_t covered = 0;
    std::erase_if(asides_, [&](const Aside& aside) {
      return std::exchange(covered, std::max(covered, aside.span.end)) > aside.span.begin;
    });
  }

  const Document& document_;
  uint32_t sentence_;
  std::string_view text_;
  bool cites_in_parentheses_;
  std::optional<bool> mentions_spread_;
  std::optional<bool> mentions_interval_;
  std::vector<Aside> asides_;
};

// Numbered references start from 1, and often close a sentence. Counts and list items do not.
bool cites_in_parentheses(const Document& document) {
  constexpr uint32_t kEnoughMarks = 12;
  uint32_t round = 0;
  uint32_t square = 0;
  uint32_t closing = 0;
  bool starts_from_one = false;
  for (uint32_t index = 0; index < document.sentence_count(); ++index) {
    const std::string_view text = document.text(index);
    for_each_group(text, [&](Span group) {
      const auto numbers = reference_numbers(inside(group).in(text));
      if (!numbers) return;
      if (text[group.begin] == '[') {
        ++square;
        return;
      }
      if (round++ == 0) starts_from_one = numbers->first == 1;
      closing += ends_sentence(text, group);
    });
    if (round + square >= kEnoughMarks) break;
  }
  if (round <= square) return false;
  return starts_from_one ? 4 * closing >= round : 2 * closing >= kEnoughMarks;
}

}  // namespace

AsideFinder::AsideFinder(const Document& document)
    : document_(document), cites_in_parentheses_(cites_in_parentheses(document)) {}

std::vector<Aside> AsideFinder::find(uint32_t sentence) const {
  std::vector<Aside> asides = SentenceScan(document_, sentence, cites_in_parentheses_).run();
  const uint32_t offset = document_.sentence(sentence).span.begin;
  for (Aside& aside : asides) aside.span = {aside.span.begin + offset, aside.span.end + offset};
  return asides;
}

}  // namespace medsum
