#include "support/vocabulary.h"

#include "base/strings.h"
#include "support/sql.h"
#include "vocabulary/loaded_index.h"

namespace medsum::test {

VocabularySource& VocabularySource::add(const std::string& cui,
                                        const std::vector<std::string>& names,
                                        const std::string& tui) {
  for (size_t i = 0; i < names.size(); ++i) {
    row("mrconso", {{"CUI", cui},
                    {"STR", names[i]},
                    {"AUI", i == 0 ? "A" + cui : concat('A', cui, '-', i)},
                    {"TS", i == 0 ? "P" : "S"},
                    {"SAB", "MSH"}});
  }
  return tui.empty() ? *this : row("mrsty", {{"CUI", cui}, {"TUI", tui}});
}

VocabularySource& VocabularySource::relation(const std::string& cui1, const std::string& rel,
                                             const std::string& cui2, const std::string& source) {
  return row("mrrel", {{"CUI1", cui1}, {"REL", rel}, {"CUI2", cui2}, {"SAB", source}});
}

VocabularySource& VocabularySource::path(const std::string& cui,
                                         const std::vector<std::string>& ancestors,
                                         const std::string& source) {
  const std::string pointer = ancestors.empty() ? "" : "A" + join(ancestors, ".A");
  return row("mrhier", {{"CUI", cui}, {"PTR", pointer}, {"SAB", source}});
}

VocabularySource& VocabularySource::definition(const std::string& cui, const std::string& text) {
  return row("mrdef", {{"CUI", cui}, {"DEF", text}});
}

VocabularySource& VocabularySource::row(const std::string& table, Fields fields) {
  tables[table].push_back(std::move(fields));
  return *this;
}

VocabularySource VocabularySource::fixture() {
  const std::map<std::string, std::string_view> layouts{
      {"MRCONSO", "CUI LAT TS LUI STT SUI ISPREF AUI SAUI SCUI SDUI SAB TTY CODE STR SRL SUPPRESS"},
      {"MRREL", "CUI1 AUI1 STYPE1 REL CUI2 AUI2 STYPE2 RELA RUI SRUI SAB SL RG DIR SUPPRESS"},
      {"MRHIER", "CUI AUI CXN PAUI SAB RELA PTR"},
      {"MRSTY", "CUI TUI STN STY"},
      {"MRDEF", "CUI AUI ATUI SATUI SAB DEF SUPPRESS"}};
  VocabularySource source;
  for (const auto& [file, layout] : layouts) {
    const std::vector<std::string_view> columns = split(layout, ' ');
    const std::string text = test::fixture("vocabulary/" + file + ".RRF");
    for (const std::string_view line : split(trim(text), '\n')) {
      const std::vector<std::string_view> values = split(line, '|');
      Fields fields;
      for (size_t i = 0; i < columns.size(); ++i) fields.emplace(columns[i], values.at(i));
      source.row(to_lower(file), std::move(fields));
    }
  }
  return source;
}

void VocabularySource::scan(std::string_view table, Columns required, Columns optional,
                            const std::function<void(Row)>& visit) {
  std::vector<std::string_view> values;
  for (const Fields& fields : tables[std::string(table)]) {
    values.clear();
    for (const Columns& columns : {required, optional}) {
      for (const std::string_view column : columns) {
        const auto found = fields.find(column);
        values.push_back(found == fields.end() ? std::string_view() : found->second);
      }
    }
    visit(values);
  }
}

IndexPages VocabularySource::pages() {
  IndexPages pages;
  compile_vocabulary(*this,
                     [&](uint32_t number, std::string_view bytes) { pages[number] = bytes; });
  return pages;
}

Vocabulary VocabularySource::compile() { return open_pages(pages()); }

Vocabulary open_pages(IndexPages pages) {
  auto index = std::make_shared<LoadedIndex>(pages[kManifestPage]);
  return {index, [stored = std::make_shared<const IndexPages>(std::move(pages))](uint32_t number) {
            const auto page = stored->find(number);
            return page == stored->end() ? PageBytes()
                                         : PageBytes(page->second.begin(), page->second.end());
          }};
}

const Vocabulary& fixture_vocabulary() {
  static const Vocabulary vocabulary = VocabularySource::fixture().compile();
  return vocabulary;
}

}  // namespace medsum::test
