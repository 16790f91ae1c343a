#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace medsum {

// 2 for the line "## Methods"; 0 for a line that is no Markdown heading.
uint32_t markdown_heading_level(std::string_view line);

// Rewrites emphasis, links, images, code marks and footnote marks as plain text, if the text is
// Markdown: that is, if it has a "#" heading, "**bold**" or a link. Other text is unchanged.
std::string without_inline_markdown(std::string_view text);

}  // namespace medsum
