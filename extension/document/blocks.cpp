#include "document/blocks.h"

#include <tsl/robin_map.h>

#include <algorithm>
#include <utility>

#include "base/interrupt.h"
#include "base/strings.h"
#include "document/headings.h"
#include "text/abbreviations.h"
#include "text/sentences.h"
#include "text/unicode.h"

namespace medsum {
namespace {

constexpr size_t kLongestHeading = 300;  // Bytes of it that go into a section's path.
constexpr size_t kLongestLabel = 50;
constexpr size_t kDeepestPath = 8;

bool has_word(std::string_view text) {
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    if (character.is_alphanumeric()) return true;
    offset += character.size;
  }
  return false;
}

// The "METHODS" of a sentence that starts "METHODS: We", or nothing.
std::string_view run_in_label(std::string_view sentence) {
  const size_t colon = sentence.substr(0, kLongestLabel).find(':');
  if (colon == std::string_view::npos || !character_at(sentence, colon + 1).is_blank()) return {};
  const std::string_view label = sentence.substr(0, colon);
  if (heading_kind(label) != HeadingKind::Other) return label;
  const bool is_capitals = std::ranges::none_of(label, is_lower);
  return is_capitals && section_role(label) != SectionRole::Unknown ? label : std::string_view();
}

std::string subsection(std::string_view path, std::string_view heading) {
  heading = bare_heading(heading);
  size_t size = std::min(heading.size(), kLongestHeading);
  while (size < heading.size() && is_continuation(heading[size])) ++size;
  const std::string name = collapse_spaces(heading.substr(0, size));
  return path.empty() ? name : concat(path, kSectionSeparator, name);
}

class BodyBuilder {
 public:
  BodyBuilder(Article& article, const Layout& layout, TextPolicy policy)
      : article_(article), layout_(layout), policy_(policy) {
    open_.emplace_back();
    if (policy == TextPolicy::BodyOnly) kept_.text.reserve(layout.text.size());
  }

  void add(const Block& block) {
    if (!block.is_paragraph()) {
      while (open_.size() > 1 && open_.back().level >= block.level) open_.pop_back();
      if (block.kind == BlockKind::Heading) open_section(block);
    } else if (open_.back().use == Use::Prose) {
      add_paragraph(block);
    } else if (open_.back().use == Use::Abbreviations) {
      read_definition_list(layout_.text, block.span, listed_);
    }
  }

  // The text, if it is not the layout's own.
  std::string finish() {
    // The article's own list has the last word on the long form.
    for (const Definition& definition : listed_) {
      abbreviation(definition.short_form.in(layout_.text)).long_form =
          collapse_spaces(definition.long_form.in(layout_.text));
    }
    return std::move(kept_.text);
  }

 private:
  enum class Use : uint8_t { Prose, Abbreviations, LeftOut };
  struct OpenSection {
    uint32_t level = 0;
    Use use = Use::Prose;
    std::string path;
  };

  static Use use_of(HeadingKind kind, const OpenSection& parent) {
    switch (kind) {
      case HeadingKind::Abbreviations:
        return Use::Abbreviations;
      case HeadingKind::Keywords:
      case HeadingKind::References:
      case HeadingKind::BackMatter:
        return Use::LeftOut;
      case HeadingKind::Declaration:
        return parent.path.empty() || section_role(parent.path) >= SectionRole::Discussion
                   ? Use::LeftOut
                   : parent.use;
      default:
        return parent.use;
    }
  }

  void open_section(const Block& block) {
    const std::string_view heading = layout_.text_of(block);
    const OpenSection& parent = open_.back();
    const Use use = use_of(heading_kind(heading), parent);
    if (use == Use::Prose) keep(block);
    open_.push_back({block.level, use,
                     open_.size() > kDeepestPath ? parent.path : subsection(parent.path, heading)});
  }

  // The block's place in the article's text.
  Span keep(const Block& block) {
    if (policy_ == TextPolicy::Verbatim) return block.span;
    kept_.add(block.kind, layout_.text_of(block));
    return kept_.blocks.back().span;
  }

  std::string_view text() const {
    return policy_ == TextPolicy::Verbatim ? layout_.text : kept_.text;
  }

  void add_paragraph(const Block& block) {
    Span paragraph = keep(block);
    paragraph.begin += bullet_size(paragraph.in(text()));
    spans_.clear();
    split_sentences(text(), paragraph, spans_);
    std::string path = open_.back().path;
    bool is_left_out = false;
    const size_t sentences_before = article_.sentences.size();
    for (Span span : spans_) {
      const std::string_view label =
          block.kind == BlockKind::LabelledParagraph ? run_in_label(span.in(text())) : "";
      if (!label.empty()) {
        const Use use = use_of(heading_kind(label), open_.back());
        span.begin += skip_blanks(span.in(text()), label.size() + 1);
        if (use == Use::Abbreviations && policy_ == TextPolicy::Verbatim) {
          read_definition_list(text(), span, listed_);
        }
        is_left_out = use != Use::Prose;
        path = subsection(open_.back().path, label);
      }
      if (is_left_out) continue;
      if (has_word(span.in(text()))) {
        add_sentence(span, path);
      } else if (article_.sentences.size() > sentences_before && label.empty()) {
        Span& previous = article_.sentences.back().span;  // Stray marks stay with it.
        if (span.end - previous.begin <= kMaxSentenceBytes) previous.end = span.end;
      }
    }
    paragraphs_ += article_.sentences.size() > sentences_before;
  }

  void add_sentence(Span span, const std::string& path) {
    const auto number = static_cast<uint32_t>(article_.sentences.size() + 1);
    if (number % 64 == 0) check_interrupt();
    article_.sentences.push_back({span, number, section_index(path), paragraphs_});
    defined_.clear();
    find_definitions(text(), span, defined_);
    for (const Definition& definition : defined_) {
      Abbreviation& entry = abbreviation(definition.short_form.in(text()));
      if (!entry.long_form.empty()) continue;
      entry.long_form = collapse_spaces(definition.long_form.in(text()));
      entry.span = definition.short_form;
    }
  }

  uint32_t section_index(const std::string& path) {
    if (!article_.sections.empty() && article_.sections.back() == path) {
      return article_.sections.size() - 1;
    }
    const auto [entry, is_new] = section_indexes_.try_emplace(path, article_.sections.size());
    if (is_new) article_.sections.push_back(path);
    return entry->second;
  }

  Abbreviation& abbreviation(std::string_view short_form) {
    const auto [entry, is_new] = abbreviation_indexes_.try_emplace(collapse_spaces(short_form),
                                                                   article_.abbreviations.size());
    if (is_new) article_.abbreviations.push_back({entry->first});
    return article_.abbreviations[entry->second];
  }

  Article& article_;
  const Layout& layout_;
  TextPolicy policy_;
  Layout kept_;
  std::vector<OpenSection> open_;  // The document itself, then each open section.
  uint32_t paragraphs_ = 0;
  tsl::robin_map<std::string, uint32_t> section_indexes_;
  tsl::robin_map<std::string, size_t> abbreviation_indexes_;
  std::vector<Definition> listed_;  // In the layout's text.
  std::vector<Definition> defined_;
  std::vector<Span> spans_;
};

}  // namespace

void Layout::add(BlockKind kind, std::string_view content, uint32_t level) {
  if (content.empty()) return;
  if (!text.empty()) text += "\n\n";
  const auto begin = static_cast<uint32_t>(text.size());
  text += content;
  blocks.push_back({kind, {begin, static_cast<uint32_t>(text.size())}, level});
}

std::string Layout::as_abstract() const {
  Layout abstract;
  std::string label;
  for (const Block& block : blocks) {
    if (block.kind == BlockKind::Heading && heading_kind(text_of(block)) != HeadingKind::Abstract) {
      label = concat(bare_heading(text_of(block)), ": ");
    } else if (block.is_paragraph()) {
      abstract.add(block.kind, collapse_spaces(std::exchange(label, {}).append(text_of(block))));
    }
  }
  return std::move(abstract.text);
}

void set_body(Article& article, Layout layout, TextPolicy policy) {
  BodyBuilder builder(article, layout, policy);
  for (size_t index = 0; index < layout.blocks.size(); ++index) {
    if (index % 64 == 63) check_interrupt();
    builder.add(layout.blocks[index]);
  }
  article.text = builder.finish();
  if (policy == TextPolicy::Verbatim) article.text = std::move(layout.text);
}

void use_abstract_as_body(Article& article) {
  Layout layout;
  for (const std::string_view paragraph : split(article.abstract, '\n')) {
    layout.add(BlockKind::LabelledParagraph, paragraph);
  }
  article.has_body = false;
  article.sections.clear();
  article.abbreviations.clear();
  set_body(article, std::move(layout), TextPolicy::Verbatim);
}

}  // namespace medsum
