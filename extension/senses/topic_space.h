// A space in which stems, and the concepts that the training articles mention, lie close together
// if they occur in similar paragraphs. tools/train/context.py fits it.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "models/weights.h"
#include "senses/key_index.h"
#include "senses/stem_counts.h"
#include "vocabulary/mentions.h"

namespace medsum {

class Topic {
 public:
  static constexpr size_t kDimensions = 64;

  void add(std::span<const int8_t, kDimensions> row, float weight);
  void add(const Topic& other, float weight = 1);
  Topic unit() const;  // Zero stays zero.
  float dot(const Topic& other) const;
  std::span<const float> values() const { return values_; }

 private:
  std::array<float, kDimensions> values_{};
};

// How the training articles use a concept, where they name it unambiguously.
struct Usage {
  Topic topic;
  uint32_t articles = 0;
};

// The hashes by which the space knows a concept: of its CUI and, for vocabularies with other
// identifiers, of its name.
std::array<uint32_t, 2> concept_keys(const Vocabulary& vocabulary, ConceptId id);

// Every topic that this returns has unit length, or is zero if no word of it is known.
class TopicSpace {
 public:
  explicit TopicSpace(const Weights& file);

  // The inverse paragraph frequency of a stem_key(); the highest, for an unknown one.
  float rarity(uint32_t stem) const;

  Topic of_words(std::span<const StemCount> counts) const;
  Topic of_profile(std::span<const ProfileWord> profile) const;
  // The words around a mention, within `bounds` (of tokens), weighted by their nearness.
  Topic around(const Mention& mention, const Document& document, Span bounds) const;
  std::optional<Usage> usage(const Vocabulary& vocabulary, ConceptId id) const;

 private:
  void add_stem(Topic& topic, uint32_t stem, float weight) const;

  KeyIndex stem_rows_;
  std::span<const int8_t> stem_topics_;
  std::span<const float> rarities_;
  float highest_rarity_;
  KeyIndex concept_keys_;
  std::span<const uint16_t> concept_rows_;  // By key.
  std::span<const int8_t> concept_topics_;
  std::span<const uint16_t> concept_articles_;
};

}  // namespace medsum
