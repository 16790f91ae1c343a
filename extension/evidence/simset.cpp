#include "evidence/simset.h"

#include <algorithm>
#include <cmath>

#include "embedded/simset_weights.h"
#include "evidence/repeats.h"
#include "models/linear.h"

namespace medsum {
namespace {

constexpr size_t kMostLetters = 1024;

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

double ratio(double part, double whole) { return whole > 0 ? part / whole : 0; }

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
  stems.reserve(tokens.size());
  bigrams.reserve(tokens.size());
  for (const Token& token : tokens) {
    if (!lexicon.word(token).is_content()) continue;
    const Stem& stem = lexicon.stem(token);
    if (!stems.empty()) bigrams.push_back(hash_pair(stems.back(), stem.hash));
    if (letters.size() < kMostLetters) {
      letters.append(stems.empty() ? "" : " ").append(stem.text, 0, kMostLetters);
    }
    stems.push_back(stem.hash);
  }
  make_set(stems);
  make_set(bigrams);
}

// Myers's bit-parallel method (1999), for 64 bytes of `first` at a time. `steps` carries the
// differences along the last row of one block into the next.
size_t edit_distance(std::string_view first, std::string_view second) {
  std::vector<int8_t> steps(second.size(), 1);
  std::array<uint64_t, 256> places{};
  for (size_t start = 0; start < first.size(); start += 64) {
    const std::string_view block = first.substr(start, 64);
    for (size_t at = 0; at < block.size(); ++at) places[uint8_t(block[at])] |= uint64_t{1} << at;
    const size_t last = block.size() - 1;
    uint64_t rises = ~uint64_t{0};
    uint64_t falls = 0;
    for (size_t column = 0; column < second.size(); ++column) {
      const auto rose = static_cast<uint64_t>(steps[column] > 0);
      const auto fell = static_cast<uint64_t>(steps[column] < 0);
      const uint64_t equal = places[uint8_t(second[column])];
      const uint64_t vertical = equal | falls;
      const uint64_t horizontal = ((((equal | fell) & rises) + rises) ^ rises) | equal | fell;
      const uint64_t up = falls | ~(horizontal | rises);
      const uint64_t down = rises & horizontal;
      steps[column] = static_cast<int8_t>((up >> last & 1) - (down >> last & 1));
      rises = (down << 1 | fell) | ~(vertical | (up << 1 | rose));
      falls = (up << 1 | rose) & vertical;
    }
    for (const char byte : block) places[uint8_t(byte)] = 0;
  }
  auto distance = static_cast<ptrdiff_t>(first.size());
  for (const int8_t step : steps) distance += step;
  return static_cast<size_t>(distance);
}

std::array<double, 3> simset_features(const SimsetSentence& premise,
                                      const SimsetSentence& hypothesis) {
  const double shared = shared_count(premise.stems, hypothesis.stems);
  const auto first = static_cast<double>(premise.stems.size());
  const auto second = static_cast<double>(hypothesis.stems.size());
  const double overlap = ratio(shared, second);
  const double bigram_dice =
      ratio(2 * shared_count(premise.bigrams, hypothesis.bigrams),
            static_cast<double>(premise.bigrams.size() + hypothesis.bigrams.size()));
  double greatest =
      std::max({overlap, ratio(2 * shared, first + second), ratio(shared, first + second - shared),
                ratio(shared, std::sqrt(first * second))});
  const auto shorter =
      static_cast<double>(std::min(premise.letters.size(), hypothesis.letters.size()));
  const auto longer =
      static_cast<double>(std::max(premise.letters.size(), hypothesis.letters.size()));
  if (ratio(shorter, longer) > greatest) {  // Otherwise Levenshtein's cannot be the greatest.
    const auto edits = static_cast<double>(edit_distance(hypothesis.letters, premise.letters));
    greatest = std::max(greatest, 1 - edits / longer);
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

// The other two features are given whichever of 0 and 1 scores higher.
double least_simset_overlap(double threshold) {
  const SimsetModel& model = simset_model();
  if (threshold <= 0 || model.weights[0] <= 0) return 0;
  const double rest =
      model.bias + std::max(model.weights[1], 0.0) + std::max(model.weights[2], 0.0);
  return threshold >= 1 ? 1 : (std::log(threshold / (1 - threshold)) - rest) / model.weights[0];
}

}  // namespace medsum
