// Finds the phrases of a list among tokens, by their stems.
#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "text/tokens.h"

namespace medsum {

// A phrase's key is extend_key() folded over its stems, from kEmptyPhrase. Hyphens and apostrophes
// are left out, so that "follow-up" is "follow up".
inline constexpr Hash kEmptyPhrase = 0;
constexpr Hash extend_key(Hash key, Hash stem) { return hash_pair(key, stem); }

inline bool is_joiner(const Word& word) {
  return word.kind == WordKind::Punctuation && (word.text[0] == '-' || word.text[0] == '\'');
}

inline Hash phrase_key(std::span<const Token> tokens, const Lexicon& lexicon) {
  Hash key = kEmptyPhrase;
  for (const Token& token : tokens) {
    if (!is_joiner(lexicon.word(token))) key = extend_key(key, lexicon.stem(token).hash);
  }
  return key;
}

class PhraseFinder {
 public:
  // Of two phrases with the same key, the first stays.
  void add(std::span<const Token> tokens, const Lexicon& lexicon, uint32_t phrase) {
    if (tokens.empty()) return;
    for (size_t size = 1; size < tokens.size(); ++size) {
      prefixes_.emplace(phrase_key(tokens.first(size), lexicon), kOnlyPrefix);
    }
    uint32_t& stored = prefixes_.emplace(phrase_key(tokens, lexicon), phrase).first.value();
    if (stored == kOnlyPrefix) stored = phrase;
  }

  // For each stem of a lexicon, whether a phrase starts with it: most tokens need no search.
  std::vector<uint8_t> openers(const Lexicon& lexicon) const {
    std::vector<uint8_t> opens;
    opens.reserve(lexicon.stems().size());
    for (const Stem& stem : lexicon.stems()) opens.push_back(is_opener(stem.hash));
    return opens;
  }
  bool is_opener(Hash stem) const { return prefixes_.contains(extend_key(kEmptyPhrase, stem)); }

  // Calls visit(phrase, number of tokens) for each phrase that `tokens` start with, shortest first.
  template <class Visit>
  void match(std::span<const Token> tokens, const Lexicon& lexicon, Visit visit) const {
    Hash key = kEmptyPhrase;
    for (size_t index = 0; index < tokens.size(); ++index) {
      if (is_joiner(lexicon.word(tokens[index]))) continue;
      key = extend_key(key, lexicon.stem(tokens[index]).hash);
      const auto found = prefixes_.find(key);
      if (found == prefixes_.end()) return;
      if (found->second != kOnlyPrefix) visit(found->second, index + 1);
    }
  }

 private:
  static constexpr uint32_t kOnlyPrefix = std::numeric_limits<uint32_t>::max();
  tsl::robin_map<Hash, uint32_t> prefixes_;
};

}  // namespace medsum
