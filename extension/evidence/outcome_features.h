// What each of the six outcome classifiers sees of a sentence. Training reads the same features.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "evidence/outcomes.h"

namespace medsum {

class OutcomeFeatures {
 public:
  // In the order of kOutcomeClassifiers.
  using PerClassifier = std::array<std::vector<Hash>, kOutcomeClassifiers.size()>;

  OutcomeFeatures(const Document& document, const Vocabulary* vocabulary);

  // Call it once for each sentence, in order, since a sentence's concepts are compared with
  // earlier ones. The result is valid until the next call.
  const PerClassifier& next();

 private:
  void mark_concepts(const Vocabulary& vocabulary);
  void find_cues(uint32_t sentence, std::vector<Hash>& found) const;
  void add_cues(std::vector<Hash>& features);
  void add_words(std::vector<Hash>& words, std::vector<Hash>& ngrams);
  void add_position(std::vector<Hash>& features) const;
  void add_concepts(std::vector<Hash>& features);

  struct StemState {
    Hash unit = 0;          // The stem's hash; all numbers share one.
    uint32_t last_bag = 0;  // The last sentence whose bag of words holds it, plus 1.
    uint8_t group = 0;      // Its semantic group, plus 1.
    bool mentioned = false;
    bool in_title = false;
  };

  const Document& document_;
  uint32_t sentence_ = 0;
  std::vector<StemState> stems_;
  std::vector<Hash> word_units_;  // By word: like StemState::unit, but keeps the tense.
  std::vector<uint8_t> opens_cue_;
  std::array<std::vector<Hash>, 3> nearby_cues_;  // Of the sentence before, this one and the next.
  std::vector<uint8_t> concept_groups_;  // By token, with a vocabulary: like StemState::group.
  uint32_t previous_groups_ = 0;         // A bit for each group in the sentence before.
  PerClassifier features_;
};

}  // namespace medsum
