#include "evidence/keyphrases.h"

#include <tsl/robin_set.h>

#include <algorithm>
#include <tuple>

#include "base/interrupt.h"
#include "base/strings.h"
#include "embedded/kea_weights.h"
#include "evidence/candidate_phrases.h"
#include "evidence/phrase_finder.h"
#include "evidence/phrase_frequencies.h"
#include "models/weights.h"

namespace medsum {
namespace {

// One of KEA's features, cut into intervals by Fayyad and Irani's method.
class Intervals {
 public:
  Intervals(const Weights& file, std::string_view name)
      : cuts_(file.array<double>(concat(name, ".cuts"))),
        ratios_(file.array<double>(concat(name, ".ratios"))) {}

  // P[value | keyphrase] / P[value | other phrase]
  double likelihood_ratio(double value) const {
    return ratios_[std::ranges::lower_bound(cuts_, value) - cuts_.begin()];
  }

 private:
  std::span<const double> cuts_;
  std::span<const double> ratios_;
};

struct Kea {
  Weights file{embedded::kea_weights()};
  Intervals tf_idf{file, "tf_idf"};
  Intervals distance{file, "distance"};
  double prior_odds = file.number("prior_odds");

  // p = P[yes] / (P[yes] + P[no])
  double probability(double t, double d) const {
    const double odds = prior_odds * tf_idf.likelihood_ratio(t) * distance.likelihood_ratio(d);
    return odds / (odds + 1);
  }
};

double score_of(const CandidatePhrase& candidate, double tf_idf, Extractor extractor) {
  static const Kea kea;
  if (extractor == Extractor::Kea) return kea.probability(tf_idf, candidate.distance);
  if (extractor == Extractor::TfIdf) return tf_idf;
  // Noun phrases of several words, and those that come early, are more often the topic.
  constexpr double kOpening = 0.05;
  return tf_idf * std::min(candidate.words, 2U) * kOpening / (kOpening + candidate.distance);
}

bool is_acronym(std::string_view phrase) {
  return std::ranges::any_of(phrase, is_upper) &&
         std::ranges::none_of(phrase, [](char c) { return is_lower(c) || is_space(c); });
}

}  // namespace

std::vector<Keyphrase> extract_keyphrases(const Document& document,
                                          const KeyphraseSettings& settings) {
  struct Ranked {
    double score;
    double tf_idf;
    uint32_t candidate;
  };
  const CandidatePhrases candidates(document, settings);
  const PhraseFrequencies& frequencies = PhraseFrequencies::built_in();
  std::vector<Ranked> ranking;
  for (uint32_t index = 0; index < candidates.all().size(); ++index) {
    const CandidatePhrase& candidate = candidates.all()[index];
    if (candidate.occurrences < settings.min_occurrences) continue;
    const double tf_idf = candidate.frequency * frequencies.inverse_frequency_of(candidate.key);
    ranking.push_back({score_of(candidate, tf_idf, settings.extractor), tf_idf, index});
  }
  const auto last = ranking.begin() + std::min<ptrdiff_t>(settings.count, std::ssize(ranking));
  std::partial_sort(ranking.begin(), last, ranking.end(), [](const Ranked& a, const Ranked& b) {
    return std::tie(b.score, b.tf_idf, a.candidate) < std::tie(a.score, a.tf_idf, b.candidate);
  });

  std::vector<uint32_t> chosen;
  for (const Ranked& ranked : std::span(ranking.begin(), last)) chosen.push_back(ranked.candidate);
  std::vector<Keyphrase> keyphrases;
  for (std::string& phrase : candidates.spellings(chosen)) {
    keyphrases.push_back({std::move(phrase), ranking[keyphrases.size()].score});
  }
  return keyphrases;
}

std::vector<Keyphrase> normalize_keyphrases(std::vector<Keyphrase> keyphrases) {
  Lexicon lexicon;
  std::vector<Hash> keys;
  tsl::robin_set<Hash> parts;
  for (const Keyphrase& keyphrase : keyphrases) {
    check_interrupt();
    std::vector<Token> tokens = lexicon.tokenize(keyphrase.phrase);
    std::erase_if(tokens, [&](const Token& token) { return is_joiner(lexicon.word(token)); });
    keys.push_back(phrase_key(tokens, lexicon));
    for (size_t first = 0; first < tokens.size(); ++first) {
      Hash key = kEmptyPhrase;
      for (size_t last = first; last < tokens.size(); ++last) {
        key = extend_key(key, lexicon.stem(tokens[last]).hash);
        if (key != keys.back()) parts.insert(key);
      }
    }
  }
  tsl::robin_set<Hash> seen = {kEmptyPhrase};
  std::vector<Keyphrase> kept;
  for (size_t index = 0; index < keys.size(); ++index) {
    if (parts.contains(keys[index]) && !is_acronym(keyphrases[index].phrase)) continue;
    if (seen.insert(keys[index]).second) kept.push_back(std::move(keyphrases[index]));
  }
  return kept;
}

std::vector<KeyphraseUse> find_keyphrases(const Document& document,
                                          std::span<const Keyphrase> keyphrases) {
  Lexicon lexicon;
  PhraseFinder finder;
  for (uint32_t index = 0; index < keyphrases.size(); ++index) {
    finder.add(lexicon.tokenize(keyphrases[index].phrase), lexicon, index);
  }
  const std::vector<uint8_t> opens = finder.openers(document.lexicon());
  std::vector<KeyphraseUse> uses;
  for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
    if (sentence % 1024 == 0) check_interrupt();
    for (auto rest = document.tokens(sentence); !rest.empty(); rest = rest.subspan(1)) {
      if (opens[rest[0].stem] == 0) continue;
      finder.match(rest, document.lexicon(), [&](uint32_t keyphrase, size_t size) {
        uses.push_back({sentence, keyphrase, {rest[0].span.begin, rest[size - 1].span.end}});
      });
    }
  }
  return uses;
}

std::vector<double> count_keyphrases(const Document& document, std::span<const KeyphraseUse> uses) {
  std::vector<double> counts(document.sentence_count());
  std::vector<uint32_t> counted_until;  // By keyphrase: the sentence after its last use.
  for (const KeyphraseUse& use : uses) {
    if (use.keyphrase >= counted_until.size()) counted_until.resize(use.keyphrase + 1);
    if (counted_until[use.keyphrase] <= use.sentence) ++counts[use.sentence];
    counted_until[use.keyphrase] = use.sentence + 1;
  }
  return counts;
}

}  // namespace medsum
