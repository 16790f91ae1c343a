// What a database, or a stranger who may run SELECT, cannot make medsum do.
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {

TEST_CASE("views and triggers cannot import or run SQL") {
  Sql sql;
  const std::string query =
      GENERATE("SELECT medsum_import('x')", "SELECT medsum_add('A b.')", "SELECT medsum_compile()",
               "SELECT * FROM summarize_each('SELECT 1, 2')");
  sql.rows("CREATE TABLE t(x); CREATE VIEW v AS " + query +
           "; CREATE TRIGGER g AFTER INSERT ON t BEGIN " + query + "; END");
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM v"), says("unsafe use"));
  CHECK_THROWS_WITH(sql.rows("INSERT INTO t VALUES (1)"), says("unsafe use"));
}

TEST_CASE("a CHECK constraint or default cannot import") {
  const ScratchFolder folder;
  const std::string path = folder.path("hostile.db");
  const std::string call = "\"MedSum_Import\" /**/ ('" + fixture_path("articles") + "')";
  const std::string column =
      GENERATE_REF("x CHECK (" + call + " NOT NULL)", "x DEFAULT (" + call + ")");
  Sql(path, nullptr)
      .rows("CREATE TABLE t(x, y); PRAGMA writable_schema = ON; UPDATE sqlite_master SET sql = ?1",
            {"CREATE TABLE t(" + column + ", y)"});
  Sql sql(path);
  CHECK_THROWS_WITH(sql.rows("INSERT INTO t(y) VALUES (1)"), says("unsafe use"));
  CHECK(Sql(path, nullptr).value("SELECT count(*) FROM sqlite_master") == "1");
}

TEST_CASE("analysis works in views, even when the schema is not trusted") {
  Sql sql;
  sql.rows(
      "PRAGMA trusted_schema = OFF; CREATE VIEW v AS "
      "SELECT summarize(text) FROM split_sentences('Aspirin lowered the risk.')");
  CHECK(sql.value("SELECT * FROM v") == "Aspirin lowered the risk.");
}

TEST_CASE("a connection that cannot write learns nothing of the file system") {
  const ScratchFolder folder;
  Sql(folder.path("a.db")).rows("CREATE TABLE t(x)");
  const bool by_pragma = GENERATE(false, true);
  Sql sql(by_pragma ? ":memory:" : "file:" + folder.path("a.db") + "?mode=ro");
  if (by_pragma) sql.rows("PRAGMA query_only = ON");
  for (const std::string& path : {fixture_path("articles"), folder.path("missing")}) {
    CHECK_THROWS_WITH(sql.import(path), "medsum_import: database 'main' is read-only");
    CHECK_THROWS_WITH(sql.import(path, R"({"schema":"temp"})"), says("is read-only"));
  }
}

TEST_CASE("the read-only entry point has nothing that writes, reads files or runs SQL") {
  Sql sql(":memory:", "sqlite3_medsum_readonly_init");
  CHECK(sql.value("SELECT summarize('Aspirin lowered the risk.')") == "Aspirin lowered the risk.");
  CHECK_THROWS_WITH(sql.rows("SELECT medsum_import('x')"), says("no such function"));
  CHECK_THROWS_WITH(sql.rows("SELECT medsum_add('x')"), says("no such function"));
  CHECK_THROWS_WITH(sql.rows("SELECT medsum_compile()"), says("no such function"));
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM summarize_each('')"), says("no such table"));
}

TEST_CASE("summarize_each cannot be made to write") {
  Sql sql;
  sql.rows("CREATE TABLE t(a, b); INSERT INTO t VALUES (1, 'Aspirin lowered the risk.')");
  const std::string query =
      GENERATE("DELETE FROM t RETURNING a, b", "SELECT * FROM t; DELETE FROM t",
               "SELECT * FROM t); DELETE FROM t WHERE (1", "PRAGMA user_version = 7",
               "ATTACH ':memory:' AS other", "SELECT medsum_add(b), b FROM t",
               "SELECT key, summary FROM summarize_each('SELECT * FROM t')");
  CHECK_THROWS_AS(sql.rows("SELECT * FROM summarize_each(?1)", {query}), SqlError);
  CHECK(sql.value("SELECT (SELECT count(*) FROM t), (SELECT count(*) FROM sqlite_master), "
                  "(SELECT * FROM pragma_user_version)") == "1|1|0");
}

TEST_CASE("a view that calls medsum in a circle is an error") {
  Sql sql;
  sql.rows(
      "CREATE TABLE medsum_meta(key, value); "
      "CREATE VIEW medsum_article AS SELECT length(article(1)) AS id");
  CHECK_THROWS_WITH(sql.value("SELECT article(1)"), says("medsum itself is running"));
}

TEST_CASE("the session table does nothing for anyone else") {
  Sql sql;
  CHECK_THROWS_WITH(sql.rows("INSERT INTO medsum_session VALUES (1)"), says("internal"));
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM medsum_session"), says("internal"));
}

TEST_CASE("names and keys stay text in SQL") {
  Sql sql;
  sql.rows(R"(ATTACH ':memory:' AS "a ""b""; main.c")");
  const std::string key = "'); DROP TABLE medsum_article; --";
  sql.value("SELECT medsum_add('Aspirin lowered the risk.', json_object('key', ?1, 'schema', ?2))",
            {key, "a \"b\"; main.c"});
  CHECK(sql.value("SELECT summarize(article(?1))", {key}) == "Aspirin lowered the risk.");
}

}  // namespace medsum::test
