// An article's words in their ASCII form, and where each one occurs.
#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <string_view>
#include <vector>

#include "metamap/ascii.h"

namespace medsum::metamap {

// For each word of a passage, its index among the article's words, or kNoWord.
// Empty for a passage that was not found.
using WordMatch = std::vector<uint32_t>;
inline constexpr uint32_t kNoWord = std::numeric_limits<uint32_t>::max();

class WordIndex {
 public:
  explicit WordIndex(std::string_view text);

  const std::vector<AsciiWord>& words() const { return words_; }
  std::span<const uint32_t> occurrences(Hash word) const;  // Indexes into words(), ascending.

 private:
  std::vector<AsciiWord> words_;
  std::vector<uint32_t> by_hash_;
};

}  // namespace medsum::metamap
