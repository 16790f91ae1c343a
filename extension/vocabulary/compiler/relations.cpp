#include "vocabulary/compiler/relations.h"

#include <utility>

namespace medsum {
namespace {

constexpr ConceptIndex other_end(uint32_t pair) { return pair / 2; }
constexpr bool is_other_related(uint32_t pair) { return pair % 2 == 0; }

}  // namespace

Relations::Relations(VocabularyTables& tables, const Concepts& concepts, Hierarchy& hierarchy) {
  enum Column : uint8_t { Cui1, Cui2, Rel, Sab, Suppress };
  std::deque<std::pair<ConceptIndex, uint32_t>> rows;
  const auto add = [&](VocabularyTables::Row row) {
    if (is_suppressed(row[Suppress])) return;
    const std::optional<ConceptIndex> first = concepts.find(row[Cui1]);
    const std::optional<ConceptIndex> second = concepts.find(row[Cui2]);
    if (!first || !second || first == second) return;
    if (row[Rel] == "PAR") hierarchy.add_parent(*first, *second, row[Sab]);
    if (row[Rel] == "CHD") hierarchy.add_parent(*second, *first, row[Sab]);
    rows.emplace_back(std::min(*first, *second),
                      2 * std::max(*first, *second) + (row[Rel] == "RO" ? 0 : 1));
  };
  tables.scan("mrrel", {"CUI1", "CUI2", "REL"}, {"SAB", "SUPPRESS"}, add);
  pairs_ = Lists<uint32_t>::gather(concepts.size(), [&](const auto& put) {
    for (const auto& [lower, pair] : rows) put(lower, pair);
  });
  clear_interruptibly(rows);
  pairs_.sort_and_deduplicate([](uint32_t a, uint32_t b) { return other_end(a) == other_end(b); });
}

Numbering Relations::number_by_degree() const {
  std::vector<uint32_t> degrees(pairs_.size());
  InterruptTicker tick;
  uint32_t highest = 0;
  for (ConceptIndex index = 0; index < pairs_.size(); ++index) {
    for (const uint32_t pair : pairs_[index]) {
      tick();
      highest = std::max({highest, ++degrees[index], ++degrees[other_end(pair)]});
    }
  }
  auto by_degree = Lists<ConceptIndex>::gather(highest + 1, [&](const auto& put) {
    for (ConceptIndex index = 0; index < degrees.size(); ++index)
      put(highest - degrees[index], index);
  });
  Numbering numbering{std::move(by_degree.items), std::vector<ConceptId>(degrees.size())};
  for (ConceptId id = 0; id < degrees.size(); ++id) numbering.id_of[numbering.index_of[id]] = id;
  return numbering;
}

void Relations::write(const Numbering& numbering, PageWriter& writer) const {
  for (const Section section : {Section::OtherRelated, Section::Neighbours}) {
    auto targets = Lists<ConceptId>::gather(pairs_.size(), [&](const auto& put) {
      for (ConceptIndex index = 0; index < pairs_.size(); ++index) {
        for (const uint32_t pair : pairs_[index]) {
          if (section == Section::OtherRelated && !is_other_related(pair)) continue;
          put(numbering.id_of[index], numbering.id_of[other_end(pair)]);
          put(numbering.id_of[other_end(pair)], numbering.id_of[index]);
        }
      }
    });
    for (ConceptId id = 0; id < targets.size(); ++id) {
      sort_interruptibly(targets[id]);
      writer.add(section, targets[id]);
    }
  }
}

}  // namespace medsum
