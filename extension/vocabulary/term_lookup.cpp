#include "vocabulary/term_lookup.h"

#include <algorithm>

#include "base/strings.h"

namespace medsum {
namespace {

// Of a term's senses, only those with the best fit are candidates.
enum class Fit : uint8_t { None, Alias, OtherNumber, SameNumber, ShortForm };

// What can follow the key in longer terms: see kIndexedGaps.
uint32_t follow_mask(std::span<const TermEntry> entries) {
  return !entries.empty() && entries.front().is(TermEntry::kPrefix) ? entries.front().value : 0;
}

// A run of words that has a term's key.
class Occurrence {
 public:
  Occurrence(std::span<const TermWord> words, const TermWord* next, bool in_capitals)
      : words_(words), next_(next) {
    bool has_content = false;
    for (const TermWord& word : words) {
      plural_ |= word.key->plural;
      has_content |= word.key->is_content();
    }
    const std::string_view first = words.front().source;
    if (has_content && words.size() == 1 && first.size() > 2 && is_lower(first[1])) return;
    const TermShape& written = shape();
    const bool is_capitals = written.capitals == written.letters && !written.is_phrase;
    // "WAS" can be a term, but never "Was", "T" or "in 2".
    possible_ = (has_content && (written.letters > 1 || written.has_digit || is_ion())) ||
                (is_capitals && written.letters > 1 && !written.has_space && !in_capitals);
    looks_abbreviated_ = is_capitals && written.letters <= 4 && !written.has_digit && !in_capitals;
  }

  Fit fit(const TermEntry& entry) {
    if (!possible_) return Fit::None;
    const bool same_number = entry.is(TermEntry::kPlural) == plural_;
    if (entry.is(TermEntry::kShortForm)) {
      return spells(entry, same_number) ? Fit::ShortForm : Fit::None;
    }
    if (looks_abbreviated_ && !(entry.is(TermEntry::kLowerCase) && same_number)) return Fit::None;
    if (entry.is(TermEntry::kInverted) && next_ != nullptr && next_->key->is_content()) {
      return Fit::None;
    }
    if ((entry.is(TermEntry::kUpperFirst) && !is_in_capitals(words_.front().source)) ||
        (entry.is(TermEntry::kUpperLast) && !is_in_capitals(words_.back().source))) {
      return Fit::None;
    }
    return same_number ? Fit::SameNumber : Fit::OtherNumber;
  }

 private:
  const TermShape& shape() { return shape_ ? *shape_ : shape_.emplace(words_); }

  bool is_ion() const {
    return words_.size() == 2 && words_[1].source == "+" && !words_[1].after_space;
  }

  // "P53" and "SiRNA" are no English words, so their case may differ from the short form's.
  bool spells(const TermEntry& short_form, bool same_number) {
    const TermShape& written = shape();
    if (written.spelling == short_form.spelling) return true;
    return !written.has_space && same_number &&
           (written.has_digit || (written.has_inner_capital && written.letters > 3));
  }

  std::span<const TermWord> words_;
  const TermWord* next_;
  std::optional<TermShape> shape_;
  bool plural_ = false;
  bool possible_ = true;
  bool looks_abbreviated_ = false;  // "CAT" is no cat.
};

}  // namespace

void TermLookup::prefetch(std::span<const TermWord> words) {
  constexpr size_t kMostWords = 256;  // More would not stay in the processor's cache.
  words = words.first(std::min(words.size(), kMostWords));
  const auto fetch_wanted = [&] {
    vocabulary_.prefetch_terms(wanted_keys_);
    wanted_keys_.clear();
  };
  for (const TermWord& word : words) {
    if (!single_words_[reader_.number_of(*word.key)])
      wanted_keys_.push_back(TermKey(*word.key).value());
  }
  fetch_wanted();
  for (size_t at = 0; at + 1 < words.size(); ++at) {
    const WordKey& next = *words[at + 1].key;
    TermKey key(*words[at].key);
    if (key.has_gap_before(next) &&
        (follow_mask(entries_of_single(*words[at].key)) >> next.initial & 1) == 0)
      continue;
    key.add(next);
    wanted_keys_.push_back(key.value());
  }
  fetch_wanted();
}

TermLookup::Entries TermLookup::entries_of_single(const WordKey& word) {
  std::optional<Entries>& entries = single_words_[reader_.number_of(word)];
  if (!entries) entries = vocabulary_.term_entries(TermKey(word).value());
  return *entries;
}

TermLookup::Match TermLookup::longest(std::span<const TermWord> words) {
  const auto limit = static_cast<uint32_t>(std::min<size_t>(words.size(), kMaxTermWords));
  candidates_.clear();
  TermKey key;
  uint32_t possible_gaps = ~0U;  // A mask: the numbers of gaps that a term from here can have.
  uint32_t length = 0;
  while (length < limit) {
    key.add(*words[length++].key);
    Entries entries;
    if (length == 1) {
      entries = entries_of_single(*words[0].key);
    } else if ((possible_gaps >> key.gaps() & 1) != 0) {
      entries = vocabulary_.term_entries(key.value());
    }
    const uint32_t follow = follow_mask(entries);
    if (follow != 0) entries = entries.subspan(1);
    if (!entries.empty() && (length > 1 || !words[0].key->too_general))
      candidates_.emplace_back(length, entries);
    if (length == limit || !key.has_gap_before(*words[length].key)) continue;
    const uint32_t gap = key.gaps() + 1;
    if (gap == kIndexedGaps) possible_gaps = follow;
    if ((gap < kIndexedGaps ? follow >> words[length].key->initial & 1 : possible_gaps >> gap) ==
        0) {
      break;
    }
  }
  for (; !candidates_.empty(); candidates_.pop_back()) {
    const auto& [candidate_length, entries] = candidates_.back();
    if (select_senses(entries, words, candidate_length)) return {candidate_length, length + 1};
  }
  return {0, length + 1};
}

bool TermLookup::select_senses(Entries entries, std::span<const TermWord> words, uint32_t length) {
  Occurrence occurrence(words.first(length), length < words.size() ? &words[length] : nullptr,
                        in_capitals_);
  senses_.clear();
  Fit best = Fit::None;
  uint8_t best_rank = 0;
  for (const TermEntry& entry : entries) {
    Fit fit = entry.is(TermEntry::kPrefix) ? Fit::None : occurrence.fit(entry);
    if (entry.is(TermEntry::kAlias)) fit = std::min(fit, Fit::Alias);
    if (fit == Fit::None || fit < best) continue;
    if (fit == Fit::Alias && best == fit && entry.rank > best_rank) continue;
    if (fit > best) senses_.clear();
    best = fit;
    best_rank = entry.rank;
    if (senses_.empty() || senses_.back() != entry.value) senses_.push_back(entry.value);
  }
  return !senses_.empty();
}

}  // namespace medsum
