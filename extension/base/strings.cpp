#include "base/strings.h"

#include <array>
#include <charconv>

namespace medsum {

void append(std::string& text, double number) {
  std::array<char, 32> digits{};
  const auto written = std::to_chars(digits.data(), digits.data() + digits.size(), number);
  text.append(digits.data(), written.ptr);
}

}  // namespace medsum
