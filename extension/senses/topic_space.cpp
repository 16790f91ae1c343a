#include "senses/topic_space.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/hash.h"
#include "base/strings.h"

namespace medsum {
namespace {

std::span<const int8_t, Topic::kDimensions> row_of(std::span<const int8_t> table, size_t row) {
  return table.subspan(row * Topic::kDimensions).first<Topic::kDimensions>();
}

}  // namespace

void Topic::add(std::span<const int8_t, kDimensions> row, float weight) {
  std::array<int8_t, kDimensions> copy{};  // Bytes might alias values_, which stops vectorising.
  std::ranges::copy(row, copy.begin());
  for (size_t index = 0; index < kDimensions; ++index) values_[index] += weight * copy[index];
}

void Topic::add(const Topic& other, float weight) {
  for (size_t index = 0; index < kDimensions; ++index) {
    values_[index] += weight * other.values_[index];
  }
}

Topic Topic::unit() const {
  Topic scaled;
  if (const float square = dot(*this); square > 0) scaled.add(*this, 1 / std::sqrt(square));
  return scaled;
}

float Topic::dot(const Topic& other) const {
  constexpr size_t kLanes = 8;
  std::array<float, kLanes> sums{};
  for (size_t first = 0; first < kDimensions; first += kLanes) {
    for (size_t lane = 0; lane < kLanes; ++lane) {
      sums[lane] += values_[first + lane] * other.values_[first + lane];
    }
  }
  return std::accumulate(sums.begin(), sums.end(), 0.0F);
}

std::array<uint32_t, 2> concept_keys(const Vocabulary& vocabulary, ConceptId id) {
  return {static_cast<uint32_t>(hash_bytes(vocabulary.cui(id))),
          static_cast<uint32_t>(hash_bytes(to_lower(vocabulary.name(id))))};
}

TopicSpace::TopicSpace(const Weights& file)
    : stem_rows_(file.array<uint32_t>("stems")),
      stem_topics_(file.array<int8_t>("stem_topics")),
      rarities_(file.array<float>("rarities")),
      highest_rarity_(std::ranges::max(rarities_)),
      concept_keys_(file.array<uint32_t>("concept_keys")),
      concept_rows_(file.array<uint16_t>("concept_rows")),
      concept_topics_(file.array<int8_t>("concept_topics")),
      concept_articles_(file.array<uint16_t>("concept_articles")) {}

float TopicSpace::rarity(uint32_t stem) const {
  const std::optional<uint32_t> row = stem_rows_.find(stem);
  return row ? rarities_[*row] : highest_rarity_;
}

void TopicSpace::add_stem(Topic& topic, uint32_t stem, float weight) const {
  if (const std::optional<uint32_t> row = stem_rows_.find(stem)) {
    topic.add(row_of(stem_topics_, *row), weight * rarities_[*row]);
  }
}

Topic TopicSpace::of_words(std::span<const StemCount> counts) const {
  Topic topic;
  for (const auto& [stem, count] : counts) add_stem(topic, stem, std::sqrt(count));
  return topic.unit();
}

Topic TopicSpace::of_profile(std::span<const ProfileWord> profile) const {
  Topic topic;
  for (const auto& [stem, weight] : profile) {  // These weights hold a rarity already.
    if (const std::optional<uint32_t> row = stem_rows_.find(stem)) {
      topic.add(row_of(stem_topics_, *row), weight);
    }
  }
  return topic.unit();
}

Topic TopicSpace::around(const Mention& mention, const Document& document, Span bounds) const {
  constexpr uint32_t kReach = 64;     // Tokens on each side.
  constexpr float kHalfWeightAt = 6;  // Tokens away.
  const std::span<const Token> tokens = document.tokens();
  const Lexicon& lexicon = document.lexicon();
  const Span own = mention.tokens;
  Topic topic;
  const auto add = [&](uint32_t index, uint32_t distance) {
    const Token& token = tokens[index];
    const bool repeats_term = own.size() == 1 && token.stem == tokens[own.begin].stem;
    if (repeats_term || !is_topical(lexicon.word(token))) return;
    add_stem(topic, stem_key(lexicon, token), 1 / (kHalfWeightAt + distance));
  };
  for (uint32_t distance = 1; distance <= kReach; ++distance) {
    if (own.begin >= bounds.begin + distance) add(own.begin - distance, distance);
    if (own.end + distance <= bounds.end) add(own.end + distance - 1, distance);
  }
  return topic.unit();
}

std::optional<Usage> TopicSpace::usage(const Vocabulary& vocabulary, ConceptId id) const {
  for (const uint32_t key : concept_keys(vocabulary, id)) {
    const std::optional<uint32_t> place = concept_keys_.find(key);
    if (!place) continue;
    Topic topic;
    topic.add(row_of(concept_topics_, concept_rows_[*place]), 1);
    return Usage{topic.unit(), concept_articles_[concept_rows_[*place]]};
  }
  return std::nullopt;
}

}  // namespace medsum
