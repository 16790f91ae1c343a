// Makes one vocabulary's rows in one table equal to those that a reader gives.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "sqlite/bulk_insert.h"
#include "sqlite/database.h"
#include "vocabulary/readers/rows.h"

namespace medsum {

// Rows are compared with the stored ones for as long as they agree, so importing the same file
// again writes nothing. From the first difference on, the stored rows are replaced.
class TableWriter {
 public:
  struct Target {
    std::string schema;
    int64_t import_id = 0;
    bool is_new = false;     // So it has no stored rows to look for.
    bool is_merged = false;  // Merging sets its CUIs, so they are not compared.
    std::function<void()> before_change;
  };

  TableWriter(sqlite::Database& database, Table table, const Target& target);

  void write(const RowBlock& rows);
  void finish();  // Removes the stored rows that were not written again.

  uint64_t rows_written() const { return rows_written_; }
  bool replaced_rows() const { return replaced_rows_; }

 private:
  bool is_stored(const RowBlock& rows);
  void remove_from(int64_t rowid);
  void insert(const RowBlock& rows);

  sqlite::Database& database_;
  const TableLayout& layout_;
  Target target_;
  std::string table_;
  std::vector<size_t> compared_columns_;
  std::optional<sqlite::Statement> stored_;  // On the next stored row, while all have agreed.
  std::optional<sqlite::BulkInsert> insert_;
  std::vector<std::string_view> cells_;
  uint64_t rows_written_ = 0;
  bool replaced_rows_ = false;
};

}  // namespace medsum
