// Text with tags here and there, as databases and Crossref hold it: "<p>10<sup>6</sup> cells".
// It need not be well formed. Only known tags count, so "p<0.05" and "<LOD>" are text.
#pragma once

#include <string>
#include <string_view>

#include "document/element_tree.h"

namespace medsum {

// Reads `text` into `tree`, under one root, and returns whether it has any tag or entity.
bool parse_simple_markup(std::string_view text, ElementTree& tree);

// The text, flattened if it has markup.
std::string without_markup(std::string_view text);

}  // namespace medsum
