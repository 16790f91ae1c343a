// How well each sentence answers to a question or topic.
#pragma once

#include <string>
#include <vector>

#include "summary/learned/features.h"

namespace medsum {
class Vocabulary;
}

namespace medsum::learned {

struct Query {
  std::string text;  // Plain words: nothing in it is an operator.
  const Vocabulary* vocabulary = nullptr;
};

struct Relevance {
  // For each sentence, the share of the query that it holds, from 0 to 1. Rare words count most. A
  // word is held as its stem, through an abbreviation or, given a vocabulary, through a synonym or
  // a narrower concept.
  std::vector<float> shares;
  std::vector<uint64_t> held;      // For each sentence, one bit per word.
  std::vector<std::string> words;  // The query's first 64 content words.

  std::vector<std::string> words_in(uint32_t sentence) const;
};

Relevance measure_relevance(const Reading& reading, const PhraseTable& table, const Query& query);

}  // namespace medsum::learned
