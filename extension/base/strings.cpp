#include "base/strings.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>

namespace medsum {

void append(std::string& text, double number) {
  if (std::trunc(number) == number && std::abs(number) < 1e15) {
    return append(text, static_cast<int64_t>(number));  // Not "1e+06".
  }
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number);
  text.append(digits.data(), written.ptr);
}

}  // namespace medsum
