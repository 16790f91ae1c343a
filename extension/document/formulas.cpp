#include "document/formulas.h"

#include <algorithm>
#include <vector>

#include "base/strings.h"
#include "text/entities.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

// In brackets, unless it is one name or one number.
std::string operand(const std::string& text) {
  for (size_t offset = 0; offset < text.size();) {
    const Character character = character_at(text, offset);
    const bool is_sign = offset == 0 && character.ascii() == '-';
    if (!character.is_in_word() && character.code != '.' && !is_sign &&
        text.size() > character.size) {
      return concat('(', text, ')');
    }
    offset += character.size;
  }
  return text;
}

std::string raised(const std::string& text) {
  const bool is_mark = count_characters(text) <= 1 && !character_at(text, 0).is_alphanumeric();
  return is_mark ? text : concat('^', operand(text));
}

std::string lowered(const std::string& text) {
  return text.empty() ? text : concat('_', operand(text));
}

// Side by side, but two numbers stay apart.
std::string row(const std::vector<std::string>& parts) {
  std::string text;
  for (const std::string& part : parts) {
    if (!text.empty() && !part.empty() && is_digit(text.back()) && is_digit(part[0])) text += ' ';
    text += part;
  }
  return text;
}

std::string fenced(Element fence, const std::vector<std::string>& parts) {
  const std::string_view open = fence.attribute("open");
  const std::string_view close = fence.attribute("close");
  const bool is_default = open.empty() && close.empty();
  return concat(is_default ? "(" : open, join(parts, ","), is_default ? ")" : close);
}

std::string tex_command(std::string_view name) {
  static const WordSet kNames("log ln exp sin cos tan min max lim det");
  static const WordSet kAccents("bar hat tilde dot vec");
  if (kNames.contains(name)) return std::string(name);
  if (name == "sqrt") return "√";
  if (name == "cdot") return "·";
  if (name == "circ") return "°";
  if (name == "infty") return "∞";
  // TeX's names for symbols are mostly XML's too. The rest choose fonts and spacing.
  return kAccents.contains(name) ? std::string() : entity_text(name);
}

}  // namespace

std::string mathml_text(Element math) {
  const std::string_view name = math.name();
  if (name == "mi" || name == "mn" || name == "mo") return math.all_text();
  if (name == "mtext") return concat(' ', math.all_text(), ' ');
  if (name == "mspace") return " ";
  if (name.starts_with("annotation") || name == "mphantom") return {};

  std::vector<std::string> parts;
  for (const Element child : math) {
    if (!child.is_text()) parts.push_back(mathml_text(child));
  }
  if (name == "mfenced") return fenced(math, parts);
  if (name == "msqrt") return concat("√", operand(row(parts)));
  if (name == "mtable") return join(parts, "; ");
  if (name == "mtr") return join(parts, " ");
  if (parts.size() < 2 || name == "mrow" || name == "math") return row(parts);

  const auto part = [&](size_t index) { return collapse_spaces(parts[index]); };
  if (name == "mfrac") return concat(operand(part(0)), '/', operand(part(1)));
  if (name == "mroot") return concat(operand(part(0)), "^(1/", part(1), ')');
  if (name == "msup" || name == "mover") return part(0) + raised(part(1));
  if (name == "msub" || name == "munder") return part(0) + lowered(part(1));
  if ((name == "msubsup" || name == "munderover") && parts.size() == 3) {
    return concat(part(0), lowered(part(1)), raised(part(2)));
  }
  return row(parts);
}

std::string tex_text(std::string_view tex) {
  constexpr std::string_view kBegin = "\\begin{document}";
  if (const size_t at = tex.find(kBegin); at != std::string_view::npos) {
    tex.remove_prefix(at + kBegin.size());
  }
  tex = tex.substr(0, tex.find("\\end{document}"));

  std::string text;
  std::vector<std::string_view> closers;  // What each open brace's end stands for.
  std::string_view next_closer;
  for (size_t offset = 0; offset < tex.size(); ++offset) {
    const char c = tex[offset];
    if (c == '\\') {
      const std::string_view rest = tex.substr(offset + 1);
      const std::string_view name(rest.begin(), std::ranges::find_if_not(rest, is_letter));
      offset += name.size();
      if (name.ends_with("frac")) next_closer = ")/";
      text += tex_command(name);
    } else if (c == '{') {
      const bool is_operand = text.ends_with('^') || text.ends_with('/') || text.ends_with("√");
      closers.push_back(next_closer.empty() && is_operand ? ")" : next_closer);
      if (!closers.back().empty()) text += '(';
      next_closer = {};
    } else if (c == '}' && !closers.empty()) {
      text += closers.back();
      closers.pop_back();
    } else if (c != '$' && c != '&') {
      text += c;
    }
  }
  return collapse_spaces(text);
}

}  // namespace medsum
