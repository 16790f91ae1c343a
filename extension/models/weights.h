// Trained weights: named, typed arrays that are read in place from compiled-in bytes.
//
//   const Weights weights(embedded::summarizer_weights());
//   std::span<const float> prior = weights.array<float>("prior");
//
// tools/train/weights.py writes the format, which is little-endian:
//   64 bytes      "MEDSUMW1", the number of arrays (uint32), zeros
//   64 per array  name (52 bytes) and NumPy type code such as "f4" (4 bytes), both padded with
//                 zeros; the offset and the size of its data in bytes (uint32 each)
//   the data      each array starts at a multiple of 64
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace medsum {

// NumPy's name for an arithmetic type: "f4", "u1", "i2"…
template <class Number>
inline constexpr std::array<char, 3> kTypeCode = {
    std::is_floating_point_v<Number> ? 'f' : (std::is_signed_v<Number> ? 'i' : 'u'),
    static_cast<char>('0' + sizeof(Number)), '\0'};

// A view: it copies nothing. A damaged file, a missing name or a wrong type throws Error.
class Weights {
 public:
  explicit Weights(std::string_view bytes);  // Aligned to 8 at least; must outlive all results.

  template <class Number>
  std::span<const Number> array(std::string_view name) const {
    const std::string_view data = find(name, kTypeCode<Number>.data());
    return {reinterpret_cast<const Number*>(data.data()), data.size() / sizeof(Number)};
  }
  float number(std::string_view name) const;
  std::vector<std::string_view> strings(std::string_view name) const;

 private:
  std::string_view find(std::string_view name, std::string_view type) const;
  std::string_view bytes_;
  std::string_view directory_;
};

}  // namespace medsum
