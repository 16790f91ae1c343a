#include "vocabulary/readers/derived_types.h"

#include <map>

#include "base/strings.h"
#include "embedded/derived_types_txt.h"
#include "vocabulary/semantic_network.h"

namespace medsum {

const Terminology::Type* derived_type(std::string_view key) {
  static const auto types = [] {
    std::map<std::string_view, Terminology::Type> by_key;
    for (const std::string_view line : split(embedded::derived_types_txt(), '\n')) {
      if (line.empty() || line.starts_with('#')) continue;
      const std::vector<std::string_view> words = split(trim(line), ' ');
      const std::string tui(words.front());
      const NetworkType& type = SemanticNetwork::built_in().types.at(tui);
      for (size_t i = 1; i < words.size(); ++i)
        by_key[words[i]] = {tui, type.name, type.tree_number};
    }
    return by_key;
  }();
  const auto found = types.find(key);
  return found == types.end() ? nullptr : &found->second;
}

}  // namespace medsum
