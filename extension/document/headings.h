// What a heading says about the text under it.
#pragma once

#include <cstdint>
#include <string_view>

namespace medsum {

// What a section is for, as its headings tell.
enum class SectionRole : uint8_t { Unknown, Background, Methods, Results, Discussion, Conclusions };

enum class HeadingKind : uint8_t {
  Other,
  Main,        // "Introduction", "Materials and methods"
  Subsidiary,  // "Objective", "Statistical analysis"
  Abstract,
  Keywords,
  Abbreviations,
  References,
  BackMatter,   // "Acknowledgements", "Competing interests"
  Declaration,  // "Funding", "Ethics approval": back matter, unless it is part of the methods.
};

HeadingKind heading_kind(std::string_view heading);

// The role of a path such as "Discussion > Conclusions".
SectionRole section_role(std::string_view path);

struct HeadingNumber {
  size_t size = 0;     // In bytes, with the space after it.
  uint32_t depth = 0;  // 2 for "3.1".
};
HeadingNumber heading_number(std::string_view heading);

// Whether a line or passage could be a heading: short, with no stop and no loose end.
bool has_heading_shape(std::string_view text, uint32_t most_words);

// Without its number and its final colon or stop.
std::string_view bare_heading(std::string_view heading);

}  // namespace medsum
