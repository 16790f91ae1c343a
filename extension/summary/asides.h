// Citation marks, and pointers to figures and tables: the parts of a sentence that mean nothing
// outside its article. Whatever could be data, such as "median 5 [3-7]" or "[3H]", is no aside.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "document/document.h"
#include "text/span.h"

namespace medsum {

enum class AsideKind : uint8_t { Citation, Pointer };

struct Aside {
  // What to cut out, with the space or comma that leads to it. Empty where the sentence's grammar
  // needs the mark, as in "described in [12]".
  Span span;
  AsideKind kind = AsideKind::Citation;
};

class AsideFinder {
 public:
  // Reads the whole document once, to tell whether "(12)" is its way of citing.
  explicit AsideFinder(const Document& document);

  // In order and without overlap. Spans are bytes of the document's text.
  std::vector<Aside> find(uint32_t sentence) const;

 private:
  const Document& document_;
  bool cites_in_parentheses_;
};

}  // namespace medsum
