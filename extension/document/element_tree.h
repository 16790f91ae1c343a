// One record's markup, in two flat arrays. XML and simple markup are both read into this.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/span.h"

namespace medsum {

class Element;

class ElementTree {
 public:
  void open(std::string_view name);  // A prefix is dropped: "mml:math" is "math".
  void add_attribute(std::string_view name, std::string_view value);  // Straight after open().
  void add_text(std::string_view text);
  void close();
  void clear();

  Element root() const;  // Once every element is closed.
  size_t depth() const { return open_.size(); }
  std::string_view open_name(size_t depth) const { return nodes_[open_[depth]].text.in(strings_); }
  size_t bytes() const { return strings_.size() + nodes_.size() * sizeof(Node); }

 private:
  friend class Element;
  struct Node {
    Span text;                    // An element's name, or a text node's text.
    uint32_t attributes_end = 0;  // They follow the name, as "name\0value\0". 0 in a text node.
    uint32_t end = 0;             // The index after its last descendant.
  };
  Span store(std::string_view text);

  std::vector<Node> nodes_;
  std::string strings_;
  std::vector<uint32_t> open_;
  bool ends_with_text_ = false;
};

// An element, a run of text, or nothing: a child that is absent has no name, text or children.
class Element {
 public:
  Element() = default;
  Element(const ElementTree* tree, uint32_t index) : tree_(tree), index_(index) {}

  explicit operator bool() const { return tree_ != nullptr; }
  bool is_text() const { return tree_ != nullptr && node().attributes_end == 0; }
  std::string_view name() const { return tree_ == nullptr || is_text() ? "" : content(); }
  std::string_view text() const { return is_text() ? content() : ""; }
  std::string_view attribute(std::string_view name) const;

  Element child(std::string_view name) const;       // The first of that name.
  Element descendant(std::string_view name) const;  // Likewise.
  std::string all_text() const;                     // Without markup, and with single spaces.

  bool ends_with_space() const;

  // for (Element child : element)
  struct Iterator {
    const ElementTree* tree;
    uint32_t index;

    Element operator*() const { return {tree, index}; }
    void operator++() { index = tree->nodes_[index].end; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {tree_, index_ + 1}; }
  Iterator end() const { return {tree_, tree_ != nullptr ? node().end : index_ + 1}; }

 private:
  const ElementTree::Node& node() const { return tree_->nodes_[index_]; }
  std::string_view content() const { return node().text.in(tree_->strings_); }

  const ElementTree* tree_ = nullptr;
  uint32_t index_ = 0;
};

constexpr std::string_view without_prefix(std::string_view name) {
  return name.substr(name.rfind(':') + 1);
}

}  // namespace medsum
