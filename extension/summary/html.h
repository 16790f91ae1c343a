// HTML that is safe by construction: only a string literal can be markup, and all other text is
// escaped.
//
//   html.add("<h1>", article.title, "</h1>");
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace medsum {

class Html {
 public:
  // For the page's own style and script.
  static Html trusted(std::string_view markup);

  template <class... Pieces>
  Html& add(const Pieces&... pieces) {
    (put(pieces), ...);
    return *this;
  }

  const std::string& str() const { return markup_; }

 private:
  template <size_t Size>
  void put(const char (&literal)[Size]) {
    markup_ += literal;
  }
  void put(const Html& other) { markup_ += other.markup_; }
  void put(std::string_view text);
  void put(std::span<const uint32_t> numbers);  // With spaces between them.
  void put(std::integral auto number) { append(markup_, number); }

  std::string markup_;
};

}  // namespace medsum
