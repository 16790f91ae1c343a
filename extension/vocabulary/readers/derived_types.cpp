#include "vocabulary/readers/derived_types.h"

#include <map>

#include "base/strings.h"
#include "embedded/derived_types_txt.h"

namespace medsum {

const Terminology::Type* derived_type(std::string_view key) {
  static const auto types = [] {
    std::map<std::string_view, Terminology::Type> by_key;
    for (const std::string_view line : split(embedded::derived_types_txt(), '\n')) {
      if (line.empty() || line.starts_with('#')) continue;
      const std::vector<std::string_view> fields = split(trim(line), '|');
      for (const std::string_view each : split(fields[2], ' ')) {
        by_key[each] = {std::string(fields[0]), std::string(fields[1])};
      }
    }
    return by_key;
  }();
  const auto found = types.find(key);
  return found == types.end() ? nullptr : &found->second;
}

}  // namespace medsum
