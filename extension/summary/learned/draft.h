// A summary in the making: a set of candidates whose value and length follow each change.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "summary/learned/search.h"

namespace medsum::learned {

class Draft {
 public:
  struct Prices {
    double word = 0;  // What a word of bonus or penalty is worth.

    double length_penalty = 0;  // For each word of a chosen sentence.
  };

  Draft(const Phrases& phrases, std::span<const Forecast> forecasts,
        std::span<const Candidate> candidates, float word_weight);

  void restart(Prices prices);
  void add(uint32_t candidate);
  void remove(uint32_t candidate);
  // What add() would bring, but for the words that a sentence shares with its own long forms.
  double gain(uint32_t candidate) const;

  bool has(uint32_t candidate) const { return entries_[candidate].chosen; }
  const std::vector<uint32_t>& chosen() const { return chosen_; }
  double value() const { return value_; }
  uint32_t words_of(uint32_t candidate) const { return entries_[candidate].words; }
  // The longer of the verbatim and the readable form.
  int64_t words() const { return std::max(verbatim_words_, readable_words_); }
  int64_t words_with(uint32_t candidate) const;

 private:
  // More uses of a phrase than this are worth nothing.
  static constexpr uint32_t kMostUses = 22;
  struct PhraseState {
    uint32_t count = 0;
    std::array<float, kMostUses + 1> totals{};  // The worth of 0, 1, 2… uses.

    float worth(uint32_t uses) const { return totals[std::min(uses, kMostUses)]; }
  };
  struct Use {
    uint32_t phrase;  // Index into states_.
    uint32_t times;
  };
  class PhraseIndex;
  struct Entry {
    std::vector<Use> uses;
    std::vector<uint32_t> needs;    // Abbreviations that it leaves unexplained.
    std::vector<uint32_t> defines;  // Those that it explains, before any candidate needs them.
    uint32_t words = 0;
    bool chosen = false;
  };
  struct AbbreviationState {
    std::vector<Use> uses;
    uint32_t added_words = 0;
    int needed = 0;
    int defined = 0;
    bool spelled_out() const { return needed > 0 && defined == 0; }
  };

  void change(uint32_t candidate, int step);
  void change_phrases(std::span<const Use> uses, int step);
  float gain_of(std::span<const Use> uses) const;
  void change_abbreviation(uint32_t abbreviation, int AbbreviationState::*counter, int step);
  // The bonuses and penalties that follow from adding a candidate that is not in the draft.
  double adjustment(uint32_t candidate) const;

  std::span<const Candidate> candidates_;
  std::vector<Entry> entries_;
  std::vector<PhraseState> states_;
  std::vector<AbbreviationState> abbreviations_;

  std::vector<uint32_t> chosen_;
  Prices prices_;
  double value_ = 0;
  int64_t verbatim_words_ = 0;
  int64_t readable_words_ = 0;
};

}  // namespace medsum::learned
