#include "store/vocabulary_writer.h"

#include <algorithm>

#include "base/strings.h"

namespace medsum {
namespace {

// With 18 columns, this stays under the 999 parameters that some builds of SQLite allow.
constexpr size_t kBatchRows = 48;

bool holds(sqlite::Value stored, std::string_view field) {
  if (stored.is_null()) return field.empty();
  // An INTEGER column keeps no leading zeros, which MRRANK has.
  while (stored.is_number() && field.size() > 1 && field.front() == '0') field.remove_prefix(1);
  return stored.text() == field;
}

}  // namespace

TableWriter::TableWriter(sqlite::Database& database, Table table, const Target& target)
    : database_(database),
      layout_(layout_of(table)),
      target_(target),
      table_(sqlite::qualified(target.schema, layout_.name)) {
  if (target.is_new) return;
  for (size_t column = 0; column < layout_.columns.size(); ++column) {
    const bool is_rewritten =
        target.is_merged && table != Table::Mrcui && layout_.columns[column].starts_with("CUI");
    if (!is_rewritten) compared_columns_.push_back(column);
  }
  stored_ = database.prepare(concat("SELECT rowid, ", join(layout_.columns, ", "), " FROM ", table_,
                                    " WHERE import_id = ?1 ORDER BY rowid"));
  if (!stored_->with(target.import_id).step()) stored_.reset();
}

void TableWriter::write(const RowBlock& rows) {
  if (rows.size() == 0) return;
  if (!is_stored(rows)) insert(rows);
  rows_written_ += rows.size();
}

void TableWriter::finish() {
  if (stored_) remove_from((*stored_)[0].integer());
}

// If not, it removes the stored rows from this block's place on.
bool TableWriter::is_stored(const RowBlock& rows) {
  if (!stored_) return false;
  sqlite::Statement& stored = *stored_;
  const int64_t first = stored[0].integer();
  bool has_row = true;
  for (size_t row = 0; row < rows.size(); ++row) {
    const auto agrees = [&](size_t column) {
      return holds(stored[static_cast<int>(column) + 1], rows.at(row, column));
    };
    if (!has_row || !std::ranges::all_of(compared_columns_, agrees)) {
      remove_from(first);
      return false;
    }
    has_row = stored.step();
  }
  if (!has_row) stored_.reset();
  return true;
}

void TableWriter::remove_from(int64_t rowid) {
  stored_.reset();
  replaced_rows_ = true;
  target_.before_change();
  const std::string condition = concat("import_id IS ", target_.import_id, " AND rowid >= ", rowid);
  // Without a condition, SQLite frees whole pages, which is many times faster.
  const bool keeps_some =
      database_.prepare(concat("SELECT 1 FROM ", table_, " WHERE NOT (", condition, ")")).step();
  database_.execute(concat("DELETE FROM ", table_, keeps_some ? " WHERE " + condition : ""));
}

void TableWriter::insert(const RowBlock& rows) {
  target_.before_change();
  const RowBlock::Field* field = rows.fields.data();
  size_t left = rows.size();
  const auto insert_with = [&](std::optional<sqlite::Statement>& statement, size_t row_count) {
    if (!statement) statement = prepare_insert(row_count);
    const auto parameters = static_cast<int>(row_count * rows.width);
    for (; left >= row_count; left -= row_count) {
      for (int i = 1; i <= parameters; ++i) {
        statement->bind_borrowed(i, sqlite::Cell::text_or_null(rows.view(*field++)));
      }
      statement->run();
    }
  };
  insert_with(insert_batch_, kBatchRows);
  insert_with(insert_one_, 1);
}

sqlite::Statement TableWriter::prepare_insert(size_t row_count) {
  const std::string row =
      concat('(', join(std::vector(layout_.columns.size(), std::string("?")), ","), ',',
             target_.import_id, ')');
  return database_.prepare(concat("INSERT INTO ", table_, '(', join(layout_.columns, ", "),
                                  ", import_id) VALUES ", join(std::vector(row_count, row), ",")));
}

}  // namespace medsum
