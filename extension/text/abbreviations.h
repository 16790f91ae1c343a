// Abbreviations that a text defines: in passing (Schwartz and Hearst 2003), or in a list.
#pragma once

#include <string_view>
#include <vector>

#include "text/span.h"

namespace medsum {

struct Definition {
  Span short_form;
  Span long_form;
};

// Appends each "long form (LF)" and "LF (long form)" of one sentence of `text`.
void find_definitions(std::string_view text, Span sentence, std::vector<Definition>& definitions);

// Appends the entries of a paragraph such as "BMI: body mass index; CI, confidence interval".
void read_definition_list(std::string_view text, Span paragraph,
                          std::vector<Definition>& definitions);

}  // namespace medsum
