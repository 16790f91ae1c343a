#include "vocabulary/readers/rows.h"

#include <algorithm>

#include "base/strings.h"

namespace medsum {

const std::vector<TableLayout>& table_layouts() {
  const auto names = [](std::string_view list) { return split(list, ' '); };
  static const std::vector<TableLayout> layouts{
      {Table::Mrconso, "umls_mrconso", "mrconso", "mgconso",
       names("CUI LAT TS LUI STT SUI ISPREF AUI SAUI SCUI SDUI SAB TTY CODE STR SRL SUPPRESS CVF")},
      {Table::Mrrel, "umls_mrrel", "mrrel", "mgrel",
       names("CUI1 AUI1 STYPE1 REL CUI2 AUI2 STYPE2 RELA RUI SRUI SAB SL RG DIR SUPPRESS CVF")},
      {Table::Mrhier, "umls_mrhier", "mrhier", "", names("CUI AUI CXN PAUI SAB RELA PTR HCD CVF")},
      {Table::Mrsty, "umls_mrsty", "mrsty", "mgsty", names("CUI TUI STN STY ATUI CVF")},
      {Table::Mrdef, "umls_mrdef", "mrdef", "mgdef",
       names("CUI AUI ATUI SATUI SAB DEF SUPPRESS CVF")},
      {Table::Mrrank, "umls_mrrank", "mrrank", "", names("RANK SAB TTY SUPPRESS")},
      {Table::Mrcui, "umls_mrcui", "mrcui", "", names("CUI1 VER REL RELA MAPREASON CUI2 MAPIN")},
      {Table::Xref, "medsum_xref", "", "", names("code xref")},
      {Table::Srdef, "umls_srdef", "srdef", "", names("RT UI STY_RL STN_RTN DEF EX UN NH ABR RIN")},
      {Table::Srstr, "umls_srstr", "srstr", "", names("STY_RL1 RL STY_RL2 LS")},
  };
  return layouts;
}

std::optional<size_t> TableLayout::find(std::string_view column) const {
  const auto found = std::ranges::find(columns, column);
  if (found == columns.end()) return std::nullopt;
  return found - columns.begin();
}

std::string upper_case(std::string_view name) {
  std::string upper(name);
  for (char& c : upper) c = is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

RowBlock::Field RowBlock::store(std::string_view value) {
  const Field field{static_cast<uint32_t>(text.size()), static_cast<uint32_t>(value.size())};
  text += value;
  return field;
}

void RowBlock::add(std::initializer_list<std::string_view> row) {
  const size_t end = fields.size() + width;
  for (const std::string_view value : row) fields.push_back(store(value));
  fields.resize(end);
}

void RowBlock::keep_if(const std::function<bool(size_t row)>& keep) {
  size_t kept = 0;
  for (size_t row = 0; row < size(); ++row) {
    if (!keep(row)) continue;
    if (kept != row) std::copy_n(&fields[row * width], width, &fields[kept * width]);
    ++kept;
  }
  fields.resize(kept * width);
}

}  // namespace medsum
