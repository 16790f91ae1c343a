// One sense of one mention, as MetaMap or another tool gave it and medsum_mapping stores it.
#pragma once

#include <string>

#include "text/span.h"

namespace medsum {

struct Mapping {
  Span span;  // Bytes of the article's text.
  std::string cui;
  std::string name;
  double score = 0;
  std::string semantic_types;  // Abbreviations, separated by commas.
  bool negated = false;
  bool chosen = true;
};

}  // namespace medsum
