// What MRSTY, SRDEF and SRSTR say, on top of the built-in Semantic Network.
#pragma once

#include "vocabulary/compiler/concepts.h"
#include "vocabulary/semantic_network.h"
#include "vocabulary/vocabulary.h"

namespace medsum {

// TypeIds follow the order of TUIs.
class Types {
 public:
  Types(VocabularyTables& tables, const Concepts& concepts);

  size_t size() const { return network_.types.size(); }
  std::span<const TypeId> of(ConceptIndex index) const { return of_concept_[index]; }
  TypeSet disorders() const;  // Diseases, pathologic functions, signs and symptoms.
  // Writes the sections TypeLabels and TypeLinks.
  void write_network(PageWriter& writer) const;

 private:
  void read_definitions(VocabularyTables& tables);
  void read_assignments(VocabularyTables& tables, const Concepts& concepts);
  void read_links(VocabularyTables& tables);

  SemanticNetwork network_ = SemanticNetwork::built_in();
  Lists<TypeId> of_concept_;
};

}  // namespace medsum
