#include "summary/learned/draft.h"

#include <algorithm>

namespace medsum::learned {
namespace {

// Computed afresh from the count, so that undoing a change restores the very same number.
float worth_after(Worth worth, uint32_t uses) {
  constexpr uint32_t kMostUses = 32;
  if (uses >= kMostUses) return 0;
  for (; uses > 0; uses /= 2, worth.decay *= worth.decay) {
    if (uses % 2 == 1) worth.first *= worth.decay;
  }
  return worth.first;
}

}  // namespace

Draft::Draft(const Phrases& phrases, std::span<const Worth> worths,
             std::span<const Candidate> candidates)
    : phrases_(phrases),
      worths_(worths),
      candidates_(candidates),
      abbreviations_(phrases.document().article().abbreviations.size()) {
  states_.reserve(worths.size());
  for (const Worth& worth : worths) states_.push_back({worth.first, worth.decay});
  for (const Candidate& candidate : candidates) {
    Entry& entry = entries_.emplace_back();
    entry.words = phrases.document().word_count(candidate.sentence);
    entry.uses.reserve(2 * phrases.terms(candidate.sentence).size());
    for (const Term& term : phrases.terms(candidate.sentence)) {
      for (const PhraseId id : {term.word, term.pair}) {
        if (states_[id].count++ == 0) entry.uses.push_back({id, 0});
      }
    }
    for (Use& use : entry.uses) std::swap(use.times, states_[use.phrase].count);

    for (const ShortForm& use : candidate.readable.short_forms) {
      uint32_t& added_words = abbreviations_[use.abbreviation].added_words;
      if (use.added_words > 0) {
        entry.needs.push_back(use.abbreviation);
        added_words = use.added_words;
      } else if (added_words == 0) {
        entry.defines.push_back(use.abbreviation);
      }
    }
  }
}

void Draft::restart(Prices prices) {
  while (!chosen_.empty()) remove(chosen_.back());
  value_ = 0;
  prices_ = prices;
}

void Draft::add(uint32_t candidate) {
  value_ += adjustment(candidate);
  change(candidate, 1);
  chosen_.push_back(candidate);
}

void Draft::remove(uint32_t candidate) {
  chosen_.erase(std::find(chosen_.rbegin(), chosen_.rend(), candidate).base() - 1);
  change(candidate, -1);
  value_ -= adjustment(candidate);
}

double Draft::gain(uint32_t candidate) const {
  float sum = 0;
  for (const Use use : entries_[candidate].uses) {
    const PhraseState& state = states_[use.phrase];
    float worth = state.next;
    sum += worth;
    for (uint32_t time = 1; time < use.times; ++time) sum += worth *= state.decay;
  }
  for (const uint32_t abbreviation : entries_[candidate].needs) {
    if (abbreviations_[abbreviation].needed + abbreviations_[abbreviation].defined > 0) continue;
    for (const PhraseId id : phrases_.long_form(abbreviation)) sum += states_[id].next;
  }
  return sum + adjustment(candidate);
}

int64_t Draft::words_with(uint32_t candidate) const {
  const Entry& entry = entries_[candidate];
  int64_t readable = readable_words_ + candidates_[candidate].readable.words;
  for (const uint32_t abbreviation : entry.needs) {
    const AbbreviationState& state = abbreviations_[abbreviation];
    if (state.needed + state.defined == 0) readable += state.added_words;
  }
  for (const uint32_t abbreviation : entry.defines) {
    const AbbreviationState& state = abbreviations_[abbreviation];
    if (state.spelled_out()) readable -= state.added_words;
  }
  return std::max(readable, verbatim_words_ + entry.words);
}

void Draft::change(uint32_t candidate, int step) {
  Entry& entry = entries_[candidate];
  entry.chosen = step > 0;
  parts_[static_cast<size_t>(candidates_[candidate].part)] += step;
  verbatim_words_ += step * int64_t{entry.words};
  readable_words_ += step * int64_t{candidates_[candidate].readable.words};
  for (const Use use : entry.uses) {
    for (uint32_t time = 0; time < use.times; ++time) change_phrase(use.phrase, step);
  }
  for (const uint32_t id : entry.needs) change_abbreviation(id, &AbbreviationState::needed, step);
  for (const uint32_t id : entry.defines)
    change_abbreviation(id, &AbbreviationState::defined, step);
}

void Draft::change_phrase(PhraseId phrase, int step) {
  PhraseState& state = states_[phrase];
  if (step > 0) value_ += state.next;
  state.count += step;
  state.next = worth_after(worths_[phrase], state.count);
  if (step < 0) value_ -= state.next;
}

void Draft::change_abbreviation(uint32_t abbreviation, int AbbreviationState::*counter, int step) {
  AbbreviationState& state = abbreviations_[abbreviation];
  const bool was_spelled_out = state.spelled_out();
  state.*counter += step;
  if (state.spelled_out() == was_spelled_out) return;
  const int direction = was_spelled_out ? -1 : 1;
  readable_words_ += direction * int64_t{state.added_words};
  for (const PhraseId id : phrases_.long_form(abbreviation)) change_phrase(id, direction);
}

double Draft::adjustment(uint32_t candidate) const {
  const Candidate& own = candidates_[candidate];
  const auto is_chosen = [&](size_t index, uint32_t sentence) {
    return index < entries_.size() && has(index) && candidates_[index].sentence == sentence;
  };
  double words = own.bonus - prices_.length_penalty * entries_[candidate].words;
  if (parts_[static_cast<size_t>(own.part)] == 0) words += prices_.part_bonus;
  if (!is_chosen(candidate - 1, own.sentence - 1)) words -= own.penalty_alone;
  if (is_chosen(candidate + 1, own.sentence + 1)) words += candidates_[candidate + 1].penalty_alone;
  return words * prices_.word;
}

}  // namespace medsum::learned
