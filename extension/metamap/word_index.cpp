#include "metamap/word_index.h"

#include <algorithm>
#include <numeric>

namespace medsum::metamap {

WordIndex::WordIndex(std::string_view text) : words_(ascii_words(text)), by_hash_(words_.size()) {
  std::iota(by_hash_.begin(), by_hash_.end(), 0);
  std::ranges::stable_sort(by_hash_, {}, [&](uint32_t index) { return words_[index].hash; });
}

std::span<const uint32_t> WordIndex::occurrences(Hash word) const {
  const auto hash_of = [&](uint32_t index) { return words_[index].hash; };
  return {std::ranges::lower_bound(by_hash_, word, {}, hash_of),
          std::ranges::upper_bound(by_hash_, word, {}, hash_of)};
}

}  // namespace medsum::metamap
