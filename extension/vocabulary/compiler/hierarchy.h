// Chooses each concept's one path of hypernyms: the shortest in its best-ranked source.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "vocabulary/compiler/concepts.h"

namespace medsum {

class Hierarchy {
 public:
  // Reads MRHIER.
  Hierarchy(VocabularyTables& tables, const Concepts& concepts);

  // A PAR or CHD row. It gives a path only to a child of which MRHIER says nothing.
  void add_parent(ConceptIndex child, ConceptIndex parent, std::string_view source);

  // Each concept's ancestors, from level 1 down to its parent.
  Lists<ConceptIndex> paths() const;
  // Each concept's parents by all those rows and by its path in MRHIER, with repeats.
  Lists<ConceptIndex> parents() const;

  // Numbers the sources as they come, and knows their precedence.
  class Sources {
   public:
    uint32_t number_of(std::string_view name);
    bool precedes(uint32_t first, uint32_t second) const { return ranks_[first] < ranks_[second]; }

   private:
    std::map<std::string, uint32_t, std::less<>> numbers_;
    std::vector<std::pair<uint8_t, std::string>> ranks_;
  };

 private:
  static constexpr uint32_t kNoSource = ~0U;
  struct ParentRow {
    ConceptIndex child, parent;
    uint32_t source;
  };

  Sources sources_;
  std::vector<uint32_t> best_source_;  // By concept.
  std::vector<bool> is_listed_;        // Whether MRHIER has the concept.
  Lists<ConceptIndex> listed_paths_;
  std::deque<ParentRow> parent_rows_;
};

}  // namespace medsum
