// Writes are all-or-nothing, however they are called and however they fail.
#include <sqlite3.h>

#include "base/strings.h"
#include "support/catch.h"
#include "support/snapshot.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

// A vocabulary and articles in one folder, so that one import writes every kind of table.
std::string copy_fixtures(const ScratchFolder& folder) {
  for (const std::string name : {"vocabulary/MRCONSO.RRF", "vocabulary/MRREL.RRF",
                                 "vocabulary/MRSTY.RRF", "articles/hypertension-trial.xml"}) {
    folder.write("input/" + name, fixture(name));
  }
  return folder.path("input");
}

// Stops the statement at the progress handler's n-th call.
struct Interrupter {
  sqlite3* connection;
  int calls_left;

  static int count(void* self) {
    auto* interrupter = static_cast<Interrupter*>(self);
    if (--interrupter->calls_left == 0) sqlite3_interrupt(interrupter->connection);
    return 0;
  }
};

int failure_code(Sql& sql, const std::string& statement, const Lines& parameters = {}) {
  try {
    sql.rows(statement, parameters);
    return SQLITE_OK;
  } catch (const SqlError& error) {
    UNSCOPED_INFO(error.what());
    return error.code;
  }
}

}  // namespace

TEST_CASE("a malformed last row undoes the whole import, from every calling form") {
  const std::string journal = GENERATE("WAL", "DELETE");
  const std::string schema = GENERATE("main", "other");
  const bool in_transaction = GENERATE(false, true);
  const bool has_tables = GENERATE(false, true);
  CAPTURE(journal, schema, in_transaction, has_tables);

  const ScratchFolder folder;
  const std::string input = copy_fixtures(folder);
  const std::string options = R"({"schema":")" + schema + "\"}";
  Sql sql(folder.path("main.db"));
  sql.rows(concat("ATTACH ?1 AS other; PRAGMA journal_mode = ", journal,
                  "; PRAGMA synchronous = OFF; PRAGMA other.synchronous = OFF;"
                  "CREATE TABLE one(x); INSERT INTO one VALUES (1); CREATE TABLE log(x)"),
           {folder.path("other.db")});
  if (has_tables) sql.value("SELECT medsum_add('Aspirin helped.', ?1)", {options});
  if (in_transaction) sql.rows("BEGIN; INSERT INTO log VALUES ('mine')");
  const Lines before = snapshot(sql, schema);

  folder.write("input/vocabulary/MRSTY.RRF", fixture("vocabulary/MRSTY.RRF") + "C1|T047\n");
  for (const char* form : {"SELECT medsum_import(?1, ?2)", "SELECT medsum_import(?1, ?2) FROM one",
                           "INSERT INTO log SELECT medsum_import(?1, ?2)",
                           "INSERT INTO log VALUES (medsum_import(?1, ?2))",
                           "UPDATE one SET x = medsum_import(?1, ?2)",
                           "CREATE TABLE made AS SELECT medsum_import(?1, ?2)"}) {
    CAPTURE(form);
    CHECK_THROWS_WITH(sql.rows(form, {input, options}), says("MRSTY.RRF"));
    CHECK((snapshot(sql, schema) == before));
    CHECK(sqlite3_get_autocommit(sql.handle()) == !in_transaction);
  }

  copy_fixtures(folder);
  sql.rows("INSERT INTO log SELECT medsum_import(?1, ?2)", {input, options});
  CHECK(sql.number("SELECT count(*) FROM salience(article('PMC0000001'))") > 0);
  if (in_transaction) {
    sql.rows("ROLLBACK");
    CHECK_THROWS_AS(sql.value("SELECT article('PMC0000001')"), SqlError);
  }
}

TEST_CASE("a failing INSERT … SELECT takes back what medsum_add stored for it") {
  Sql sql;
  sql.rows(
      "CREATE TABLE docs(doc); INSERT INTO docs VALUES ('Aspirin helped.'), (x'41ff');"
      "CREATE TABLE ids(id)");
  if (GENERATE(false, true)) sql.rows("BEGIN");
  const Lines before = snapshot(sql);
  CHECK_THROWS_WITH(sql.rows("INSERT INTO ids SELECT medsum_add(doc) FROM docs"), says("UTF-8"));
  CHECK(snapshot(sql) == before);
}

TEST_CASE("importing twice changes nothing") {
  const ScratchFolder folder;
  const std::string input = copy_fixtures(folder);
  Sql sql;
  sql.import(input);
  const Lines once = snapshot(sql);
  sql.import(input);
  CHECK((snapshot(sql) == once));
}

TEST_CASE("writes leave last_insert_rowid alone") {
  Sql sql;
  sql.rows("CREATE TABLE t(x); INSERT INTO t(rowid) VALUES (42); SELECT medsum_add('Mice lived.')");
  CHECK(sql.value("SELECT last_insert_rowid()") == "42");
}

TEST_CASE("a full disk leaves the old state, wherever it strikes") {
  const ScratchFolder folder;
  const std::string input = copy_fixtures(folder);
  Sql sql(folder.path("main.db"));
  sql.rows(concat("PRAGMA synchronous = OFF; CREATE TABLE t(x); PRAGMA journal_mode = ",
                  GENERATE("WAL", "DELETE")));
  const Lines before = snapshot(sql);
  int failures = 0;
  for (int pages = 3;; pages += 3) {
    sql.rows(concat("PRAGMA max_page_count = ", pages));
    const int code = failure_code(sql, "SELECT medsum_import(?1)", {input});
    if (code == SQLITE_OK) break;
    REQUIRE(code == SQLITE_FULL);
    REQUIRE(snapshot(sql) == before);
    ++failures;
  }
  CHECK(failures > 10);
}

TEST_CASE("Ctrl-C leaves the old state, wherever it strikes") {
  const ScratchFolder folder;
  Sql sql;
  sql.import(fixture_path("vocabulary"));
  sql.rows("DELETE FROM umls_mrdef");
  const std::string input = copy_fixtures(folder);
  const std::string call = GENERATE("SELECT medsum_import(?1)", "SELECT medsum_compile()");
  const bool in_transaction = GENERATE(false, true);
  const Lines before = snapshot(sql);
  int failures = 0;
  for (int moment = 1;; moment += 1 + moment / 3) {
    if (in_transaction && sqlite3_get_autocommit(sql.handle()) != 0) sql.rows("BEGIN");
    Interrupter interrupter{sql.handle(), moment};
    sqlite3_progress_handler(sql.handle(), 10, Interrupter::count, &interrupter);
    const int code = failure_code(sql, call, {input});
    sqlite3_progress_handler(sql.handle(), 0, nullptr, nullptr);
    if (code == SQLITE_OK) break;
    REQUIRE(code == SQLITE_INTERRUPT);
    REQUIRE((snapshot(sql) == before));
    ++failures;
  }
  CHECK(failures > 10);
}

TEST_CASE("a locked database gives SQLITE_BUSY, and a retry works") {
  const ScratchFolder folder;
  Sql sql(folder.path("main.db"));
  Sql other(folder.path("main.db"), nullptr);
  other.rows("CREATE TABLE t(x)");
  other.rows(GENERATE("BEGIN IMMEDIATE", "BEGIN; SELECT * FROM t"));
  CHECK(failure_code(sql, "SELECT medsum_add('Mice lived.')") == SQLITE_BUSY);
  other.rows("COMMIT");
  CHECK(other.value("SELECT count(*) FROM sqlite_master") == "1");
  CHECK(sql.value("SELECT medsum_add('Mice lived.')") == "1");
}

}  // namespace medsum::test
