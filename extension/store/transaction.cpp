#include "store/transaction.h"

#include "base/strings.h"
#include "store/schema.h"

namespace medsum {
namespace {

// SQLITE_DIRECTONLY keeps a function out of views and triggers, but older hosts still call it
// from a CHECK constraint. So a database whose tables name the function cannot use it at all.
void refuse_if_named_by_a_table(sqlite::Database& database, const std::string& function) {
  for (const std::string& schema : database.schemas()) {
    const std::optional<std::string> table = database.text(
        concat("SELECT coalesce(name, '') FROM ", sqlite::qualified(schema, "sqlite_master"),
               " WHERE lower(sql) GLOB ?1 AND lower(sql) NOT GLOB 'create view *'"
               " AND lower(sql) NOT GLOB 'create trigger *'"),
        concat("*[^a-z0-9_]", function, "[^a-z0-9_]*"));
    if (!table) continue;
    throw UsageError(concat("unsafe use: the definition of ", schema, '.', *table,
                            " names this function, which a database must not call by itself"));
  }
}

// A statement's journal covers an attached database only from the first multi-row write to it.
void open_statement_journal(sqlite::Database& database, const std::string& schema) {
  if (!database.has_table(schema, "medsum_meta")) return;  // Creating it is such a write.
  database
      .cached(concat("INSERT INTO ", sqlite::qualified(schema, "medsum_meta"),
                     "(key) SELECT NULL WHERE 0"))
      .run();
}

}  // namespace

void write_atomically(sqlite::Database& database, const std::string& function,
                      const std::string& schema, const std::function<void()>& work) {
  require_schema(database, schema);
  // A connection whose main database is read-only could still write to temp, and so read files.
  for (const std::string& name : {std::string("main"), schema}) {
    if (!database.is_writable(name)) throw UsageError(concat("database '", name, "' is read-only"));
  }
  refuse_if_named_by_a_table(database, function);
  database.atomically([&] {
    open_statement_journal(database, schema);
    prepare_for_writing(database, schema);
    work();
  });
}

}  // namespace medsum
