#include "document/running_text.h"

#include <algorithm>
#include <utility>

#include "base/strings.h"
#include "text/citations.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

bool has_only(std::string_view text, std::string_view allowed) {
  return text.find_first_not_of(allowed) == std::string_view::npos;
}

bool is_reference_list(std::string_view text) {
  std::string numbers = fold(text);
  // Some journals star the references that they recommend: "11••".
  std::erase_if(numbers, [](char c) { return contains("[]()*•", {&c, 1}); });
  const size_t first = std::min(numbers.find_first_not_of(" ,-"), numbers.size());
  const size_t size = reference_numbers_at(numbers, first);
  return size > 0 && has_only(std::string_view(numbers).substr(first + size), " ,-");
}

// Whether `gap`, between two citations, leaves them in one mark: ", " or "]–[".
bool joins_citations(std::string_view gap) {
  if (gap.size() > 12) return false;
  std::string marks = fold(gap);
  std::erase_if(marks, [](char c) { return contains(" ,;-", {&c, 1}); });
  return marks.empty() || marks == "][" || marks == ")(";
}

// Rewrites a paragraph's citations, one run of them at a time.
class MarkWriter {
 public:
  explicit MarkWriter(std::string_view text) : text_(text) { written_.reserve(text.size() + 32); }

  void rewrite(Span run, const std::string& numbers) {
    written_ += text_.substr(copied_, run.begin - copied_);
    copied_ = run.end;
    trim_end();
    const size_t next = skip_blanks(text_, run.end);
    const char after = next < text_.size() ? text_[next] : ' ';
    if ((written_.ends_with('[') && after == ']') || (written_.ends_with('(') && after == ')')) {
      written_.pop_back();
      trim_end();
      copied_ = next + 1;
    }
    const bool is_bracketed = is_in_brackets();  // "[see 12]"
    const char before = written_.empty() ? '\n' : written_.back();
    if (before != '(' && before != '[' && before != '\n') written_ += ' ';
    written_ += is_bracketed ? numbers : concat('[', numbers, ']');
    if (character_at(text_, copied_).is_alphanumeric()) written_ += ' ';
  }

  std::string finish() { return std::move(written_.append(text_.substr(copied_))); }

 private:
  void trim_end() {
    for (Character last = character_before(written_, written_.size());
         last.size != 0 && last.is_blank() && last.code != '\n';
         last = character_before(written_, written_.size())) {
      written_.erase(written_.size() - last.size);
    }
  }

  bool is_in_brackets() const {
    constexpr size_t kReach = 40;
    const std::string_view recent =
        std::string_view(written_).substr(written_.size() - std::min(written_.size(), kReach));
    const size_t bracket = recent.find_last_of("[]");
    return bracket != std::string_view::npos && recent[bracket] == '[';
  }

  std::string_view text_;
  std::string written_;
  size_t copied_ = 0;
};

// Appends the numbers of "[4 – 6]" as "4-6". `separator` is what the next number follows.
void append_numbers(std::string& numbers, std::string_view text, char& separator) {
  for (const char c : fold(text)) {
    if (is_digit(c)) {
      if (separator != 0 && !numbers.empty()) numbers += separator;
      numbers += c;
      separator = 0;
    } else if (separator != '-') {
      separator = c == '-' ? '-' : ',';
    }
  }
  if (separator == 0) separator = ',';
}

std::string with_marks(std::string_view text, const std::vector<Span>& citations) {
  MarkWriter writer(text);
  for (size_t index = 0; index < citations.size();) {
    Span run{citations[index].begin, citations[index].begin};
    std::string numbers;
    char separator = 0;
    for (; index < citations.size(); ++index) {
      if (!joins_citations(Span{run.end, citations[index].begin}.in(text))) break;
      append_numbers(numbers, Span{run.end, citations[index].end}.in(text), separator);
      run.end = citations[index].end;
    }
    writer.rewrite(run, numbers);
  }
  return writer.finish();
}

// The letters or digits that end `text`, at most eight.
std::string_view last_run(std::string_view text, bool (*belongs)(char)) {
  size_t size = 0;
  while (size < std::min<size_t>(text.size(), 8) && belongs(text[text.size() - size - 1])) ++size;
  return text.substr(text.size() - size);
}

}  // namespace

void RunningText::add(std::string_view text) {
  if (text.empty()) return;
  const bool follows_number =
      script_end_ == text_.size() && !text_.empty() && is_digit(text_.back());
  const bool is_word = text.size() > 1 && is_lower(text[0]) && is_lower(text[1]);
  if (follows_number && (is_digit(text[0]) || (is_word && superscript_end_ == script_end_)))
    text_ += ' ';
  size_t size = text_.size();
  bool after_space = size == 0 || is_space(text_.back());
  text_.resize(size + text.size());
  char* const out = text_.data();
  for (const char c : text) {
    const bool is_blank = static_cast<unsigned char>(c) <= ' ';
    out[size] = is_blank ? ' ' : c;
    size += static_cast<size_t>(!is_blank || !after_space);
    after_space = is_blank;
  }
  text_.resize(size);
}

// After "× 10" or "kg/m", even a number that the publisher linked to a reference is a power.
bool RunningText::expects_exponent() const {
  const std::string_view text = text_;
  if (text.ends_with("/m") || text.ends_with("/cm") || text.ends_with("/mm")) return true;
  if (!text.ends_with("10")) return false;
  const std::string_view before = trim_blanks(text.substr(0, text.size() - 2));
  return before.ends_with("×") || before.ends_with(" x") || before.ends_with('*');
}

bool RunningText::is_unlinked_citation(std::string_view raised) const {
  if (text_.empty() || !is_reference_list(raised) ||
      !contains("123456789[(", raised.substr(0, 1))) {
    return false;
  }
  if (raised.starts_with('[') || contains(".,;:", {&text_.back(), 1})) return true;
  if (!is_digit(raised.back())) return false;
  static const WordSet kBases(
      "inch inches meter meters metre metres mile miles height chi beta tau");
  const std::string_view word = last_run(text_, is_lower);
  const std::string_view number = last_run(text_, is_digit);
  const bool is_year = number.size() == 4 && (number.starts_with("19") || number.starts_with("20"));
  const bool may_be_power = raised == "2" || raised == "3";
  return is_year || (word.size() >= (may_be_power ? 5 : 4) && !kBases.contains(word));
}

void RunningText::add_script(std::string_view text) {
  text_ += text;
  script_end_ = text_.size();
}

void RunningText::add_superscript(std::string_view text) {
  if (text.empty()) return;
  const bool continues_citation = !citations_.empty() && text_.size() - citations_.back().end <= 3;
  const std::string folded = fold(text);
  if (continues_citation && has_only(folded, ",- ")) return add(text);
  if (is_unlinked_citation(text) || (continues_citation && is_reference_list(text))) {
    return add_citation(text, false);
  }
  const bool is_power = has_only(folded, "-.0123456789") && is_digit(folded.back());
  if (is_power && (text_.ends_with(" 10 ") || text_.ends_with("×10 "))) text_.pop_back();

  const Character base = character_before(text_, text_.size());
  const bool after_digit = base.is(CharacterKind::Digit);
  static const WordSet kOrdinals("st nd rd th");
  const bool is_charge = !after_digit && has_only(folded, "+-0123456789") && !is_power;
  const bool is_sign = std::ranges::none_of(folded, is_alphanumeric) && folded != "-";
  if (after_digit && text == "o") {
    add_script("°");
  } else if ((superscript_end_ == text_.size() && !text_.empty()) ||
             !(base.is_in_word() || base.code == ')' || base.code == ']') ||
             kOrdinals.contains(folded) || folded == "tm" || is_charge || is_sign) {
    add_script(text);
  } else if (after_digit && folded.find_first_of("+-/* ", 1) != std::string::npos &&
             !text.starts_with('(') && !has_only(folded, "+-/")) {
    add_script(concat("^(", text, ')'));
  } else {
    add_script(concat('^', text));
  }
  superscript_end_ = text_.size();
}

void RunningText::add_subscript(std::string_view text) {
  if (text.empty()) return;
  if (!text_.empty() && is_digit(text_.back()) && is_digit(text[0])) text_ += '_';
  add_script(text);
}

void RunningText::add_citation(std::string_view text, bool is_raised) {
  if (is_raised && expects_exponent() && has_only(text, "0123456789")) {
    return add_script(concat('^', text));
  }
  if (!is_reference_list(text)) return add(is_raised ? concat(" [", text, ']') : text);
  const auto begin = static_cast<uint32_t>(text_.size());
  text_ += text;
  citations_.push_back({begin, static_cast<uint32_t>(text_.size())});
}

std::string RunningText::take() {
  std::string text(trim_blanks(citations_.empty() ? text_ : with_marks(text_, citations_)));
  text_.clear();
  citations_.clear();
  script_end_ = superscript_end_ = 0;
  return text;
}

}  // namespace medsum
