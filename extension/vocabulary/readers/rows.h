// What every vocabulary reader produces: rows of the tables in sql/schema/vocabulary*.sql.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace medsum {

enum class Table : uint8_t {
  Mrconso,
  Mrrel,
  Mrhier,
  Mrsty,
  Mrdef,
  Mrrank,
  Mrcui,
  Xref,
  Srdef,
  Srstr
};

struct TableLayout {
  Table table;
  std::string_view name;         // In SQL.
  std::string_view umls_file;    // In lower case, without ".rrf". Empty if there is none.
  std::string_view medgen_file;  // Likewise.
  std::vector<std::string_view> columns;

  std::optional<size_t> find(std::string_view column) const;
  bool is_network() const { return table == Table::Srdef || table == Table::Srstr; }
};

const std::vector<TableLayout>& table_layouts();
inline const TableLayout& layout_of(Table table) {
  return table_layouts()[static_cast<size_t>(table)];
}

// Some rows of one table. An empty field has no value.
struct RowBlock {
  struct Field {
    uint32_t offset = 0;  // In `text`.
    uint32_t size = 0;
  };

  explicit RowBlock(Table of) : table(of), width(layout_of(of).columns.size()) {}

  size_t size() const { return fields.size() / width; }
  std::string_view at(size_t row, size_t column) const {
    return view(fields[row * width + column]);
  }
  std::string_view view(Field field) const { return {text.data() + field.offset, field.size}; }

  Field store(std::string_view value);
  void add(std::initializer_list<std::string_view> row);  // Missing last fields are empty.
  void keep_if(const std::function<bool(size_t row)>& keep);

  Table table;
  size_t width;
  std::string text;
  std::vector<Field> fields;  // Row by row.
};

// Sources, languages and prefixes are compared in upper case.
std::string upper_case(std::string_view name);

// Called on the calling thread, in the order of the file.
using RowSink = std::function<void(const RowBlock&)>;

}  // namespace medsum
