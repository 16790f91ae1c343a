// Alters a small index and gives it valid checksums again, as a hostile database could, then uses
// all of it. The fuzzer and a seeded test share this.
#pragma once

#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "base/strings.h"
#include "vocabulary/compiler/compiler.h"
#include "vocabulary/loaded_index.h"
#include "vocabulary/matcher.h"

namespace medsum::test {

// By page number.
inline const std::vector<std::string>& small_index() {
  // Each row lists the columns in the order in which the compiler asks for them.
  struct Tables : VocabularyTables {
    void scan(std::string_view table, Columns required, Columns optional,
              const std::function<void(Row)>& visit) override {
      for (const std::string_view line :
           {"mrconso|C1|Cold|A1", "mrconso|C2|Cold|A2", "mrconso|C2|Infection, Upper Airway Tract",
            "mrconso|C3|AIDS|A3", "mrconso|C4|Ménière disease", "mrrel|C1|C2|RO", "mrrel|C4|C3|PAR",
            "mrhier|C2|A3.A1", "mrsty|C1|T047", "mrdef|C2|An infection of the nose."}) {
        std::vector<std::string_view> fields = split(line, '|');
        fields.resize(1 + required.size() + optional.size());
        if (fields[0] == table) visit(std::span(fields).subspan(1));
      }
    }
  };
  static const std::vector<std::string> pages = [] {
    Tables tables;
    std::vector<std::string> written;
    compile_vocabulary(tables, [&](uint32_t number, std::string_view bytes) {
      written.resize(std::max<size_t>(written.size(), number + 1));
      written[number] = bytes;
    });
    return written;
  }();
  return pages;
}

// Each four bytes of `edits` give a page, an offset and a new byte.
inline Vocabulary tampered_vocabulary(std::span<const uint8_t> edits) {
  auto pages = std::make_shared<std::vector<std::string>>(small_index());
  for (; edits.size() >= 4; edits = edits.subspan(4)) {
    std::string& page = (*pages)[edits[0] % pages->size()];
    page[(edits[1] * 256 + edits[2]) % page.size()] = static_cast<char>(edits[3]);
  }
  std::string& manifest = pages->front();
  for (size_t number = 1; number < pages->size(); ++number) {
    const Hash checksum = hash_bytes((*pages)[number]);
    const size_t place = manifest.size() - (pages->size() - number) * sizeof(PageInfo);
    std::memcpy(&manifest[place], &checksum, sizeof checksum);
  }
  return {std::make_shared<LoadedIndex>(manifest), [pages](uint32_t number) {
            return PageBytes(pages->at(number).begin(), pages->at(number).end());
          }};
}

// Follows every id that the vocabulary gives. One out of range is a std::out_of_range.
inline size_t use_everything(const Vocabulary& vocabulary) {
  const std::vector<size_t> concepts(vocabulary.concept_count(), 1);
  const std::vector<size_t> types(vocabulary.semantic_types().size(), 1);
  size_t reached = 0;
  for (ConceptId id = 0; id < concepts.size(); ++id) {
    reached += concat(vocabulary.name(id)).size() + vocabulary.profile(id).size();
    reached += concepts.at(vocabulary.find(vocabulary.cui(id)).value_or(id));
    for (const TypeId type : vocabulary.types(id)) {
      reached += types.at(type) + vocabulary.type_words(type).size();
    }
    for (const auto ids : {vocabulary.hypernyms(id), vocabulary.parents(id),
                           vocabulary.other_related(id), vocabulary.neighbours(id)}) {
      for (const ConceptId other : ids) reached += concepts.at(other);
    }
  }
  for (const ConceptId id : vocabulary.relation_graph().targets) reached += concepts.at(id);
  constexpr std::string_view kText = "No cold, AIDS or upper airway tract infection.";
  Lexicon lexicon;
  const std::vector<Token> tokens = lexicon.tokenize(kText);
  for (const Sense& sense : match_concepts(kText, tokens, lexicon, vocabulary).senses) {
    reached += concepts.at(sense.id);
  }
  return reached;
}

}  // namespace medsum::test
