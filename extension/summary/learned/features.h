// What the boosted trees see. The training program takes its features from these same functions.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "base/share.h"
#include "summary/learned/outline.h"
#include "summary/learned/phrases.h"
#include "summary/learned/spread.h"

namespace medsum::learned {

// All that is known of a document before the trees are asked.
struct Reading {
  Reading(const Document& source, const PhraseTable& table)
      : document(source),
        phrases(source),
        outline(phrases, table),
        spreads(measure_spread(phrases, outline)) {}

  const Document& document;
  Phrases phrases;
  Outline outline;
  std::vector<Spread> spreads;  // By phrase.
};

// Rows of equal width. A feature's name starts with its group: "position.in_section".
class FeatureRows {
 public:
  template <class Number>
  void add(std::string_view name, Number value) {
    if (in_first_row_) names_.push_back(name);
    values_.push_back(static_cast<float>(value));
  }
  void end_row(size_t rows_in_all) {
    if (in_first_row_) values_.reserve(rows_in_all * names_.size());
    in_first_row_ = false;
  }

  std::span<const std::string_view> names() const { return names_; }
  std::span<const float> values() const { return values_; }

 private:
  std::vector<std::string_view> names_;
  std::vector<float> values_;
  bool in_first_row_ = true;
};

// One row per sentence.
FeatureRows sentence_features(const Reading& reading);

// Describes phrases in the light of the sentences' scores.
class PhraseFeatures {
 public:
  PhraseFeatures(const Reading& reading, std::span<const float> sentence_scores);

  FeatureRows rows(std::span<const PhraseId> ids) const;

 private:
  static constexpr std::array<uint32_t, 2> kTopSentences = {8, 24};

  void count_top_uses(uint32_t sentence, uint32_t rank);
  void add_own(PhraseId id, FeatureRows& rows) const;
  void add_support(PhraseId id, FeatureRows& rows) const;
  void add_best_use(PhraseId id, FeatureRows& rows) const;
  void add_neighbour(PhraseId id, FeatureRows& rows) const;

  const Reading& reading_;
  std::span<const float> scores_;
  std::vector<uint32_t> ranks_;  // By sentence, from 0.
  std::vector<Support> supports_;
  std::vector<std::array<uint16_t, kTopSentences.size()>> top_uses_;  // By phrase.
  std::vector<float> best_pair_chances_;                              // By word.
  float top_mean_ = 0;
  float total_cubes_ = 0;
};

// Sentence indexes by falling score; earlier ones first among equals.
std::vector<uint32_t> best_first(std::span<const float> scores);

}  // namespace medsum::learned
