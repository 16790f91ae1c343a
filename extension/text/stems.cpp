#include "text/stems.h"

#include <libstemmer.h>

#include <algorithm>
#include <array>
#include <memory>
#include <new>
#include <vector>

#include "text/word_set.h"

namespace medsum {
namespace {

constexpr size_t kLongestStemmedWord = 64;

// A stem is a prefix of its word and a short ending, so an entry needs no copy of either.
struct CachedStem {
  Hash word_hash = 0;
  Hash stem_hash = 0;
  uint8_t word_size = 0;
  uint8_t kept = 0;
  char ending = 0;  // Porter's rules add one letter at most: "happy" is "happ" and 'i'.
  bool is_stop = false;
};

// Each word has one pair of entries, the more recently used first.
using CacheSet = std::array<CachedStem, 2>;
CacheSet& cache_set(Hash hash) {
  constexpr size_t kSets = 1 << 14;
  thread_local std::vector<CacheSet> cache(kSets);
  return cache[(hash >> 32) % kSets];
}

}  // namespace

std::string porter_stem(std::string_view word) {
  if (word.size() <= 2 || word.size() > kLongestStemmedWord) return std::string(word);
  thread_local std::unique_ptr<sb_stemmer, decltype(&sb_stemmer_delete)> stemmer(nullptr,
                                                                                 sb_stemmer_delete);
  if (!stemmer) stemmer.reset(sb_stemmer_new("porter", "UTF_8"));
  if (!stemmer) throw std::bad_alloc();
  const sb_symbol* stem =
      sb_stemmer_stem(stemmer.get(), reinterpret_cast<const sb_symbol*>(word.data()),
                      static_cast<int>(word.size()));
  if (stem == nullptr) throw std::bad_alloc();
  return {reinterpret_cast<const char*>(stem),
          static_cast<size_t>(sb_stemmer_length(stemmer.get()))};
}

bool is_stop_word(std::string_view word) {
  // The list is the U.S. National Library of Medicine's.
  static const WordSet kStopWords(
      "a about again all almost also although always among an and another any are as at be "
      "because been before being between both but by can could did do does done due during each "
      "either enough especially etc for found from further had has have having here how however i "
      "if in into is it its itself just kg km made mainly make may mg might ml mm most mostly must "
      "nearly neither no nor obtained of often on our overall perhaps pmid quite rather really "
      "regarding seem seen several should show showed shown shows significantly since so some such "
      "than that the their theirs them then there therefore these they this those through thus to "
      "upon use used using various very was we were what when which while with within without "
      "would");
  return kStopWords.contains(word);
}

void prefetch_stem(Hash hash) {
  for (const CachedStem& entry : cache_set(hash)) __builtin_prefetch(&entry);
}

Stemmed stem_word(std::string_view word, Hash hash) {
  CacheSet& set = cache_set(hash);
  const auto holds_word = [&](const CachedStem& entry) {
    return entry.word_hash == hash && entry.word_size == word.size();
  };
  if (!holds_word(set[0])) std::swap(set[0], set[1]);
  CachedStem& entry = set[0];
  if (holds_word(entry)) {
    Stemmed result{std::string(word.substr(0, entry.kept)), entry.stem_hash, entry.is_stop};
    if (entry.ending != 0) result.stem += entry.ending;
    return result;
  }

  Stemmed result{porter_stem(word), 0, is_stop_word(word)};
  result.stem_hash = hash_bytes(result.stem);
  const size_t kept = std::ranges::mismatch(word, result.stem).in1 - word.begin();
  if (word.size() <= kLongestStemmedWord && result.stem.size() <= kept + 1) {
    entry = {hash,
             result.stem_hash,
             static_cast<uint8_t>(word.size()),
             static_cast<uint8_t>(kept),
             kept < result.stem.size() ? result.stem[kept] : '\0',
             result.is_stop};
  }
  return result;
}

}  // namespace medsum
