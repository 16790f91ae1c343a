#include "evidence/repeats.h"

#include <tsl/robin_map.h>

#include <limits>

#include "base/interrupt.h"

namespace medsum {

Hash wording_of(std::span<const Token> tokens, const Lexicon& lexicon) {
  if (!tokens.empty() && lexicon.word(tokens.back()).text == ".") {
    tokens = tokens.first(tokens.size() - 1);
  }
  Hash wording = 1;
  for (const Token& token : tokens) wording = hash_pair(wording, lexicon.word(token).hash);
  return wording;
}

std::vector<uint32_t> first_occurrences(const Document& document) {
  tsl::robin_map<Hash, uint32_t> first_with_words;
  std::vector<uint32_t> firsts(document.sentence_count());
  InterruptTicker tick;
  for (uint32_t sentence = 0; sentence < firsts.size(); ++sentence) {
    tick();
    const Hash words = wording_of(document.tokens(sentence), document.lexicon());
    firsts[sentence] = first_with_words.emplace(words, sentence).first->second;
  }
  return firsts;
}

std::vector<double> without_repeats(const Document& document, std::vector<double> scores) {
  const std::vector<uint32_t> firsts = first_occurrences(document);
  InterruptTicker tick;
  for (uint32_t sentence = 0; sentence < firsts.size(); ++sentence) {
    tick();
    if (firsts[sentence] != sentence) scores[sentence] = -std::numeric_limits<double>::infinity();
  }
  return scores;
}

}  // namespace medsum
