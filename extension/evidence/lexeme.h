// A word or fixed phrase, with what entailment needs to know about it.
#pragma once

#include <array>
#include <cstdint>

namespace medsum {

// Words that mean the same have the same key.
using Key = uint32_t;

// The parts up to Unit become terms; the others give a sentence its structure.
enum class Part : uint8_t {
  Content,
  Light,  // "patients", "showed"
  Direction,
  Number,
  Unit,
  Significant,
  Ignored,
  Determiner,
  Be,
  Auxiliary,
  Preposition,
  Of,
  By,
  Baseline,  // "than", "compared with"
  And,
  Or,
  Comma,
  Stop,
  Contrast,
  Relative,
  Open,
  Close,
  Hyphen,
  Slash,
  Not,      // Negates a clause.
  No,       // Negates a clause or, after a preposition, a noun phrase.
  Without,  // Negates a noun phrase.
  Un,       // Negates the next word or, after "be", the clause.
  Hedge,
  Bound,  // "at least"
};

// What a finding allows, as a set of five cases. One finding entails another if it is a subset.
using Effect = uint8_t;
namespace effect {
inline constexpr Effect kUpGood = 1, kUpBad = 2, kDownGood = 4, kDownBad = 8, kSame = 16;
inline constexpr Effect kUp = kUpGood | kUpBad, kDown = kDownGood | kDownBad;
inline constexpr Effect kBetter = kUpGood | kDownGood, kWorse = kUpBad | kDownBad;
inline constexpr Effect kChanged = kUp | kDown, kAny = kChanged | kSame;
}  // namespace effect

namespace hedge {
inline constexpr uint8_t kPossible = 1, kInquiry = 2, kAdvice = 4, kCondition = 8;
}

namespace bound {
inline constexpr uint8_t kAbove = 1, kBelow = 2, kInclusive = 4, kAbout = 8;
}

// What a light noun measures.
namespace measure {
inline constexpr uint8_t kHowOften = 1, kHowLong = 2, kHowMuch = 4;
}

namespace trait {
enum : uint32_t {
  kVerb = 1 << 0,
  kPast = 1 << 1,
  kGerund = 1 << 2,
  kIntransitive = 1 << 3,
  kSymmetric = 1 << 4,    // Its arguments may change places.
  kLink = 1 << 5,         // "led to", which a direction that follows takes over.
  kAssociative = 1 << 6,  // Claims no cause.
  kBackward = 1 << 7,     // "results from": the cause comes second.
  kRanks = 1 << 8,        // "superior to": about the things compared, not about a measure.
  kOpposed = 1 << 9,      // The opposite of what its key stands for.
  kPrivative = 1 << 10,   // "deficiency"
  kGood = 1 << 11,
  kBad = 1 << 12,
  kClinical = 1 << 13,
  kCapitals = 1 << 14,    // Written as an acronym.
  kRate = 1 << 15,        // "per", and units that imply it: "daily".
  kCompares = 1 << 16,    // "superior to": a baseline follows.
  kGraded = 1 << 17,      // "dose": "high" before it is part of a name.
  kBare = 1 << 18,        // The word "not" itself.
  kNoun = 1 << 19,        // "reduction", and the prepositions that introduce its theme.
  kInverse = 1 << 20,     // "survival": more of it is less of its opposite.
  kTemporal = 1 << 21,    // A unit of time; or "before", a preposition that is also a term.
  kShare = 1 << 22,       // "%"
  kInfinitive = 1 << 23,  // "to", and phrases that end in it.

  kSetsAside = 1 << 24,  // "adjusted for": what follows plays no part in the finding.
  kTense = kVerb | kPast | kGerund,
};
}

struct Lexeme {
  Key key = 0;
  Part part = Part::Content;
  uint8_t detail = 0;  // A Direction's Effect, or the bits of a hedge, bound or measure.
  char initial = 0;
  uint32_t traits = 0;
  uint32_t letters = 0;           // A bit for each letter that it has.
  float weight = 0;               // How specific it is: its inverse document frequency.
  std::array<Key, 2> broader{};   // What it is a kind of, or 0.
  uint32_t token = 0;             // Its place in the text.
  double value = 0;               // A Number's value, or a Unit's size.
  std::array<char, 8> opening{};  // Its first letters, padded with zeros.

  bool has(uint32_t any_of) const { return (traits & any_of) != 0; }
};

}  // namespace medsum
