// Sentence boundaries in biomedical prose: "et al.", "Fig. 2", "E. coli" and "i.v." end nothing,
// "p53" may start a sentence, and a citation mark after the stop stays with its sentence.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "text/span.h"

namespace medsum {

// Longer runs are cut after a semicolon, or else at a space.
inline constexpr size_t kMaxSentenceBytes = 4000;

// Appends the sentences of one paragraph of `text`, without the space around them.
void split_sentences(std::string_view text, Span paragraph, std::vector<Span>& sentences);

// The size of the bullet that opens a line, with its space; or 0.
size_t bullet_size(std::string_view line);

// Whether the text starts as sentences often do and names do not: "The", "We", "However".
bool starts_like_sentence(std::string_view text);

// Whether the text ends with a stop, perhaps followed by brackets, quotes or a citation mark.
bool ends_with_stop(std::string_view text);

}  // namespace medsum
