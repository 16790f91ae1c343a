#include "document/flatten.h"

#include <tsl/robin_map.h>

#include <utility>

#include "base/interrupt.h"
#include "base/strings.h"
#include "document/formulas.h"
#include "document/headings.h"
#include "document/running_text.h"
#include "text/entities.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

using enum ElementRole;

constexpr size_t kLongestFormula = 120;  // Bytes. Longer ones are not readable on one line.
constexpr std::string_view kFormulaMark = "[formula]";

bool is_citation(Element element) {
  if (element.name() != "xref") return false;
  const std::string_view type = element.attribute("ref-type");
  return type == "bibr" || type == "ref" ||
         (type.empty() && element.attribute("rid").starts_with('B'));
}

bool is_footnote_mark(Element element) {
  const std::string_view type = element.attribute("ref-type");
  return element.name() == "xref" && (type == "fn" || type == "table-fn" || type == "author-notes");
}

// A heading written as a short paragraph in bold.
bool is_bold_heading(Element paragraph, Element parent) {
  constexpr uint32_t kMostWords = 8;
  if (paragraph.name() != "p" || parent.name() == "list-item") return false;
  for (const Element child : paragraph) {
    const bool is_bold = child.name() == "bold" || child.name() == "b" || child.name() == "strong";
    if (!is_bold && (!child.is_text() || !trim_blanks(child.text()).empty())) return false;
  }
  return has_heading_shape(paragraph.all_text(), kMostWords);
}

// Publishers sometimes escape a character twice, which leaves "p &lt; 0.05" in the parsed text.
std::string unescaped_again(std::string_view text) {
  std::string plain;
  for (size_t at = 0; (at = text.find('&')) != std::string_view::npos;) {
    const Entity entity = leading_entity(text.substr(at)).value_or(Entity{"&", 1});
    plain.append(text.substr(0, at)).append(entity.text);
    text.remove_prefix(at + entity.size);
  }
  return plain.append(text);
}

std::string formula_text(Element formula) {
  const auto find = [&](std::string_view name) {
    return formula.name() == name ? formula : formula.descendant(name);
  };
  if (const Element math = find("math")) return collapse_spaces(mathml_text(math));
  if (const Element tex = find("tex-math")) return tex_text(tex.all_text());
  return flatten_line(formula);
}

// Recursion follows the elements, whose depth the parsers limit.
class Flattener {
 public:
  enum class Mode : uint8_t { Blocks, OneLine, KeepLines };

  Flattener(Layout& layout, Mode mode, uint32_t level)
      : layout_(layout), mode_(mode), level_(level) {}

  void run(Element root) {
    add_children(root);
    layout_.add(BlockKind::Paragraph, text_.take());
  }

 private:
  void add_children(Element parent) {
    for (const Element child : parent) {
      if (!child.is_text()) {
        add_element(child, parent);
      } else if (mode_ == Mode::KeepLines && paragraph_depth_ == 0) {
        text_.add_verbatim(child.text());
      } else if (contains(child.text(), "&")) {
        text_.add(unescaped_again(child.text()));
      } else {
        text_.add(child.text());
      }
    }
  }

  void add_element(Element element, Element parent) {
    if (++elements_ % 1024 == 0) check_interrupt();
    switch (element_role(element.name())) {
      case Unknown:
      case Inline:
        return add_children(element);
      case Superscript:
      case Subscript:
      case CrossReference:
        return add_mark(element);
      case LineBreak:
        return mode_ == Mode::KeepLines ? text_.add_verbatim("\n") : text_.add(" ");
      case Formula:
      case Alternatives:
        return add_formula(element);
      case DisplayFormula:
        return add_display_formula(element);
      case Omitted:
      case Label:
        return;
      case Paragraph:
        return mode_ == Mode::Blocks && is_bold_heading(element, parent)
                   ? add_heading(element, parent)
                   : add_block(element);
      case Container:
        return add_block(element);
      case Section:
        return add_section(element);
      case Heading:
        return add_heading(element, parent);
      case DefinitionItem:
        end_paragraph();
        text_.add(
            concat(flatten_line(element.child("term")), ": ", flatten_line(element.child("def"))));
        return end_paragraph();
    }
  }

  void end_paragraph() {
    if (mode_ == Mode::OneLine) return text_.add(" ");
    layout_.add(BlockKind::Paragraph, text_.take());
  }

  void add_block(Element element) {
    const auto is_paragraph = static_cast<uint32_t>(element_role(element.name()) == Paragraph);
    end_paragraph();
    paragraph_depth_ += is_paragraph;
    add_children(element);
    paragraph_depth_ -= is_paragraph;
    end_paragraph();
  }

  void add_section(Element section) {
    static const WordSet kOmittedTypes(
        "supplementary-material display-objects COI-statement conflict author-contributions");
    if (kOmittedTypes.contains(section.attribute("sec-type"))) return;
    const std::string title =
        section.name() == "glossary" ? "Abbreviations" : flatten_line(section.child("title"));
    if (title.empty() || mode_ == Mode::OneLine) return add_block(section);
    end_paragraph();
    layout_.add(BlockKind::Heading, title, level_++);
    add_block(section);
    layout_.blocks.push_back({BlockKind::SectionEnd, {}, --level_});
  }

  void add_heading(Element heading, Element parent) {
    if (element_role(parent.name()) == Section && heading.name() == "title") return;
    if (mode_ == Mode::OneLine) return add_block(heading);
    end_paragraph();
    const bool is_html = heading.name().starts_with('h');
    layout_.add(BlockKind::Heading, flatten_line(heading),
                level_ + (is_html ? heading.name()[1] - '1' : 0));
  }

  // A space at the end of a mark belongs to the text around it.
  void add_mark(Element mark) {
    if (mark.name() == "xref") {
      add_reference(mark);
    } else if (mark.name() == "sup") {
      add_superscript(mark);
    } else {
      text_.add_subscript(flatten_line(mark));
    }
    if (mark.ends_with_space()) text_.add(" ");
  }

  void add_superscript(Element superscript) {
    const Element link = superscript.descendant("xref");
    if (is_footnote_mark(link)) return;
    if (is_citation(link)) return text_.add_citation(superscript.all_text(), true);
    text_.add_superscript(flatten_line(superscript));
  }

  void add_reference(Element link) {
    if (is_citation(link)) {
      text_.add_citation(link.all_text(), static_cast<bool>(link.descendant("sup")));
    } else if (!is_footnote_mark(link) || link.all_text().size() > 3) {
      add_children(link);
    }
  }

  void add_formula(Element formula) {
    const std::string text = formula_text(formula);
    if (text.empty() && formula.name() == "alternatives") return;
    text_.add(text.empty() || text.size() > kLongestFormula ? kFormulaMark : text);
  }

  // One that stands between paragraphs is not prose.
  void add_display_formula(Element formula) {
    if (text_.empty()) return;
    text_.add(" ");
    add_formula(formula);
    text_.add(" ");
  }

  Layout& layout_;
  Mode mode_;
  uint32_t level_;
  uint32_t paragraph_depth_ = 0;
  size_t elements_ = 0;
  RunningText text_;
};

}  // namespace

ElementRole element_role(std::string_view name) {
  static const auto kRoles = [] {
    const std::pair<ElementRole, std::string_view> groups[] = {
        {Inline,
         "i b u a em strong span small font italic bold underline sc monospace named-content "
         "styled-content ext-link uri email abbrev abbr code tt mark scp"},
        {Superscript, "sup"},
        {Subscript, "sub inf"},
        {CrossReference, "xref"},
        {LineBreak, "break br hr"},
        {Formula, "inline-formula math tex-math"},
        {DisplayFormula, "disp-formula disp-formula-group DispFormula"},
        {Alternatives, "alternatives"},
        {Omitted,
         "table-wrap table-wrap-group table array fig fig-group figure graphic inline-graphic img "
         "media supplementary-material chem-struct-wrap ref-list fn fn-group ack object-id "
         "alt-text long-desc permissions sec-meta kwd-group sig-block preformat pre script style "
         "attrib index-term def-head term-head"},
        {Label, "label"},
        {Paragraph, "p li verse-line"},
        {Container, "body abstract div section blockquote ul ol list-item disp-quote caption"},
        {Section, "sec list def-list boxed-text glossary notes statement"},
        {Heading, "title h1 h2 h3 h4 h5 h6"},
        {DefinitionItem, "def-item"},
    };
    tsl::robin_map<std::string_view, ElementRole> roles;
    for (const auto& [role, names] : groups) {
      for (const std::string_view member : split(names, ' ')) roles.emplace(member, role);
    }
    return roles;
  }();
  const auto entry = kRoles.find(name);
  return entry != kRoles.end() ? entry->second : Unknown;
}

void flatten_into(Layout& layout, Element container, uint32_t level) {
  Flattener(layout, Flattener::Mode::Blocks, level).run(container);
}

std::string flatten_line(Element element) {
  Layout layout;
  Flattener(layout, Flattener::Mode::OneLine, 1).run(element);
  return std::move(layout.text);
}

std::string flatten_keeping_lines(Element root) {
  Layout layout;
  Flattener(layout, Flattener::Mode::KeepLines, 1).run(root);
  return std::move(layout.text);
}

}  // namespace medsum
