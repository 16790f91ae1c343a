// The ways in which a hypothesis can use a premise's words and still say something else.
#pragma once

#include <bitset>
#include <cstdint>

#include "evidence/alignment.h"

namespace medsum {

enum class Conflict : uint8_t {
  Negation,      // One denies what the other affirms.
  Direction,     // Their findings exclude each other.
  Overstated,    // The premise's finding allows the hypothesis's, but does not imply it.
  Unfounded,     // The hypothesis has a finding, and the premise none about the same thing.
  Antonym,       // "acute" for "chronic".
  Absence,       // "with" for "without".
  Swapped,       // Two things changed places.
  Misattached,   // A finding or a number moved to something else.
  Hedge,         // A doubt was dropped, or advice added.
  Cause,         // An association became a cause.
  Significance,  // The hypothesis alone calls it significant.
  Widened,       // A word was dropped that the claim depends on: "deficiency", "no serious".
  Quantity,      // A number that the premise does not support.
  Vague,         // A few of its words occur in a long premise, and little else ties it there.
  Count,
};

class Conflicts {
 public:
  void add(Conflict conflict, bool holds = true) {
    if (holds) bits_.set(static_cast<size_t>(conflict));
  }
  bool has(Conflict conflict) const { return bits_[static_cast<size_t>(conflict)]; }
  bool any() const { return bits_.any(); }

 private:
  std::bitset<static_cast<size_t>(Conflict::Count)> bits_;
};

// Negation, direction, hedging and cause, clause by clause.
void find_claim_conflicts(const Alignment& alignment, Conflicts& conflicts);
// The same for one clause of the hypothesis. The premise must have a clause.
void find_claim_conflicts(const Alignment& alignment, size_t clause, Conflicts& conflicts);

// Which things play which part, and which numbers belong to them.
void find_role_conflicts(const Alignment& alignment, Conflicts& conflicts);

// Which way a comparison in a clause of the hypothesis goes by the premise's numbers alone: "3 with
// A and 5 with B" is lower with A. 0 if they do not tell.
Effect effect_of_numbers(const Alignment& alignment, const Clause& clause);

inline Conflicts find_conflicts(const Alignment& alignment) {
  Conflicts conflicts;
  find_claim_conflicts(alignment, conflicts);
  find_role_conflicts(alignment, conflicts);
  return conflicts;
}

}  // namespace medsum
