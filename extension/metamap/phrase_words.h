// Finds a phrase's concepts by their words, for output that gives no offsets.
#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <vector>

#include "metamap/utterance.h"

namespace medsum::metamap {

class PhraseWords {
 public:
  explicit PhraseWords(std::string_view phrase);

  // Gives each candidate that has no span the shortest stretch of the phrase that holds its
  // words. The concepts of a combination never share a word, so if just one has none of its own
  // (MetaMap matched a synonym), it takes the content words that are left.
  void locate(Combination& combination) const;

 private:
  static constexpr size_t kMaxWords = 128;  // Concepts in a longer phrase are not located.
  using Positions = std::bitset<kMaxWords>;

  struct PhraseWord {
    std::string spelling;
    Span span;
    bool is_stop = false;
  };

  static std::vector<PhraseWord> words_of(std::string_view text);
  Positions best_match(std::string_view matched, const Positions& taken) const;
  Span extent(const Positions& positions) const;

  std::vector<PhraseWord> words_;
};

}  // namespace medsum::metamap
