#include "sqlite/bulk_insert.h"

#include <new>

#include "base/strings.h"
#include "sqlite/api.h"

namespace medsum::sqlite {
namespace {

constexpr const char* kCellsTable = "medsum_cells";
constexpr int kArgumentColumn = BulkInsert::kMaxWidth;

struct Cells {
  std::span<const std::string_view> left;  // From the current row on.
  size_t width = 0;
};

struct CellCursor : sqlite3_vtab_cursor {
  Cells cells;
};

Cells& cells_of(sqlite3_vtab_cursor* cursor) { return static_cast<CellCursor*>(cursor)->cells; }

std::string column_list(size_t width) {
  std::string list;
  for (size_t i = 0; i < width; ++i) list += concat('c', i, ", ");
  return list;
}

int connect_cells(sqlite3* connection, void* /*owner*/, int /*count*/,
                  const char* const* /*arguments*/, sqlite3_vtab** table, char** /*error*/) try {
  const std::string columns = column_list(BulkInsert::kMaxWidth);
  const int result =
      sqlite3_declare_vtab(connection, concat("CREATE TABLE x(", columns, "cells HIDDEN)").c_str());
  if (result != SQLITE_OK) return result;
  sqlite3_vtab_config(connection, SQLITE_VTAB_DIRECTONLY);
  *table = new sqlite3_vtab{};
  return SQLITE_OK;
} catch (const std::bad_alloc&) {
  return SQLITE_NOMEM;
}

int choose_plan(sqlite3_vtab* /*table*/, sqlite3_index_info* plan) {
  for (int i = 0; i < plan->nConstraint; ++i) {
    if (plan->aConstraint[i].iColumn == kArgumentColumn && plan->aConstraint[i].usable != 0) {
      plan->aConstraintUsage[i] = {.argvIndex = 1, .omit = 1};
      break;
    }
  }
  return SQLITE_OK;
}

int read_column(sqlite3_vtab_cursor* cursor, sqlite3_context* result, int column) {
  const Cells& cells = cells_of(cursor);
  if (static_cast<size_t>(column) >= cells.width) return SQLITE_OK;
  const std::string_view text = cells.left[column];
  if (!text.empty()) {
    sqlite3_result_text(result, text.data(), static_cast<int>(text.size()), SQLITE_STATIC);
  }
  return SQLITE_OK;
}

}  // namespace

void BulkInsert::define(Database& database) {
  static const sqlite3_module kModule = {
      .xConnect = connect_cells,
      .xBestIndex = choose_plan,
      .xDisconnect =
          [](sqlite3_vtab* table) {
            delete table;
            return SQLITE_OK;
          },
      .xOpen = open_cursor<CellCursor>,
      .xClose = close_cursor<CellCursor>,
      .xFilter =
          [](sqlite3_vtab_cursor* cursor, int, const char*, int count, sqlite3_value** values) {
            const void* given =
                count == 1 ? sqlite3_value_pointer(values[0], kCellsTable) : nullptr;
            cells_of(cursor) = given == nullptr ? Cells() : *static_cast<const Cells*>(given);
            return SQLITE_OK;
          },
      .xNext =
          [](sqlite3_vtab_cursor* cursor) {
            Cells& cells = cells_of(cursor);
            cells.left = cells.left.subspan(cells.width);
            return SQLITE_OK;
          },
      .xEof = [](sqlite3_vtab_cursor* cursor) -> int { return cells_of(cursor).left.empty(); },
      .xColumn = read_column,
      .xRowid = [](sqlite3_vtab_cursor*, sqlite3_int64*) { return SQLITE_ERROR; },
  };
  check(database.handle(),
        sqlite3_create_module(database.handle(), kCellsTable, &kModule, nullptr));
}

BulkInsert::BulkInsert(Database& database, const std::string& target, size_t width,
                       const std::string& constants)
    : statement_(database.prepare(concat("INSERT INTO ", target, " SELECT ", column_list(width),
                                         constants, " FROM ", kCellsTable, "(?1)"))),
      width_(width) {}

void BulkInsert::run(std::span<const std::string_view> cells) {
  Cells given{cells, width_};
  sqlite3_stmt* handle = statement_.handle_.get();
  check(sqlite3_db_handle(handle), sqlite3_bind_pointer(handle, 1, &given, kCellsTable, nullptr));
  statement_.run();
}

}  // namespace medsum::sqlite
