// Words that a typesetter split over two lines, as in text copied from a PDF.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "text/tokens.h"

namespace medsum {

bool has_line_break_hyphen(std::string_view text);

// Makes one token of "hyper-⏎tension", but leaves "long-⏎term" three. The rest of the text is the
// evidence. `boundaries` are indexes into `tokens` that no word crosses; they are kept up to date.
void join_split_words(std::string_view text, Lexicon& lexicon, std::vector<Token>& tokens,
                      std::vector<uint32_t>& boundaries);

// The text of consecutive tokens on one line, with split words rejoined.
std::string flow(std::string_view text, std::span<const Token> tokens);

}  // namespace medsum
