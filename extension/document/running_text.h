// A paragraph being flattened. Raised and lowered text and citations keep their meaning:
// 10<sup>6</sup> is "10^6", and a citation after "2011" is "2011 [9]".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/span.h"

namespace medsum {

class RunningText {
 public:
  void add(std::string_view text);  // Each run of white space becomes one space.
  void add_verbatim(std::string_view text) { text_ += text; }
  void add_superscript(std::string_view text);
  void add_subscript(std::string_view text);
  // The text of a link to the reference list. Numbers become a mark; "Smith 2003" stays.
  void add_citation(std::string_view text, bool is_raised);

  bool empty() const { return text_.empty(); }
  std::string take();  // The trimmed text; this is then empty.

 private:
  bool is_unlinked_citation(std::string_view raised) const;
  bool expects_exponent() const;
  void add_script(std::string_view text);

  std::string text_;
  std::vector<Span> citations_;
  size_t script_end_ = 0;  // Where the last superscript or subscript ended.
  size_t superscript_end_ = 0;
};

}  // namespace medsum
