// ROUGE-1.5.5 has its own stems and its own stop list. Words here are lower-case ASCII.
#pragma once

#include <string>
#include <string_view>

namespace medsum {

std::string rouge_stem(std::string_view word);
bool is_rouge_stop_word(std::string_view word);

}  // namespace medsum
