#include "evidence/quantities.h"

#include <bit>
#include <cmath>

#include "base/hash.h"

namespace medsum {
namespace {

bool is_part(std::span<const Lexeme> lexemes, size_t index, Part part) {
  return index < lexemes.size() && lexemes[index].part == part;
}

// Numbers in words have a key; numbers in digits have none.
bool is_number_word(std::span<const Lexeme> lexemes, size_t index) {
  return is_part(lexemes, index, Part::Number) && lexemes[index].key != 0;
}

// "two hundred and forty-two", "1.5 million"
size_t read_value(std::span<const Lexeme> lexemes, size_t start, double& value) {
  double thousands = 0;
  double rest = lexemes[start].value;
  double last = rest;
  size_t end = start + 1;
  while (true) {
    const bool bridged =
        is_part(lexemes, end, Part::Hyphen) || (is_part(lexemes, end, Part::And) && last >= 100);
    const size_t next = end + (bridged ? 1 : 0);
    if (!is_number_word(lexemes, next)) break;
    const double word = lexemes[next].value;
    if (word >= 1000) {
      thousands += rest * word;
      rest = 0;
    } else if (word == 100) {
      rest *= word;
    } else if (is_number_word(lexemes, end - 1) && last >= 20 && word < (last < 100 ? 10 : 100)) {
      rest += word;
    } else {
      break;
    }
    last = word;
    end = next + 1;
  }
  value = thousands + rest;
  return end;
}

// "mg/kg" is one unit. Periods stay words, since "mg/day" may also be written "mg daily".
size_t read_denominator(std::span<const Lexeme> lexemes, size_t start, Term& term) {
  if (!is_part(lexemes, start + 1, Part::Unit) || lexemes[start + 1].has(trait::kTemporal) ||
      !(lexemes[start].part == Part::Slash || lexemes[start].has(trait::kRate))) {
    return start;
  }
  term.unit = static_cast<Key>(hash_pair(term.unit, lexemes[start + 1].key));
  term.unit_size /= lexemes[start + 1].value;
  return start + 2;
}

// "5-10" and "5 to 10", but not "from 5 to 10".
bool opens_range(std::span<const Lexeme> lexemes, size_t start) {
  return is_part(lexemes, start, Part::Number) && is_part(lexemes, start + 2, Part::Number) &&
         lexemes[start + 2].key == 0 &&
         (lexemes[start + 1].part == Part::Hyphen ||
          (lexemes[start + 1].has(trait::kInfinitive) &&
           !is_part(lexemes, start - 1, Part::Preposition)));
}

// Rounding to single precision hides the error of a conversion.
float rounded(double value) { return static_cast<float>(value); }

bool within_bound(double value, uint8_t own_bound, double limit, uint8_t wanted) {
  const uint8_t side = wanted & (bound::kAbove | bound::kBelow);
  if ((own_bound & (bound::kAbove | bound::kBelow) & ~side) != 0) return false;
  if (side == 0) {
    constexpr double kTolerance = 0.1;
    return std::abs(value - limit) <= kTolerance * std::abs(limit);
  }
  if (rounded(value) != rounded(limit)) return (value > limit) == (side == bound::kAbove);
  return (wanted & bound::kInclusive) != 0 || own_bound == side;
}

}  // namespace

size_t read_quantity(std::span<const Lexeme> lexemes, size_t start, Term& term) {
  term.in_range = opens_range(lexemes, start) || (start > 1 && opens_range(lexemes, start - 2));
  size_t end = read_value(lexemes, start, term.value);
  const size_t unit = end + (is_part(lexemes, end, Part::Hyphen) ? 1 : 0);
  // The "daily" of "twice daily" is not the unit of 2.
  if (is_part(lexemes, unit, Part::Unit) && !lexemes[unit].has(trait::kRate)) {
    term.unit = lexemes[unit].key;
    term.unit_size = lexemes[unit].value;
    term.traits |= lexemes[unit].traits & (trait::kClinical | trait::kShare);
    end = read_denominator(lexemes, unit + 1, term);
  } else if (is_part(lexemes, end + 1, Part::Number) && is_part(lexemes, end + 2, Part::Unit) &&
             lexemes[end].part != Part::Open && lexemes[end].part > Part::Significant) {
    term.unit = lexemes[end + 2].key;  // "from 5 to 10 mg"
    term.unit_size = lexemes[end + 2].value;
  }
  if (is_part(lexemes, end, Part::Or) && end + 1 < lexemes.size() &&
      is_comparative(lexemes[end + 1]) && !is_part(lexemes, end + 2, Part::Baseline)) {
    const bool above = lexemes[end + 1].detail == effect::kUp;
    term.detail = bound::kInclusive | (above ? bound::kAbove : bound::kBelow);
    end += 2;
  }
  return end;
}

bool supports_quantity(const Term& premise, const Term& hypothesis) {
  const bool both_have_units = premise.unit != 0 && hypothesis.unit != 0;
  if (both_have_units && premise.unit != hypothesis.unit) return false;
  const double value = premise.value * (both_have_units ? premise.unit_size : 1);
  const double wanted = hypothesis.value * (both_have_units ? hypothesis.unit_size : 1);
  const bool equal = rounded(value) == rounded(wanted);
  if (hypothesis.detail == 0) return equal && (premise.detail & ~bound::kAbout) == 0;
  return (equal || premise.unit == hypothesis.unit) &&
         within_bound(value, premise.detail, wanted, hypothesis.detail);
}

std::array<Key, 2> quantity_keys(const Term& quantity) {
  const auto key = [](double value) {
    return static_cast<Key>(hash_pair(1, std::bit_cast<uint32_t>(rounded(value) + 0.0F)));
  };
  return {key(quantity.value), key(quantity.value * quantity.unit_size)};
}

}  // namespace medsum
