// Markup to text. JATS, PubMed XML and simple HTML share one table of elements.
#pragma once

#include <string>
#include <string_view>

#include "document/blocks.h"
#include "document/element_tree.h"

namespace medsum {

// Appends the headings and paragraphs in `container`, whose own sections are of level `level`.
// Tables, figures, footnotes and reference lists are left out.
void flatten_into(Layout& layout, Element container, uint32_t level = 1);

// All of an element's text on one line, as for a title.
std::string flatten_line(Element element);

// The text of a document that has markup here and there, with its own line breaks kept.
std::string flatten_keeping_lines(Element root);

enum class ElementRole : uint8_t {
  Unknown,  // Read like Inline, but not taken for markup when it turns up in plain text.
  Inline,
  Superscript,
  Subscript,
  CrossReference,
  LineBreak,
  Formula,
  DisplayFormula,
  Alternatives,
  Omitted,  // With all that it holds.
  Label,
  Paragraph,
  Container,
  Section,
  Heading,
  DefinitionItem,
};
ElementRole element_role(std::string_view name);

}  // namespace medsum
