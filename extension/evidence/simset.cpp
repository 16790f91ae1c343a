#include "evidence/simset.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/share.h"
#include "embedded/simset_weights.h"
#include "evidence/repeats.h"
#include "models/linear.h"

namespace medsum {
namespace {

constexpr size_t kMostEditedWords = 1000;  // Levenshtein's measure is left out above this.

struct SimsetModel {
  Weights file{embedded::simset_weights()};
  std::span<const double> weights = file.array<double>("weights");
  double bias = file.number("bias");
};

const SimsetModel& simset_model() {
  static const SimsetModel model;
  return model;
}

void make_set(std::vector<Hash>& items) {
  std::ranges::sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

double shared_count(const std::vector<Hash>& first, const std::vector<Hash>& second) {
  size_t count = 0;
  for (size_t a = 0, b = 0; a < first.size() && b < second.size();) {
    const Hash left = first[a];
    const Hash right = second[b];
    count += static_cast<size_t>(left == right);
    a += static_cast<size_t>(left <= right);
    b += static_cast<size_t>(right <= left);
  }
  return static_cast<double>(count);
}

size_t edit_distance(std::span<const Hash> first, std::span<const Hash> second) {
  std::vector<size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const Hash word : first) {
    size_t diagonal = row[0]++;
    for (size_t column = 1; column < row.size(); ++column) {
      const size_t replaced = diagonal + (word == second[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, diagonal + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

SimsetSentence read_loose(std::string_view text) {
  thread_local Lexicon lexicon;
  lexicon.clear();
  const std::vector<Token> tokens = lexicon.tokenize(text);
  return {tokens, lexicon};
}

}  // namespace

SimsetSentence::SimsetSentence(std::string_view text) : SimsetSentence(read_loose(text)) {}

SimsetSentence::SimsetSentence(std::span<const Token> tokens, const Lexicon& lexicon)
    : wording(wording_of(tokens, lexicon)) {
  sequence.reserve(tokens.size());
  bigrams.reserve(tokens.size());
  for (const Token& token : tokens) {
    if (!lexicon.word(token).is_content()) continue;
    const Hash stem = lexicon.stem(token).hash;
    if (!sequence.empty()) bigrams.push_back(hash_pair(sequence.back(), stem));
    sequence.push_back(stem);
  }
  stems = sequence;
  make_set(stems);
  make_set(bigrams);
}

std::array<double, 3> simset_features(const SimsetSentence& premise,
                                      const SimsetSentence& hypothesis) {
  const double shared = shared_count(premise.stems, hypothesis.stems);
  const auto first = static_cast<double>(premise.stems.size());
  const auto second = static_cast<double>(hypothesis.stems.size());
  const double overlap = share<double>(shared, second);
  const double bigram_dice =
      share<double>(2 * shared_count(premise.bigrams, hypothesis.bigrams),
                    static_cast<double>(premise.bigrams.size() + hypothesis.bigrams.size()));
  double greatest = std::max({overlap, share<double>(2 * shared, first + second),
                              share<double>(shared, first + second - shared),
                              share<double>(shared, std::sqrt(first * second))});
  // Only repeated words can lift Levenshtein's measure above the others.
  const size_t longer = std::max(premise.sequence.size(), hypothesis.sequence.size());
  const auto repeats = static_cast<double>(hypothesis.sequence.size()) - second;
  if (longer <= kMostEditedWords && share<double>(shared + repeats, longer) > greatest) {
    greatest = std::max(
        greatest, 1 - share<double>(edit_distance(premise.sequence, hypothesis.sequence), longer));
  }
  return {overlap, bigram_dice, greatest};
}

double simset_score(const SimsetSentence& premise, const SimsetSentence& hypothesis) {
  if (premise.wording == hypothesis.wording) return 1;
  const SimsetModel& model = simset_model();
  const std::array<double, 3> features = simset_features(premise, hypothesis);
  double log_odds = model.bias;
  for (size_t k = 0; k < features.size(); ++k) log_odds += model.weights[k] * features[k];
  return logistic(log_odds);
}

// At an overlap of s, cosine is at most √s and the other similarities are less. Each feature is
// given the end of its range that scores higher, and the result rises with s.
double least_simset_overlap(double threshold) {
  const SimsetModel& model = simset_model();
  const auto ceiling = [&](double share) {
    const std::array<double, 3> highest = {share, 1, std::sqrt(share)};
    double log_odds = model.bias;
    for (size_t k = 0; k < highest.size(); ++k)
      log_odds += std::max(model.weights[k], 0.0) * highest[k];
    return logistic(log_odds);
  };
  constexpr double kStep = 0.005;
  double share = 0;
  while (share + kStep < 1 && ceiling(share + kStep) < threshold) share += kStep;
  return share;
}

}  // namespace medsum
