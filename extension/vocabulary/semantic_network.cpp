#include "vocabulary/semantic_network.h"

#include <span>
#include <utility>

#include "base/strings.h"
#include "embedded/semantic_network_txt.h"

namespace medsum {
namespace {

SemanticNetwork parse_built_in() {
  SemanticNetwork network;
  std::map<std::string_view, std::string> tui_of;
  for (const std::string_view line : split(embedded::semantic_network_txt(), '\n')) {
    const std::vector<std::string_view> words = split(trim(line), ' ');
    if (words.size() < 3 || words[0] == "#") continue;
    if (words[1] == ">") {
      for (const std::string_view other : std::span(words).subspan(2)) {
        network.associated_with.push_back({tui_of.at(words[0]), tui_of.at(other)});
      }
    } else {
      network.types[tui_of[words[2]] = words[1]] = {.abbreviation = std::string(words[2]),
                                                    .name = join(std::span(words).subspan(3), " "),
                                                    .tree_number = std::string(words[0])};
    }
  }
  return network;
}

// "A" is above "A1", and "A1" is above "A1.4" but not above "A14".
bool is_above(std::string_view upper, std::string_view lower) {
  return !upper.empty() && upper.size() < lower.size() && lower.starts_with(upper) &&
         (upper.size() == 1 || lower[upper.size()] == '.');
}

using Families = std::map<std::string_view, std::set<std::string_view>>;

// Each type with all its descendants. A user's links may hold cycles.
Families find_families(const SemanticNetwork& network) {
  Families families;
  for (const auto& [tui, type] : network.types) {
    families[tui].insert(tui);
    const auto listed = network.parents.find(tui);
    for (const auto& [other_tui, other] : network.types) {
      if (listed != network.parents.end() ? listed->second.contains(other_tui)
                                          : is_above(other.tree_number, type.tree_number)) {
        families[other_tui].insert(tui);
      }
    }
  }
  for (const auto& [middle, below] : families) {  // Warshall's closure.
    for (auto& [tui, family] : families) {
      if (tui != middle && family.contains(middle)) family.insert(below.begin(), below.end());
    }
  }
  return families;
}

}  // namespace

const SemanticNetwork& SemanticNetwork::built_in() {
  static const SemanticNetwork network = parse_built_in();
  return network;
}

std::vector<std::set<size_t>> SemanticNetwork::inherited_associations() const {
  const Families families = find_families(*this);
  std::set<std::pair<std::string_view, std::string_view>> held, blocked;
  for (const NetworkLink& link : associated_with) {
    if (link.status == LinkStatus::NotInherited) {
      held.emplace(link.first, link.second);
      continue;
    }
    auto& pairs = link.status == LinkStatus::Blocked ? blocked : held;
    for (const std::string_view first : families.at(link.first)) {
      for (const std::string_view second : families.at(link.second)) pairs.emplace(first, second);
    }
  }
  std::map<std::string_view, size_t> index_of;
  for (const auto& [tui, type] : types) index_of.emplace(tui, index_of.size());
  std::vector<std::set<size_t>> associations(types.size());
  for (const auto& pair : held) {
    if (blocked.contains(pair)) continue;
    associations[index_of.at(pair.first)].insert(index_of.at(pair.second));
    associations[index_of.at(pair.second)].insert(index_of.at(pair.first));
  }
  return associations;
}

}  // namespace medsum
