// Reads articles, each ended by a NUL byte, from standard input.
//
//   train_keyphrases phrases FOLDER    the keys of every article's distinct phrases
//   train_keyphrases features FOLDER   TF×IDF, distance and label of KEA's candidates
#include "evidence/keyphrases.h"

#include <algorithm>
#include <iostream>

#include "document/readers.h"
#include "evidence/candidate_phrases.h"
#include "evidence/phrase_finder.h"
#include "evidence/phrase_frequencies.h"
#include "matrices.h"

namespace medsum::train {
namespace {

void write_phrases(const std::string& folder) {
  MatrixWriter<uint64_t> keys(folder + "/keys");
  MatrixWriter<uint8_t> repeats(folder + "/repeats");
  for (std::string bytes; std::getline(std::cin, bytes, '\0');) {
    const Document document(read_article(bytes));
    const CandidatePhrases candidates(document, {.min_occurrences = 1});
    for (const CandidatePhrase& candidate : candidates.all()) {
      keys.add(candidate.key);
      repeats.add(candidate.occurrences > 1 || candidate.words == 1 ? 1 : 0);
    }
  }
}

void write_features(const std::string& folder) {
  const PhraseFrequencies& frequencies = PhraseFrequencies::built_in();
  const KeyphraseSettings settings;
  MatrixWriter<double> rows(folder + "/candidates", 3);
  Lexicon lexicon;
  for (std::string bytes; std::getline(std::cin, bytes, '\0');) {
    const Document document(read_article(bytes));
    std::vector<Hash> keywords;
    for (const std::string& keyword : document.article().keywords) {
      keywords.push_back(phrase_key(lexicon.tokenize(keyword), lexicon));
    }
    if (keywords.empty()) continue;
    const CandidatePhrases candidates(document, settings);
    for (const CandidatePhrase& candidate : candidates.all()) {
      if (candidate.occurrences < settings.min_occurrences) continue;
      // The table counts this article, as it will count none that is scored later.
      const double others = std::max(frequencies.articles_with(candidate.key) - 1, 0.0);
      rows.add(candidate.frequency * frequencies.inverse_frequency(others));
      rows.add(candidate.distance);
      rows.add(std::ranges::count(keywords, candidate.key) > 0 ? 1 : 0);
    }
  }
}

}  // namespace
}  // namespace medsum::train

int main(int count, char** arguments) try {
  if (count != 3) throw std::invalid_argument("usage: train_keyphrases phrases|features FOLDER");
  std::ios::sync_with_stdio(false);
  const bool phrases = std::string_view(arguments[1]) == "phrases";
  (phrases ? medsum::train::write_phrases : medsum::train::write_features)(arguments[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
