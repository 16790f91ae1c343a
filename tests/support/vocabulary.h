// Vocabularies compiled in memory, without SQLite.
//
//   const Vocabulary vocabulary = VocabularySource()
//       .add("C1", {"Asthma", "Bronchial asthma"}, "T047")
//       .add("C2", {"Lung diseases"})
//       .relation("C1", "PAR", "C2")
//       .compile();
#pragma once

#include <map>
#include <string>
#include <vector>

#include "vocabulary/compiler/compiler.h"
#include "vocabulary/vocabulary.h"

namespace medsum::test {

using IndexPages = std::map<uint32_t, std::string>;

class VocabularySource : public VocabularyTables {
 public:
  using Fields = std::map<std::string, std::string, std::less<>>;  // By NLM's column name.

  // A concept, whose first name is the preferred one. Its first atom's AUI is "A" and the CUI.
  VocabularySource& add(const std::string& cui, const std::vector<std::string>& names,
                        const std::string& tui = "");
  // `rel` says what the second is to the first. PAR rows give a concept its hypernyms.
  VocabularySource& relation(const std::string& cui1, const std::string& rel,
                             const std::string& cui2, const std::string& source = "MSH");
  // An MRHIER row: the CUIs from the root to the parent.
  VocabularySource& path(const std::string& cui, const std::vector<std::string>& ancestors,
                         const std::string& source = "MSH");
  VocabularySource& definition(const std::string& cui, const std::string& text);
  VocabularySource& row(const std::string& table, Fields fields);  // `table` is like "mrconso".

  static VocabularySource fixture();  // The rows of fixtures/vocabulary.

  IndexPages pages();
  Vocabulary compile();

  void scan(std::string_view table, Columns required, Columns optional,
            const std::function<void(Row)>& visit) override;

  std::map<std::string, std::vector<Fields>, std::less<>> tables;
};

Vocabulary open_pages(IndexPages pages);

// fixtures/vocabulary, compiled once.
const Vocabulary& fixture_vocabulary();

}  // namespace medsum::test
