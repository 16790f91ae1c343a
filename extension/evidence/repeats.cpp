#include "evidence/repeats.h"

#include <tsl/robin_map.h>

#include <limits>

namespace medsum {

std::vector<uint32_t> first_occurrences(const Document& document) {
  tsl::robin_map<Hash, uint32_t> first_with_words;
  std::vector<uint32_t> firsts(document.sentence_count());
  for (uint32_t sentence = 0; sentence < firsts.size(); ++sentence) {
    Hash words = 1;
    for (const Token& token : document.tokens(sentence)) words = hash_pair(words, token.word);
    firsts[sentence] = first_with_words.emplace(words, sentence).first->second;
  }
  return firsts;
}

std::vector<double> without_repeats(const Document& document, std::vector<double> scores) {
  const std::vector<uint32_t> firsts = first_occurrences(document);
  for (uint32_t sentence = 0; sentence < firsts.size(); ++sentence) {
    if (firsts[sentence] != sentence) scores[sentence] = -std::numeric_limits<double>::infinity();
  }
  return scores;
}

}  // namespace medsum
