#include "document/plain_text.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/interrupt.h"
#include "base/strings.h"
#include "document/blocks.h"
#include "document/flatten.h"
#include "document/headings.h"
#include "document/markdown.h"
#include "document/simple_markup.h"
#include "document/text_lines.h"
#include "text/sentences.h"
#include "text/unicode.h"

namespace medsum {
namespace {

constexpr uint32_t kMostHeadingWords = 25;
constexpr uint32_t kMostTitleWords = 45;
constexpr uint32_t kMostAbstractWords = 800;
constexpr size_t kMostFrontBlocks = 40;
constexpr uint32_t kUnmarkedLevel = 7;  // Below all of Markdown's.

// "Figure 2. Survival" and "Table 1: Baseline", but not "Table 1 shows".
bool is_caption(std::string_view text) {
  for (const std::string_view word : {"Figure", "FIGURE", "Fig.", "FIG.", "Table", "TABLE"}) {
    if (!text.starts_with(word)) continue;
    const size_t number = skip_blanks(text, word.size());
    const size_t end = text.find_first_not_of("S0123456789", number);
    if (end == number || end == std::string_view::npos || !is_digit(text[end - 1])) return false;
    const size_t mark = skip_blanks(text, end);
    const size_t title = contains(".:|", text.substr(mark, 1)) ? skip_blanks(text, mark + 1) : mark;
    return character_at(text, title).is(CharacterKind::Upper);
  }
  return false;
}

// Decides which passages are headings, and of which level.
class HeadingFinder {
 public:
  HeadingFinder(std::string_view text, std::span<const Passage> passages)
      : text_(text), passages_(passages) {
    kinds_.reserve(passages.size());
    for (const Passage& passage : passages) {
      if (kinds_.size() % 256 == 255) check_interrupt();
      kinds_.push_back(heading_kind(passage.span.in(text)));
    }
    has_sections_ = std::ranges::count(kinds_, HeadingKind::Main) > 1;
  }

  std::vector<Block> blocks() const {
    const bool has_markdown_sections =
        std::ranges::count(passages_, PassageKind::Heading, &Passage::kind) > 1;
    std::vector<Block> blocks;
    for (size_t index = 0; index < passages_.size(); ++index) {
      if (index % 256 == 255) check_interrupt();
      const Passage& passage = passages_[index];
      if (passages_.size() > 1 && is_caption(text_of(index))) continue;
      const uint32_t level = passage.kind == PassageKind::Heading
                                 ? passage.level
                                 : unmarked_level(index, has_markdown_sections);
      blocks.push_back(
          {level != 0 ? BlockKind::Heading : BlockKind::LabelledParagraph, passage.span, level});
    }
    return blocks;
  }

 private:
  std::string_view text_of(size_t index) const { return passages_[index].span.in(text_); }

  // 0 for prose.
  uint32_t unmarked_level(size_t index, bool has_markdown_sections) const {
    if (passages_[index].kind != PassageKind::Text || passages_.size() == 1) return 0;
    const std::string_view text = text_of(index);
    const HeadingKind kind = kinds_[index];
    if (kind == HeadingKind::Other &&
        ((has_markdown_sections && index > 0) || !is_heading(index))) {
      return 0;
    }
    if (has_markdown_sections) return kUnmarkedLevel;
    if (kind == HeadingKind::References) return 1;
    if (const uint32_t depth = heading_number(text).depth) return depth;
    return kind == HeadingKind::Main || kind == HeadingKind::Abstract ? 1 : kUnmarkedLevel;
  }

  bool is_candidate(size_t index) const {
    const std::string_view text = text_of(index);
    if (passages_[index].kind != PassageKind::Text || text.ends_with(':')) return false;
    if (!has_heading_shape(text, index == 0 ? kMostTitleWords : kMostHeadingWords)) return false;
    const std::string_view words = bare_heading(text);
    // In a note, "Dose: 5 mg" and "Is it safe?" are content.
    const bool is_punctuated =
        text.ends_with('?') || contains(words, ": ") || contains(words, ". ");
    if (is_punctuated && index > 0 && !has_sections_) return false;
    return std::ranges::any_of(words.substr(0, words.find(' ')), is_upper) ||
           (index == 0 && std::ranges::any_of(words, is_letter));
  }

  // A heading leads to prose, at most by way of two more headings; a longer run is a list.
  bool is_heading(size_t index) const {
    if (!is_candidate(index)) return false;
    if (index > 0 && text_of(index - 1).ends_with(':')) return false;
    if (index > 1 && is_plain_candidate(index - 1) && is_plain_candidate(index - 2)) return false;
    for (size_t next = index + 1; next < std::min(index + 3, passages_.size()); ++next) {
      const std::string_view text = text_of(next);
      if (passages_[next].kind == PassageKind::Heading || kinds_[next] != HeadingKind::Other) {
        return true;
      }
      if (!is_candidate(next)) {
        return (has_sections_ || text.size() > text_of(index).size()) &&
               (contains(text, ".") || text.ends_with(':'));
      }
    }
    return false;
  }

  bool is_plain_candidate(size_t index) const {
    return is_candidate(index) && kinds_[index] == HeadingKind::Other;
  }

  std::string_view text_;
  std::span<const Passage> passages_;
  std::vector<HeadingKind> kinds_;
  bool has_sections_ = false;
};

// Takes what comes before the body out of a layout and into an article's fields.
class FrontMatter {
 public:
  FrontMatter(Article& article, Layout& layout)
      : article_(article), layout_(layout), blocks_(layout.blocks) {}

  void extract() {
    take_title();
    read_keywords();
    take_abstract();
  }

 private:
  // That of a heading, or of the label that opens a paragraph.
  HeadingKind kind_of(const Block& block) const {
    const std::string_view text = layout_.text_of(block);
    return heading_kind(block.is_paragraph() ? text.substr(0, text.find(':')) : text);
  }

  // The first heading, unless it names a section or has peers.
  void take_title() {
    if (blocks_.empty() || blocks_[0].kind != BlockKind::Heading) return;
    const std::string_view text = layout_.text_of(blocks_[0]);
    if (heading_kind(text) != HeadingKind::Other || heading_number(text).depth != 0) return;
    if (blocks_[0].level > 1 && blocks_[0].level < kUnmarkedLevel &&
        std::ranges::count(blocks_, blocks_[0].level, &Block::level) > 1) {
      return;
    }
    article_.title = collapse_spaces(text);
    blocks_.erase(blocks_.begin());
  }

  void read_keywords() {
    for (size_t index = 0; index < std::min(blocks_.size(), kMostFrontBlocks); ++index) {
      if (kind_of(blocks_[index]) != HeadingKind::Keywords) continue;
      if (!blocks_[index].is_paragraph() && ++index == blocks_.size()) return;
      std::string_view list = layout_.text_of(blocks_[index]);
      list.remove_prefix(list.find(':') + 1);
      if (list.ends_with('.')) list.remove_suffix(1);
      for (const std::string_view keyword : split(list, contains(list, ";") ? ';' : ',')) {
        if (!trim_blanks(keyword).empty()) article_.keywords.push_back(collapse_spaces(keyword));
      }
      return;
    }
  }

  // An abstract with headings of its own runs until their order starts again.
  size_t abstract_end(size_t begin) const {
    const bool is_structured = begin + 1 < blocks_.size() && !blocks_[begin].is_paragraph() &&
                               blocks_[begin + 1].kind == BlockKind::Heading;
    SectionRole reached = SectionRole::Unknown;
    for (size_t index = begin + 1; index < blocks_.size(); ++index) {
      if (kind_of(blocks_[index]) == HeadingKind::Keywords) return index;
      if (blocks_[index].kind != BlockKind::Heading) continue;
      const SectionRole role = section_role(layout_.text_of(blocks_[index]));
      const bool starts_again = role == SectionRole::Background && reached > role;
      if (!is_structured || starts_again || reached == SectionRole::Conclusions) return index;
      reached = std::max(reached, role);
    }
    return blocks_.size();
  }

  bool has_body_from(size_t begin) const {
    bool in_back_matter = false;
    for (const Block& block : std::span(blocks_).subspan(begin)) {
      const bool is_back_matter = kind_of(block) >= HeadingKind::Keywords;
      if (kind_of(block) == HeadingKind::References) break;
      if (block.kind == BlockKind::Heading) in_back_matter = is_back_matter;
      if (block.is_paragraph() && !in_back_matter && !is_back_matter) return true;
    }
    return false;
  }

  void take_abstract() {
    const auto front = std::span(blocks_).first(std::min(blocks_.size(), kMostFrontBlocks));
    const auto heading = std::ranges::find_if(
        front, [&](const Block& block) { return kind_of(block) == HeadingKind::Abstract; });
    if (heading == front.end()) return;
    const size_t begin = heading - front.begin();
    // What precedes it is authors and addresses, unless that is long or has sections.
    const auto is_section = [&](const Block& block) { return kind_of(block) == HeadingKind::Main; };
    if (std::any_of(front.begin(), heading, is_section) ||
        count_words(std::string_view(layout_.text).substr(0, heading->span.begin)) >
            kMostAbstractWords) {
      return;
    }
    size_t end = abstract_end(begin);
    Layout abstract;
    for (size_t index = begin; index < end; ++index) {
      std::string_view text = layout_.text_of(blocks_[index]);
      if (index == begin && blocks_[index].is_paragraph()) text.remove_prefix(text.find(':') + 1);
      abstract.add(blocks_[index].kind, text);
    }
    if (count_words(abstract.text) <= kMostAbstractWords && has_body_from(end)) {
      article_.abstract = abstract.as_abstract();
    } else {
      end = begin + (blocks_[begin].is_paragraph() ? 0 : 1);
    }
    blocks_.erase(blocks_.begin(), blocks_.begin() + end);
  }

  Article& article_;
  Layout& layout_;
  std::vector<Block>& blocks_;
};

// Reads the title from Markdown's YAML header, and returns where the text after that begins.
size_t read_yaml_header(std::string_view text, Article& article) {
  const size_t begin = skip_blanks(text, 0);
  if (!text.substr(begin).starts_with("---")) return 0;
  const std::string_view header = text.substr(begin, 4096);
  const size_t end = header.find("\n---");
  if (end == std::string_view::npos || !contains(header.substr(0, end), ":")) return 0;
  for (const std::string_view line : split(header.substr(0, end), '\n')) {
    if (!line.starts_with("title:")) continue;
    std::string_view title = trim(line.substr(line.find(':') + 1));
    if (title.size() > 1 && contains("\"'", title.substr(0, 1))) {
      title = title.substr(1, title.size() - 2);
    }
    article.title = collapse_spaces(title);
  }
  return begin + end + 1;
}

// Whether tags, and not line breaks, mark all the paragraphs.
bool has_only_blocks(Element root) {
  for (const Element child : root) {
    const bool is_block = element_role(child.name()) >= ElementRole::Omitted;
    if (child.is_text() ? !trim_blanks(child.text()).empty() : !is_block) return false;
  }
  return true;
}

}  // namespace

Article plain_text_article(std::string_view text) {
  Article article;
  Layout layout;
  ElementTree markup;
  const bool has_markup = parse_simple_markup(text, markup);
  if (has_markup && has_only_blocks(markup.root())) {
    flatten_into(layout, markup.root());
    for (Block& block : layout.blocks) {
      if (block.is_paragraph()) block.kind = BlockKind::LabelledParagraph;
    }
  } else {
    layout.text = has_markup ? without_inline_markdown(flatten_keeping_lines(markup.root()))
                             : without_inline_markdown(text);
    const size_t begin = read_yaml_header(layout.text, article);
    layout.blocks = HeadingFinder(layout.text, find_passages(layout.text, begin)).blocks();
  }
  FrontMatter(article, layout).extract();
  set_body(article, std::move(layout), TextPolicy::Verbatim);
  return article;
}

}  // namespace medsum
