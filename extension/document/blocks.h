// Every reader lays its text out as headings and paragraphs; one step makes an Article of those.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/article.h"

namespace medsum {

enum class BlockKind : uint8_t {
  Heading,     // Ends the open sections of its level or deeper, and starts one.
  SectionEnd,  // Only ends them.
  Paragraph,
  LabelledParagraph,  // May hold run-in headings: "METHODS: We …"
};

struct Block {
  BlockKind kind = BlockKind::Paragraph;
  Span span;
  uint32_t level = 0;  // From 1.

  bool is_paragraph() const { return kind >= BlockKind::Paragraph; }
};

struct Layout {
  std::string text;
  std::vector<Block> blocks;

  // Appends a block and its text, after a blank line. Empty text adds nothing.
  void add(BlockKind kind, std::string_view content, uint32_t level = 0);
  std::string_view text_of(const Block& block) const { return block.span.in(text); }
  // One paragraph for each of its own, with the heading before it as "Heading: ".
  std::string as_abstract() const;
};

enum class TextPolicy : uint8_t {
  Verbatim,  // The article's text is the layout's.
  BodyOnly,  // It omits the sections that are left out of the analysis.
};

// Sets the article's text, sections, sentences and abbreviations. Back matter gives no sentences.
void set_body(Article& article, Layout layout, TextPolicy policy);

// The same for a record that has only `article.abstract`.
void use_abstract_as_body(Article& article);

}  // namespace medsum
