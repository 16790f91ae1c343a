// The grammar of references: what the text between brackets, or a piece of it, refers to.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace medsum {

struct ReferenceNumbers {
  uint32_t count = 0;  // As written: a range is two.
  uint32_t first = 0;
  uint32_t last = 0;
};

// "12", "2, 5" or "3-7,9": whole numbers that could count the entries of a bibliography.
std::optional<ReferenceNumbers> reference_numbers(std::string_view text);

bool is_year(std::string_view word);  // "2011", "2011b"

// "Smith et al., 2011", "see WHO 2019, 2020a" or "reviewed in [4]"; not "March 2011".
bool is_citation(std::string_view text);

// "Fig. 2A", "see Additional file 1: Table S2"; not "Table 2 excludes them".
bool is_pointer(std::string_view text);

// What may follow a pointer after a comma: "B and C", "left panel".
bool continues_pointer(std::string_view text);

}  // namespace medsum
