// Citation marks. The readers flatten numeric ones to one form: "[9]", "[1,4-6]".
#pragma once

#include <cstddef>
#include <string_view>

namespace medsum {

// The size of the list of reference numbers, such as "1, 4–6", at `offset`; or 0.
size_t reference_numbers_at(std::string_view text, size_t offset);

// The size of the mark, with its square brackets, at `offset`; or 0.
size_t citation_mark_at(std::string_view text, size_t offset);

}  // namespace medsum
