#include "store/vocabulary_writer.h"

#include <algorithm>

#include "base/strings.h"

namespace medsum {
namespace {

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
  database_.prepare(concat("DELETE FROM ", table_, " WHERE import_id = ?1 AND rowid >= ?2"))
      .with(target_.import_id, rowid)
      .run();
}

void TableWriter::insert(const RowBlock& rows) {
  target_.before_change();
  if (!insert_) {
    insert_.emplace(database_, concat(table_, '(', join(layout_.columns, ", "), ", import_id)"),
                    rows.width, concat(target_.import_id));
  }
  cells_.resize(rows.fields.size());
  std::ranges::transform(rows.fields, cells_.begin(), [&](auto field) { return rows.view(field); });
  insert_->run(cells_);
}

}  // namespace medsum
