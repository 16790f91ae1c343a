#include "document/simple_markup.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "document/flatten.h"
#include "text/entities.h"
#include "text/unicode.h"
#include "text/xml.h"

namespace medsum {
namespace {

constexpr size_t kLongestTag = 2000;

struct Tag {
  std::string name;  // In lower case, without its prefix.
  bool has_prefix = false;
  bool is_end = false;
  bool is_empty = false;
  std::vector<std::pair<std::string_view, std::string_view>> attributes;
  size_t size = 0;
};

std::string_view take_name(std::string_view& text) {
  const auto is_name_part = [](char c) { return is_alphanumeric(c) || c == '-' || c == ':'; };
  const std::string_view name(text.begin(), std::ranges::find_if_not(text, is_name_part));
  text.remove_prefix(name.size());
  return name;
}

std::string_view take_value(std::string_view& text) {
  const bool is_quoted = text.starts_with('"') || text.starts_with('\'');
  const size_t end = is_quoted ? text.find(text[0], 1) : text.find_first_of(" >");
  const std::string_view value = is_quoted ? text.substr(1, end - 1) : text.substr(0, end);
  text.remove_prefix(end == std::string_view::npos ? text.size() : end + (is_quoted ? 1 : 0));
  return value;
}

// The tag that `text` starts with.
std::optional<Tag> read_tag(std::string_view text) {
  text = text.substr(0, kLongestTag);
  std::string_view rest = text.substr(1, text.find('<', 1) - 1);
  Tag tag;
  tag.is_end = rest.starts_with('/');
  rest.remove_prefix(tag.is_end ? 1 : 0);
  const std::string_view name = take_name(rest);
  tag.name = to_lower(without_prefix(name));
  tag.has_prefix = name.starts_with("jats:") || name.starts_with("mml:");
  if (tag.name.empty() || !is_letter(name[0])) return std::nullopt;
  for (rest = trim(rest); !rest.starts_with('>') && !rest.starts_with("/>"); rest = trim(rest)) {
    const std::string_view key = take_name(rest);
    if (key.empty() || !rest.starts_with('=')) return std::nullopt;
    rest.remove_prefix(1);
    tag.attributes.emplace_back(key, take_value(rest));
  }
  tag.is_empty = rest.starts_with('/') || tag.name == "br" || tag.name == "hr" || tag.name == "img";
  tag.size = rest.data() - text.data() + (rest.starts_with('/') ? 2 : 1);
  return tag;
}

class MarkupParser {
 public:
  MarkupParser(std::string_view text, ElementTree& tree) : text_(text), tree_(tree) {}

  bool parse() {
    tree_.open("text");
    size_t copied = 0;
    size_t candidates = 0;
    size_t tag = text_.find('<');
    size_t entity = text_.find('&');
    for (size_t at = 0; (at = std::min(tag, entity)) != std::string_view::npos;) {
      if (++candidates % 1024 == 0) check_interrupt();
      tree_.add_text(text_.substr(copied, at - copied));
      const size_t size = text_[at] == '&' ? read_entity(text_.substr(at)) : read_markup(at);
      has_markup_ |= size != 0;
      copied = at + size;
      const size_t next = std::max(at + 1, copied);
      if (tag < next) tag = text_.find('<', next);
      if (entity < next) entity = text_.find('&', next);
    }
    if (has_markup_) tree_.add_text(text_.substr(copied));
    while (tree_.depth() > 0) tree_.close();
    return has_markup_;
  }

 private:
  // Each returns the bytes that it took, or 0 where the character is only text.
  size_t read_entity(std::string_view text) {
    const Entity entity = leading_entity(text).value_or(Entity());
    tree_.add_text(entity.text);
    return entity.size;
  }

  size_t read_markup(size_t at) {
    const std::string_view text = text_.substr(at);
    if (text.starts_with("<!--") || text.starts_with("<?xml")) {
      const std::string_view closer = text[1] == '!' ? "-->" : "?>";
      const size_t end = has_unclosed_comment_ ? std::string_view::npos : text.find(closer);
      has_unclosed_comment_ = end == std::string_view::npos;
      return has_unclosed_comment_ ? 0 : end + closer.size();
    }
    const std::optional<Tag> tag = read_tag(text);
    if (!tag || !is_markup(*tag)) return 0;
    if (tag->is_end || tag->name == "p" || tag->name == "li") close(tag->name);
    if (!tag->is_end) open(*tag);
    return tag->size;
  }

  // Unknown tags are markup inside elements that have their own vocabulary, such as a table.
  bool is_markup(const Tag& tag) const {
    if (tag.has_prefix || element_role(tag.name) != ElementRole::Unknown) return true;
    for (size_t depth = 1; depth < tree_.depth(); ++depth) {
      const ElementRole role = element_role(tree_.open_name(depth));
      if (role == ElementRole::Omitted || role == ElementRole::Formula) return true;
    }
    return false;
  }

  void open(const Tag& tag) {
    if (tree_.depth() > kMaxXmlDepth) {
      throw InputError(concat("the text's tags nest more than ", kMaxXmlDepth, " deep"));
    }
    tree_.open(tag.name);
    for (const auto& [key, value] : tag.attributes) tree_.add_attribute(key, value);
    if (tag.is_empty) tree_.close();
  }

  // Also closes what was left open inside it. An end tag without a start is passed over.
  void close(std::string_view name) {
    for (size_t depth = tree_.depth(); depth-- > 1;) {
      if (tree_.open_name(depth) != name) continue;
      while (tree_.depth() > depth) tree_.close();
      return;
    }
  }

  std::string_view text_;
  ElementTree& tree_;
  bool has_markup_ = false;
  bool has_unclosed_comment_ = false;
};

}  // namespace

bool parse_simple_markup(std::string_view text, ElementTree& tree) {
  return (contains(text, "<") || contains(text, "&")) && MarkupParser(text, tree).parse();
}

std::string without_markup(std::string_view text) {
  ElementTree tree;
  if (!parse_simple_markup(text, tree)) return std::string(text);
  Layout layout;
  flatten_into(layout, tree.root());
  return layout.as_abstract();
}

}  // namespace medsum
