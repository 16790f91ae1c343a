// What is known about a folded word without its context.
#pragma once

#include <string>
#include <string_view>

#include "base/hash.h"

namespace medsum {

// Porter's stem (1980). Words of one or two letters stand for themselves.
std::string porter_stem(std::string_view word);

// Whether PubMed's stop list has the word.
bool is_stop_word(std::string_view word);

struct Stemmed {
  std::string stem;
  Hash stem_hash = 0;
  bool is_stop = false;
};

// Both, through a cache of fixed size for each thread. `hash` is hash_bytes(word).
Stemmed stem_word(std::string_view word, Hash hash);
void prefetch_stem(Hash hash);

}  // namespace medsum
