#include "vocabulary/compiler/types.h"

#include <tuple>

#include "base/strings.h"
#include "text/word_set.h"

namespace medsum {
namespace {

using TypeTable = decltype(SemanticNetwork::types);

void require_room(const TypeTable& types) {
  if (types.size() <= TypeSet().size()) return;
  throw InputError(concat("the vocabulary has more than ", TypeSet().size(),
                          " semantic types, counting the built-in ones"));
}

// Of the rows that describe one type, the greatest wins, so that their order does not matter.
void describe(TypeTable& types, std::string_view table, std::string_view tui, NetworkType type) {
  require_text(table, tui, concat(tui, ' ', type.abbreviation, ' ', type.name));
  NetworkType& known = types[std::string(tui)];
  const auto fields = [](const NetworkType& of) {
    return std::tie(of.abbreviation, of.name, of.tree_number);
  };
  if (fields(known) < fields(type)) known = std::move(type);
  require_room(types);
}

}  // namespace

Types::Types(VocabularyTables& tables, const Concepts& concepts) {
  read_definitions(tables);
  read_assignments(tables, concepts);
  read_links(tables);
}

void Types::read_definitions(VocabularyTables& tables) {
  TypeTable defined;
  tables.scan("srdef", {"RT", "UI", "STY_RL"}, {"STN_RTN", "ABR"}, [&](VocabularyTables::Row row) {
    if (row[0] != "STY" || row[1].empty()) return;
    describe(defined, "srdef", row[1],
             {std::string(row[4]), std::string(row[2]), std::string(row[3])});
  });
  for (const auto& [tui, type] : defined) {
    NetworkType& known = network_.types[tui];
    for (const auto field :
         {&NetworkType::abbreviation, &NetworkType::name, &NetworkType::tree_number}) {
      if (!(type.*field).empty()) known.*field = type.*field;
    }
  }
}

void Types::read_assignments(VocabularyTables& tables, const Concepts& concepts) {
  TypeTable undefined;  // Such as the retired types of an old release.
  std::map<std::string, std::deque<ConceptIndex>, std::less<>> members;
  tables.scan("mrsty", {"CUI", "TUI"}, {"STY", "STN"}, [&](VocabularyTables::Row row) {
    const std::string_view tui = row[1];
    const std::optional<ConceptIndex> index = concepts.find(row[0]);
    if (!index || tui.empty()) return;
    if (!network_.types.contains(tui)) {
      describe(undefined, "mrsty", tui, {"", std::string(row[2]), std::string(row[3])});
    }
    members[std::string(tui)].push_back(*index);
  });
  network_.types.merge(undefined);
  require_room(network_.types);
  of_concept_ = Lists<TypeId>::gather(concepts.size(), [&](const auto& put) {
    TypeId id = 0;
    for (const auto& [tui, type] : network_.types) {
      for (const ConceptIndex index : members[tui]) put(index, id);
      ++id;
    }
  });
  of_concept_.sort_and_deduplicate();
}

void Types::read_links(VocabularyTables& tables) {
  std::map<std::string_view, std::string> tui_of;
  for (const auto& [tui, type] : network_.types) tui_of.emplace(type.name, tui);
  std::vector<NetworkLink> links;
  tables.scan("srstr", {"STY_RL1", "RL", "STY_RL2"}, {"LS"}, [&](VocabularyTables::Row row) {
    const auto first = tui_of.find(row[0]);
    const auto second = tui_of.find(row[2]);
    if (first == tui_of.end() || second == tui_of.end()) return;
    if (row[1] == "isa") network_.parents[first->second].insert(second->second);
    if (row[1] != "associated_with") return;
    const LinkStatus status = row[3] == "B"     ? LinkStatus::Blocked
                              : row[3] == "DNI" ? LinkStatus::NotInherited
                                                : LinkStatus::Inherited;
    links.push_back({first->second, second->second, status});
  });
  if (!links.empty()) network_.associated_with = std::move(links);
}

TypeSet Types::disorders() const {
  static const WordSet kDisorders("T019 T020 T033 T037 T046 T047 T048 T184 T190 T191");
  TypeSet disorders;
  size_t id = 0;
  for (const auto& [tui, type] : network_.types) disorders[id++] = kDisorders.contains(tui);
  return disorders;
}

void Types::write_network(PageWriter& writer) const {
  for (const auto& [tui, type] : network_.types) {
    const auto or_tui = [&tui = tui](const std::string& text) { return text.empty() ? tui : text; };
    writer.add(Section::TypeLabels,
               concat(tui, '|', or_tui(type.abbreviation), '|', or_tui(type.name)));
  }
  for (const std::set<size_t>& others : network_.inherited_associations()) {
    writer.add(Section::TypeLinks, std::vector<TypeId>(others.begin(), others.end()));
  }
}

}  // namespace medsum
