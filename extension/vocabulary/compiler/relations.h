// What MRREL says: the relation graph, and from its degrees the concepts' final ids.
#pragma once

#include <vector>

#include "vocabulary/compiler/concepts.h"
#include "vocabulary/compiler/hierarchy.h"
#include "vocabulary/vocabulary.h"

namespace medsum {

struct Numbering {
  std::vector<ConceptIndex> index_of;  // By ConceptId.
  std::vector<ConceptId> id_of;        // By ConceptIndex.
};

class Relations {
 public:
  // Reads MRREL, and passes its PAR and CHD rows to the hierarchy.
  Relations(VocabularyTables& tables, const Concepts& concepts, Hierarchy& hierarchy);

  size_t pair_count() const { return pairs_.items.size(); }
  Numbering number_by_degree() const;
  // Writes the sections OtherRelated and Neighbours.
  void write(const Numbering& numbering, PageWriter& writer) const;

 private:
  // Each pair once, under its lower index: twice the higher index, plus 1 unless a row is RO.
  Lists<uint32_t> pairs_;
};

}  // namespace medsum
