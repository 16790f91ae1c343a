#include "document/text_lines.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <string>

#include "base/interrupt.h"
#include "base/strings.h"
#include "document/headings.h"
#include "document/identifiers.h"
#include "document/markdown.h"
#include "text/sentences.h"
#include "text/unicode.h"

namespace medsum {
namespace {

constexpr size_t kWidestWrap = 160;  // Characters. Longer lines are whole paragraphs.

struct Line {
  std::string_view text;  // Trimmed, and not empty.
  bool follows_blank = false;
  bool is_prose = true;
};

std::vector<Line> read_lines(std::string_view text) {
  const char separator = contains(text, "\n") ? '\n' : '\r';
  std::vector<Line> lines;
  bool follows_blank = true;
  while (!text.empty()) {
    const size_t size = std::min(text.find(separator), text.size());
    const std::string_view line = trim_blanks(text.substr(0, size));
    if (!line.empty()) lines.push_back({line, follows_blank});
    if (lines.size() % 4096 == 4095) check_interrupt();
    follows_blank = line.empty();
    text.remove_prefix(std::min(size + 1, text.size()));
  }
  return lines;
}

// The width in characters that nine lines in ten stay within.
size_t usual_width(const std::vector<Line>& lines) {
  std::vector<size_t> widths;
  widths.reserve(lines.size());
  for (const Line& line : lines) {
    widths.push_back(count_characters(line.text.substr(0, 4 * kWidestWrap)));
  }
  const auto usual = widths.begin() + widths.size() * 9 / 10;
  std::ranges::nth_element(widths, usual);
  return *usual;
}

bool is_rule(std::string_view line) {
  return line.size() >= 3 && line.find_first_not_of("-=_* ") == std::string_view::npos;
}

void mark_tables_and_code(std::vector<Line>& lines) {
  bool in_code = false;
  for (Line& line : lines) {
    const bool is_fence = line.text.starts_with("```") || line.text.starts_with("~~~");
    const bool is_table_row = line.text.starts_with('|') && line.text.ends_with('|');
    if (is_fence) in_code = !in_code;
    if (is_fence || in_code || is_table_row || is_rule(line.text) || line.text.starts_with("[^")) {
      line.is_prose = false;
    }
  }
}

// Page numbers, and running heads: lines that come back, but for their numbers, a page apart.
void mark_page_furniture(std::vector<Line>& lines) {
  constexpr size_t kShortestPage = 20;  // Lines.
  if (lines.size() < kShortestPage) return;
  struct Repeats {
    size_t last = 0;
    uint32_t count = 0;
  };
  const auto pattern = [](std::string_view line) {
    std::string letters(line);
    std::erase_if(letters, [](char c) { return is_digit(c) || c == ' '; });
    return letters;
  };
  const auto may_be_furniture = [](const Line& line) {
    const bool may_be_head = !is_lower(line.text[0]) || !contains(line.text, " ");
    return may_be_head && !line.text.starts_with('#') && !ends_with_stop(line.text);
  };
  tsl::robin_map<std::string, Repeats> seen;
  for (size_t index = 0; index < lines.size(); ++index) {
    if (index % 4096 == 4095) check_interrupt();
    if (!may_be_furniture(lines[index])) continue;
    Repeats& repeats = seen[pattern(lines[index].text)];
    repeats.count += repeats.count == 0 || index - repeats.last >= kShortestPage;
    repeats.last = index;
  }
  for (Line& line : lines) {
    if (!may_be_furniture(line)) continue;
    const std::string letters = pattern(line.text);
    const bool is_page_number =
        letters.empty() ? line.follows_blank : letters == "Page" || letters == "Pageof";
    const bool is_running_head =
        seen[letters].count >= 3 && (count_words(line.text) >= 4 || contains(letters, "/"));
    if (is_page_number || is_running_head) line.is_prose = false;
  }
}

// The 12 of a line that starts "12. " or "[12] "; otherwise 0.
uint32_t item_number(std::string_view line) {
  line.remove_prefix(line.starts_with('[') || line.starts_with('(') ? 1 : 0);
  uint32_t number = 0;
  size_t size = 0;
  for (; size < std::min<size_t>(line.size(), 3) && is_digit(line[size]); ++size) {
    number = number * 10 + (line[size] - '0');
  }
  const bool is_item = size < line.size() && contains(".])", line.substr(size, 1)) &&
                       character_at(line, size + 1).is(CharacterKind::Space);
  return is_item ? number : 0;
}

// "Lancet 2003;361:1149", "Smith J, et al. (2003)"
bool cites_a_work(std::string_view line) {
  const std::string year = year_in(line);
  if (!year.starts_with("19") && !year.starts_with("20")) return false;
  const size_t at = line.find(year);
  const std::string_view before = line.substr(0, at);
  return line.find_first_of(";:", at) != std::string_view::npos || before.ends_with('(') ||
         before.ends_with(". ") || before.ends_with("; ");
}

// A list that closes the text, numbered from 1, whose items cite works.
void mark_unheaded_references(std::vector<Line>& lines) {
  constexpr size_t kMostLinesPerItem = 6;
  size_t items = 0;
  size_t citing = 0;
  size_t next_item = lines.size();
  for (size_t index = lines.size(); index-- > 1 && next_item - index <= kMostLinesPerItem;) {
    citing += cites_a_work(lines[index].text);
    const uint32_t number = item_number(lines[index].text);
    if (number == 0) continue;
    next_item = index;
    ++items;
    if (number != 1) continue;
    if (items >= 2 && citing * 4 >= items * 3) lines.resize(index);
    return;
  }
}

bool starts_in_lower_case(std::string_view text) {
  return character_at(text, 0).is(CharacterKind::Lower);
}

class PassageFinder {
 public:
  PassageFinder(std::string_view text, std::vector<Line> lines)
      : text_(text),
        lines_(std::move(lines)),
        width_(usual_width(lines_)),
        has_capitals_(std::ranges::any_of(text, is_upper)),
        is_wrapped_(looks_wrapped()) {}

  std::vector<Passage> find() {
    mark_tables_and_code(lines_);
    if (is_wrapped_) mark_page_furniture(lines_);
    mark_unheaded_references(lines_);
    for (size_t index = 0; index < lines_.size(); ++index) {
      if (index % 1024 == 1023) check_interrupt();
      if (lines_[index].is_prose) add_line(index);
    }
    return std::move(passages_);
  }

 private:
  // Wrapping leaves many lines that start in the middle of a sentence; a list or a note has none.
  bool looks_wrapped() const {
    const size_t continued = std::ranges::count_if(lines_, [](const Line& line) {
      return !line.follows_blank && starts_in_lower_case(line.text);
    });
    return width_ <= kWidestWrap && continued * 10 > lines_.size();
  }
  // Whether the next line's first word would not have fitted. Letters differ in width, so a full
  // line may have a tenth fewer than usual.
  bool is_full(size_t index) const {
    if (!is_wrapped_) return false;
    const std::string_view next = index + 1 < lines_.size() ? lines_[index + 1].text : "";
    const size_t first_word = count_characters(next.substr(0, next.find(' ')));
    return (count_characters(lines_[index].text) + 1 + first_word) * 10 > width_ * 9;
  }

  void add(std::string_view content, PassageKind kind, uint32_t level = 0) {
    const auto begin = static_cast<uint32_t>(content.data() - text_.data());
    passages_.push_back({{begin, static_cast<uint32_t>(begin + content.size())}, kind, level});
  }

  // Markdown's other way to write a heading: with a line of = or - under it.
  uint32_t underline_level(size_t index) const {
    if (index + 1 == lines_.size() || lines_[index + 1].follows_blank) return 0;
    const std::string_view next = lines_[index + 1].text;
    if (!is_rule(next) || ends_with_stop(lines_[index].text)) return 0;
    return next[0] == '=' ? 1 : 2;
  }

  void add_line(size_t index) {
    const std::string_view line = lines_[index].text;
    if (const uint32_t level = markdown_heading_level(line); level != 0 && level < line.size()) {
      const std::string_view title = line.substr(0, line.find_last_not_of('#') + 1);
      add(trim_blanks(title.substr(level)), PassageKind::Heading, level);
    } else if (const uint32_t underlined = underline_level(index)) {
      add(line, PassageKind::Heading, underlined);
    } else if (continues_passage(index)) {
      passages_.back().span.end = line.data() + line.size() - text_.data();
    } else if (line.starts_with("> ")) {
      add(trim_blanks(line.substr(2)), PassageKind::ListItem);
    } else {
      const size_t bullet = bullet_size(line);
      add(line.substr(bullet), bullet != 0 ? PassageKind::ListItem : PassageKind::Text);
    }
  }

  bool is_known_heading(std::string_view line) const {
    constexpr size_t kLongest = 50;
    return line.size() <= kLongest && !(has_capitals_ && starts_in_lower_case(line)) &&
           !line.ends_with(',') && heading_kind(line) != HeadingKind::Other;
  }

  // Whether the line break before this line is only a wrap.
  bool continues_passage(size_t index) const {
    if (index == 0 || !lines_[index - 1].is_prose) return false;
    if (passages_.back().kind == PassageKind::Heading) return false;
    const std::string_view previous = lines_[index - 1].text;
    const std::string_view line = lines_[index].text;
    const bool is_first_line = passages_.back().span.size() <= previous.size();
    if (is_first_line &&
        (is_known_heading(previous) ||
         (starts_like_sentence(line) && has_heading_shape(previous, kWidestWrap)))) {
      return false;
    }
    const bool is_wrap = is_full(index - 1);
    const bool is_open = !ends_with_stop(previous) && !previous.ends_with(':');
    if (lines_[index].follows_blank) {
      // A page or column ended in the middle of a sentence.
      return is_open && is_wrap && !is_first_line && has_capitals_ && starts_in_lower_case(line);
    }
    if (starts_passage(line, is_open && is_wrap)) return false;
    if (is_wrap) return true;
    if (starts_in_lower_case(line)) return is_open || has_capitals_;
    return is_open && !(is_first_line && has_heading_shape(previous, kWidestWrap)) &&
           !starts_like_sentence(line);
  }

  // A list item or a heading. A wrapped sentence may put a number or "Methods." there by chance.
  bool starts_passage(std::string_view line, bool is_mid_sentence) const {
    if (bullet_size(line) != 0)
      return !is_mid_sentence || passages_.back().kind != PassageKind::Text;
    if (is_known_heading(line)) return !is_mid_sentence || !ends_with_stop(line);
    return item_number(line) != 0 && !is_mid_sentence && !line.starts_with('[');
  }

  std::string_view text_;
  std::vector<Line> lines_;
  size_t width_;
  bool has_capitals_;
  bool is_wrapped_;
  std::vector<Passage> passages_;
};

}  // namespace

std::vector<Passage> find_passages(std::string_view text, size_t begin) {
  std::vector<Line> lines = read_lines(text.substr(begin));
  if (lines.empty()) return {};
  return PassageFinder(text, std::move(lines)).find();
}

}  // namespace medsum
