#pragma once

#include <type_traits>

namespace medsum {

// part / whole in the precision of `Real`, or 0 where there is no whole.
template <class Real = float>
constexpr Real share(std::type_identity_t<Real> part, std::type_identity_t<Real> whole) {
  return whole > 0 ? part / whole : 0;
}

}  // namespace medsum
