// Where in a document each phrase is used, and how good the sentences that use it are.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "summary/learned/outline.h"

namespace medsum::learned {

// Counts are of sentences.
struct Spread {
  uint32_t sentences = 0;
  uint32_t sections = 0;
  uint32_t first = 0;
  uint32_t last = 0;
  std::array<uint16_t, kSectionRoles> by_role{};
  std::array<uint16_t, kZones> by_zone{};
  uint16_t cited = 0;
  uint16_t bracketed = 0;
  uint16_t after_punctuation = 0;
  uint8_t role_set = 0;  // One bit per role.

  int roles() const { return std::popcount(role_set); }
};

std::vector<Spread> measure_spread(const Phrases& phrases, const Outline& outline);

// The scores of the sentences that use a phrase.
struct Support {
  float best = 0;
  float second = 0;
  float sum = 0;
  float cubes = 0;  // Their sum heeds only the good sentences.
  uint32_t best_sentence = 0;
  uint32_t best_term = 0;  // Index within that sentence.

  float best_apart_from(uint32_t sentence) const {
    return sentence == best_sentence ? second : best;
  }
};

// `scores` has one positive value per sentence.
std::vector<Support> measure_support(const Phrases& phrases, std::span<const float> scores);

}  // namespace medsum::learned
