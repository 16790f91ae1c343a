#pragma once

#include <string>
#include <string_view>

namespace medsum {

// Throws InputError, with the offset, unless `bytes` is UTF-8.
void require_utf8(std::string_view bytes);

// The form in which words are compared: lower case, without accents or ligatures, and with
// typographic dashes, quotes and spaces as their ASCII counterparts.
std::string fold(std::string_view text);

}  // namespace medsum
