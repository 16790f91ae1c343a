// Table-valued functions, as eponymous virtual tables. Argument `x` is the hidden column `_x`.
#include <algorithm>
#include <new>
#include <utility>

#include "base/strings.h"
#include "sqlite/api.h"
#include "sqlite/definitions.h"

namespace medsum::sqlite {
namespace {

struct Module {
  Definition definition;
  std::vector<std::string> columns;
  TableFunction function;

  const char* name() const { return definition.name.c_str(); }
  int width() const { return static_cast<int>(columns.size()); }
  int argument_count() const { return static_cast<int>(definition.arguments.size()); }
  std::string usage() const {
    return concat(definition.name, '(', join(definition.arguments, ", "), ')');
  }
};

struct Table : sqlite3_vtab {
  const Module* module;
};

struct FreeValue {
  void operator()(sqlite3_value* value) const { sqlite3_value_free(value); }
};

struct Cursor : sqlite3_vtab_cursor {
  std::vector<std::unique_ptr<sqlite3_value, FreeValue>> arguments;
  Rows rows;
  MoreRows more;
  size_t first_cell = 0;  // Of the current row.
  int64_t rowid = 0;

  const Module& module() const { return *static_cast<Table*>(pVtab)->module; }
  bool at_end() const { return first_cell >= rows.cell_count(); }
  void refill() {
    if (!at_end() || !more) return;
    rows.clear();
    first_cell = 0;
    more(rows);
  }
};

int connect(sqlite3* connection, void* data, int /*count*/, const char* const* /*names*/,
            sqlite3_vtab** table, char** /*error*/) try {
  const auto* module = static_cast<const Module*>(data);
  std::string columns = join(module->columns, ", ");
  for (const std::string& argument : module->definition.arguments) {
    columns += concat(", _", argument, " HIDDEN");
  }
  const int result =
      sqlite3_declare_vtab(connection, concat("CREATE TABLE x(", columns, ')').c_str());
  if (result != SQLITE_OK) return result;
  sqlite3_vtab_config(
      connection, module->definition.direct_only ? SQLITE_VTAB_DIRECTONLY : SQLITE_VTAB_INNOCUOUS);
  *table = new Table{{}, module};
  return SQLITE_OK;
} catch (const std::bad_alloc&) {
  return SQLITE_NOMEM;
}

// The plan's number has bit i set if argument i is supplied. A missing argument is reported by
// filter(), since SQLite also asks about plans that it will not use.
int plan(sqlite3_vtab* table, sqlite3_index_info* query) {
  const Module& module = *static_cast<Table*>(table)->module;
  int supplied = 0;
  for (int argument = 0; argument < module.argument_count(); ++argument) {
    bool mentioned = false;
    int usable = -1;
    for (int i = 0; i < query->nConstraint; ++i) {
      const auto& constraint = query->aConstraint[i];
      if (constraint.iColumn != module.width() + argument) continue;
      if (constraint.op != SQLITE_INDEX_CONSTRAINT_EQ) continue;
      mentioned = true;
      if (constraint.usable != 0) usable = i;
    }
    if (!mentioned) continue;
    if (usable < 0) return SQLITE_CONSTRAINT;  // The join must run in another order.
    query->aConstraintUsage[usable] = {.argvIndex = ++supplied, .omit = 1};
    query->idxNum |= 1 << argument;
  }
  query->estimatedRows = 100;
  query->estimatedCost = supplied >= module.argument_count() - 1 ? 1e4 : 1e15;
  return SQLITE_OK;
}

int filter(sqlite3_vtab_cursor* base, int supplied, const char* /*plan*/, int count,
           sqlite3_value** values) {
  Cursor& cursor = *static_cast<Cursor*>(base);
  const Module& module = cursor.module();
  return guard(cursor.pVtab, module.name(), [&] {
    cursor.rows.clear();
    cursor.more = nullptr;
    cursor.arguments.clear();
    cursor.first_cell = 0;
    cursor.rowid = 1;
    for (int argument = 0; argument < module.argument_count() - 1; ++argument) {
      if ((supplied >> argument & 1) != 0) continue;
      throw UsageError(concat("argument ", module.definition.arguments[argument],
                              " is missing: write FROM ", module.usage()));
    }
    for (sqlite3_value* value : std::span(values, count)) {
      cursor.arguments.emplace_back().reset(sqlite3_value_dup(value));
      if (!cursor.arguments.back()) throw std::bad_alloc();
    }
    cursor.more = module.function(std::vector<Value>(values, values + count), cursor.rows);
    cursor.refill();
  });
}

int next(sqlite3_vtab_cursor* base) {
  Cursor& cursor = *static_cast<Cursor*>(base);
  cursor.first_cell += cursor.module().columns.size();
  ++cursor.rowid;
  return guard(cursor.pVtab, cursor.module().name(), [&] { cursor.refill(); });
}

int column(sqlite3_vtab_cursor* base, sqlite3_context* context, int index) {
  const Cursor& cursor = *static_cast<Cursor*>(base);
  const Module& module = cursor.module();
  if (index < module.width()) {
    set_result(context, cursor.rows.cell(cursor.first_cell + index));
    return SQLITE_OK;
  }
  const size_t argument = index - module.width();
  if (argument < cursor.arguments.size()) {
    sqlite3_result_value(context, cursor.arguments[argument].get());
    return SQLITE_OK;
  }
  // A condition that SQLite could not turn into an argument would silently give the defaults.
  return guard(cursor.pVtab, module.name(), [&] {
    throw UsageError(concat('_', module.definition.arguments[argument],
                            " is an argument, not a result: write FROM ", module.usage()));
  });
}

const sqlite3_module kCallbacks = {
    .xConnect = connect,
    .xBestIndex = plan,
    .xDisconnect =
        [](sqlite3_vtab* table) {
          delete static_cast<Table*>(table);
          return SQLITE_OK;
        },
    .xOpen = open_cursor<Cursor>,
    .xClose = close_cursor<Cursor>,
    .xFilter = filter,
    .xNext = next,
    .xEof = [](sqlite3_vtab_cursor* cursor) -> int {
      return static_cast<Cursor*>(cursor)->at_end();
    },
    .xColumn = column,
    .xRowid =
        [](sqlite3_vtab_cursor* cursor, sqlite3_int64* rowid) {
          *rowid = static_cast<Cursor*>(cursor)->rowid;
          return SQLITE_OK;
        },
};

}  // namespace

void define_table(Database& database, const Definition& definition,
                  std::vector<std::string> columns, TableFunction function) {
  check(database.handle(),
        sqlite3_create_module_v2(database.handle(), definition.name.c_str(), &kCallbacks,
                                 new Module{definition, std::move(columns), std::move(function)},
                                 destroy<Module>));
}

}  // namespace medsum::sqlite
