// The UMLS Semantic Network: built in, and amended by a vocabulary's own tables.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace medsum {

struct NetworkType {
  std::string abbreviation;  // "dsyn"
  std::string name;          // "Disease or Syndrome"
  std::string tree_number;   // "B2.2.1.2.1"
};

// SRSTR's link status.
enum class LinkStatus : uint8_t { Inherited, NotInherited, Blocked };

struct NetworkLink {
  std::string first, second;  // TUIs.
  LinkStatus status = LinkStatus::Inherited;
};

struct SemanticNetwork {
  std::map<std::string, NetworkType, std::less<>> types;  // By TUI.
  // By TUI. A type that is not listed descends from the types whose tree numbers start its own.
  std::map<std::string, std::set<std::string>, std::less<>> parents;
  std::vector<NetworkLink> associated_with;

  // Today's 127 types.
  static const SemanticNetwork& built_in();

  // For each type, in the order of `types`, the indexes of those that it is associated with in
  // either direction, after inheritance.
  std::vector<std::set<size_t>> inherited_associations() const;
};

}  // namespace medsum
