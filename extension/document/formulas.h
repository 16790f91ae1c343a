// Formulas on one line: "x^2", "(a+b)/2".
#pragma once

#include <string>
#include <string_view>

#include "document/element_tree.h"

namespace medsum {

std::string mathml_text(Element math);
std::string tex_text(std::string_view tex);

}  // namespace medsum
