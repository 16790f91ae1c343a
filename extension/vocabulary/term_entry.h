// The term dictionary maps a TermKey's value to these entries.
#pragma once

#include <cstdint>

namespace medsum {

// One sense of a term, or the sign that longer terms start this way. A key's prefix entry comes
// first, then its senses by rank, those of one concept together.
struct TermEntry {
  enum Flag : uint8_t {
    kPrefix = 1,
    kPlural = 2,
    kShortForm = 4,    // Case counts: "WAS", "Ca".
    kLowerCase = 8,    // Its source may have dropped the case: "copd".
    kInverted = 16,    // "Hypertension, Renal", which a list in the text can mimic.
    kUpperFirst = 32,  // It starts with a function word in capitals: "NO synthase".
    kUpperLast = 64,   // It ends with one: "vitamin A".
    kAlias = 128,      // Not in the tables: it counts only where no term of theirs fits.
  };

  uint32_t check = 0;  // The low half of the key.
  // A sense's ConceptId. For a prefix, a mask of what can follow: see kIndexedGaps.
  uint32_t value = 0;
  uint16_t spelling = 0;  // A short form's TermShape::spelling.
  uint8_t flags = 0;
  uint8_t rank = 0;  // The lowest is the first sense.

  bool is(Flag flag) const { return (flags & flag) != 0; }
};

// A term has a prefix entry before each of its first kIndexedGaps gaps. The last of them marks the
// term's number of gaps in its mask; the others mark the WordKey::initial of the next word.
inline constexpr uint32_t kIndexedGaps = 3;

// Longer terms are not matched. Punctuation counts, except hyphens and apostrophes.
inline constexpr uint32_t kMaxTermWords = 24;

}  // namespace medsum
