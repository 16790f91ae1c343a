#include "store/vocabulary_load.h"

#include "base/strings.h"
#include "embedded/vocabulary_imports_sql.h"
#include "embedded/vocabulary_network_sql.h"
#include "embedded/vocabulary_sql.h"
#include "store/schema.h"

namespace medsum {

VocabularyLoad::VocabularyLoad(sqlite::Database& database, const std::string& schema,
                               Description description, const std::function<void()>& before_change)
    : database_(database), description_(std::move(description)) {
  target_.schema = schema;
  target_.is_merged = description_.format == "mesh" || description_.format == "obo";
  target_.before_change = [this, before_change] {
    changed_ = true;
    before_change();
  };
  refuse_users_tables();
  prepare_for_writing(database, schema);
  run_schema_script(database, schema, embedded::vocabulary_imports_sql());
  run_schema_script(database, schema, embedded::vocabulary_network_sql());
  // The network alone creates no empty umls_mrconso, which would hide an attached one.
  if (!is_network()) run_schema_script(database, schema, embedded::vocabulary_sql());

  const std::string loaded = sqlite::qualified(schema, "medsum_vocabulary");
  const std::optional<int64_t> id = database.integer(
      concat("SELECT import_id FROM ", loaded, " WHERE name = ?1"), description_.name);
  target_.is_new = !id;
  if (!id) {
    database.prepare(concat("INSERT INTO ", loaded, "(name, format) VALUES (?1, ?2)"))
        .with(description_.name, description_.format)
        .run();
  }
  target_.import_id = id.value_or(database.last_insert_rowid());
}

void VocabularyLoad::refuse_users_tables() {
  const std::string& schema = target_.schema;
  for (const TableLayout& layout : table_layouts()) {
    if (layout.is_network() != is_network() || !database_.has_table(schema, layout.name)) continue;
    const bool is_ours =
        database_
            .prepare(concat("SELECT 1 FROM ", sqlite::qualified(schema, "sqlite_master"),
                            " WHERE type = 'table' AND name = ?1 AND instr(sql, 'import_id')"))
            .with(layout.name)
            .step();
    if (is_ours && database_.has_table(schema, "medsum_vocabulary")) continue;
    throw UsageError(concat(schema, '.', layout.name,
                            " is your own table or view, and an import would change it. ",
                            "Use it as it is with medsum_compile(), or import into another "
                            "database (option \"schema\")"));
  }
}

TableWriter& VocabularyLoad::writer(Table table) {
  return writers_.try_emplace(table, database_, table, target_).first->second;
}

Json::Object VocabularyLoad::finish(bool is_whole) {
  Json::Object rows;
  Json::Array emptied;
  for (const TableLayout& layout : table_layouts()) {
    const bool was_read = has_writer(layout.table);
    if (!was_read && (!is_whole || layout.is_network() != is_network())) continue;
    TableWriter& table = writer(layout.table);
    table.finish();
    if (was_read) rows.emplace_back(layout.name, table.rows_written());
    if (!was_read && table.replaced_rows()) emptied.emplace_back(layout.name);
  }
  if (changed_) describe();

  Json::Object report{{"name", description_.name}};
  if (!description_.version.empty()) report.emplace_back("version", description_.version);
  report.emplace_back("outcome", target_.is_new ? "added" : changed_ ? "updated" : "unchanged");
  report.emplace_back("rows", std::move(rows));
  if (!emptied.empty()) report.emplace_back("emptied", std::move(emptied));
  return report;
}

// The names decide which release it is: a further table leaves the description as it was.
void VocabularyLoad::describe() {
  if (!target_.is_new && !has_writer(Table::Mrconso) && !is_network()) return;
  using sqlite::Cell;
  database_
      .prepare(concat("UPDATE ", sqlite::qualified(target_.schema, "medsum_vocabulary"),
                      " SET version = ?2, sources = ?3, languages = ?4 WHERE import_id = ?1"))
      .with(target_.import_id, Cell::text_or_null(description_.version),
            Cell::text_or_null(description_.sources), Cell::text_or_null(description_.languages))
      .run();
}

}  // namespace medsum
