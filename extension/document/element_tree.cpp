#include "document/element_tree.h"

#include "text/unicode.h"

namespace medsum {

Span ElementTree::store(std::string_view text) {
  const auto begin = static_cast<uint32_t>(strings_.size());
  strings_ += text;
  return {begin, static_cast<uint32_t>(strings_.size())};
}

void ElementTree::open(std::string_view name) {
  open_.push_back(nodes_.size());
  const Span stored = store(without_prefix(name).empty() ? name : without_prefix(name));
  nodes_.push_back({stored, stored.end});
  ends_with_text_ = false;
}

void ElementTree::add_attribute(std::string_view name, std::string_view value) {
  strings_.append(name) += '\0';
  strings_.append(value) += '\0';
  nodes_.back().attributes_end = strings_.size();
}

void ElementTree::add_text(std::string_view text) {
  const Span stored = store(text);
  if (ends_with_text_) {
    nodes_.back().text.end = stored.end;
  } else {
    nodes_.push_back({stored, 0, static_cast<uint32_t>(nodes_.size() + 1)});
  }
  ends_with_text_ = true;
}

void ElementTree::close() {
  nodes_[open_.back()].end = nodes_.size();
  open_.pop_back();
  ends_with_text_ = false;
}

void ElementTree::clear() {
  nodes_.clear();
  strings_.clear();
  open_.clear();
  ends_with_text_ = false;
}

Element ElementTree::root() const { return {this, 0}; }

std::string_view Element::attribute(std::string_view name) const {
  if (tree_ == nullptr || is_text()) return {};
  std::string_view pairs = Span{node().text.end, node().attributes_end}.in(tree_->strings_);
  while (!pairs.empty()) {
    const size_t name_end = pairs.find('\0');
    const size_t value_end = pairs.find('\0', name_end + 1);
    if (pairs.substr(0, name_end) == name) {
      return pairs.substr(name_end + 1, value_end - name_end - 1);
    }
    pairs.remove_prefix(value_end + 1);
  }
  return {};
}

Element Element::child(std::string_view name) const {
  for (const Element child : *this) {
    if (child.name() == name) return child;
  }
  return {};
}

Element Element::descendant(std::string_view name) const {
  for (uint32_t index = begin().index; index < end().index; ++index) {
    if (const Element element(tree_, index); element.name() == name) return element;
  }
  return {};
}

bool Element::ends_with_space() const {
  const std::string_view last = Element(tree_, end().index - 1).text();
  return !last.empty() && character_before(last, last.size()).is(CharacterKind::Space);
}

std::string Element::all_text() const {
  std::string joined;
  for (uint32_t index = index_; index < end().index; ++index)
    joined += Element(tree_, index).text();
  return collapse_spaces(joined);
}

}  // namespace medsum
