// medsum_compile(): scans the umls_* tables or views, and stores the compiler's pages.
#include <set>

#include "base/strings.h"
#include "embedded/index_sql.h"
#include "io/progress.h"
#include "store/index_store.h"
#include "store/index_watch.h"
#include "store/schema.h"
#include "vocabulary/compiler/compiler.h"

namespace medsum {
namespace {

// The tables of one database, with TEMP ones standing in for those that it lacks.
class StoredTables : public VocabularyTables {
 public:
  StoredTables(sqlite::Database& database, std::string schema)
      : database_(database), schema_(std::move(schema)) {}

  std::optional<std::string> schema_of(std::string_view name) const {
    for (const std::string& schema : {schema_, std::string("temp")}) {
      if (database_.has_table(schema, name)) return schema;
    }
    return std::nullopt;
  }

  // Those that were scanned and that no trigger in this database can watch.
  const std::vector<std::string>& unwatched() const { return unwatched_; }

  void scan(std::string_view table, Columns required, Columns optional,
            const std::function<void(Row)>& visit) override {
    constexpr uint64_t kRowsPerReport = 4096;
    const std::string name = concat("umls_", table);
    const std::optional<std::string> schema = schema_of(name);
    if (!schema) return;
    if (schema != schema_ || !is_ordinary_table(name)) unwatched_.push_back(name);

    sqlite::Statement rows =
        database_.prepare(concat("SELECT ", select_list(*schema, name, required, optional),
                                 " FROM ", sqlite::qualified(*schema, name)));
    std::vector<std::string_view> row(required.size() + optional.size());
    Progress progress("Indexing " + name, 0, "rows");
    for (uint64_t count = 1; rows.step(); ++count) {
      for (size_t i = 0; i < row.size(); ++i) row[i] = rows[static_cast<int>(i)].text();
      visit(row);
      if (count % kRowsPerReport == 0) progress.advance(kRowsPerReport);
    }
  }

 private:
  bool is_ordinary_table(const std::string& name) const {  // Not a view, and not virtual.
    return database_
        .integer(concat("SELECT 1 FROM ", sqlite::qualified(schema_, "sqlite_master"),
                        " WHERE name = ?1 COLLATE NOCASE AND type = 'table' AND rootpage > 0"),
                 name)
        .has_value();
  }

  std::string select_list(const std::string& schema, const std::string& name, Columns required,
                          Columns optional) const {
    std::set<std::string> present;
    sqlite::Statement info = database_.prepare(
        concat("PRAGMA ", sqlite::qualified(schema, "table_xinfo"), '(', name, ')'));
    while (info.step()) present.insert(to_lower(info[1].text()));
    std::vector<std::string_view> selected(required);
    for (const std::string_view column : required) {
      if (present.contains(to_lower(column))) continue;
      throw UsageError(concat(name, " has no column ", column, ": it needs at least ",
                              join(required, ", "), ", under these names"));
    }
    for (const std::string_view column : optional) {
      selected.push_back(present.contains(to_lower(column)) ? column : "NULL");
    }
    return join(selected, ", ");
  }

  sqlite::Database& database_;
  std::string schema_;
  std::vector<std::string> unwatched_;
};

}  // namespace

Json::Object compile_index(sqlite::Database& database, const std::string& schema) {
  StoredTables tables(database, schema);
  if (!tables.schema_of("umls_mrconso")) {
    throw UsageError(concat("database '", schema,
                            "' has no umls_mrconso to compile: load a "
                            "vocabulary with medsum_import, create views with the umls_* names, or "
                            "name another database in option \"schema\""));
  }
  prepare_for_writing(database, schema);
  unwatch_vocabulary(database, schema);
  run_schema_script(database, schema, embedded::index_sql());
  const std::string index = sqlite::qualified(schema, "medsum_index");
  // Without a condition, SQLite empties a table in one step, which cannot be interrupted.
  database.execute(concat("DELETE FROM ", index, " WHERE true"));

  sqlite::Statement insert = database.prepare(concat("INSERT INTO ", index, " VALUES (?1, ?2)"));
  const CompiledIndex compiled =
      compile_vocabulary(tables, [&](uint32_t number, std::string_view bytes) {
        insert.bind(1, number);
        insert.bind_borrowed(2, sqlite::Cell::blob(bytes));
        insert.run();
      });
  watch_vocabulary(database, schema, compiled.digest, tables.unwatched());
  return {{"concepts", compiled.concepts},
          {"terms", compiled.terms},
          {"related_pairs", compiled.relations},
          {"index_bytes", compiled.bytes}};
}

}  // namespace medsum
