// The index is current or refused, whatever happens to the tables and the database.
#include <sqlite3.h>

#include <array>

#include "base/strings.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

const std::string kRename = "UPDATE umls_mrconso SET STR = 'Wheeze disease' WHERE STR = 'Asthma'";

std::string asthma(Sql& db, const std::string& options = R"({"wsd":"all"})") {
  return db.value("SELECT name FROM map_concepts('She has bronchial asthma.', ?1)", {options});
}

std::string status(Sql& db, const std::string& path) {
  return db.value("SELECT json_extract(medsum_status(), ?1)", {"$." + path});
}

void compile(Sql& db) { db.value("SELECT medsum_compile()"); }

// A database file with the bundled vocabulary.
struct VocabularyFile {
  explicit VocabularyFile(const std::string& setup = "SELECT 1") {
    Sql db(path);
    db.rows(setup);
    db.import(fixture_path("vocabulary"));
  }
  ScratchFolder folder;
  std::string path = folder.path("vocabulary.db");
};

// Changes medsum_index unnoticed by its triggers, as a failing disk or an attacker would.
void tamper(Sql& db, const std::string& change) {
  const std::string where = " WHERE key = 'vocabulary_token'";
  const std::string token = db.value("SELECT value FROM medsum_meta" + where);
  db.rows(change);
  db.rows("UPDATE medsum_meta SET value = ?1" + where, {token});
}

// As the shell's .dump does it: the tables and their rows, then everything else.
void dump_into(Sql& source, Sql& target) {
  for (const std::string& table :
       source.rows("SELECT name FROM sqlite_master WHERE type = 'table'")) {
    target.rows(source.value("SELECT sql FROM sqlite_master WHERE name = ?1", {table}));
    const Lines values =
        source.rows("SELECT 'quote(' || name || ')' FROM pragma_table_info(?1)", {table});
    for (const std::string& row :
         source.rows(concat("SELECT ", join(values, " || ',' || "), " FROM ", table))) {
      target.rows(concat("INSERT INTO ", table, " VALUES (", row, ")"));
    }
  }
  for (const std::string& sql :
       source.rows("SELECT sql FROM sqlite_master WHERE type <> 'table' AND sql NOT NULL")) {
    target.rows(sql);
  }
}

}  // namespace

TEST_CASE("an edit makes the index stale until it is compiled again") {
  const std::string journal = GENERATE("delete", "wal");
  const VocabularyFile file("PRAGMA journal_mode = " + journal);
  Sql db(file.path);
  CHECK(asthma(db) == "Asthma");
  SECTION("on this connection") { db.rows(kRename); }
  SECTION("on another") { Sql(file.path).rows(kRename); }
  SECTION("on one without the extension") { Sql(file.path, nullptr).rows(kRename); }
  CHECK_THROWS_WITH(asthma(db),
                    says("stale, as umls_mrconso was changed: run SELECT medsum_compile()"));
  CHECK(status(db, "index.state") == "stale");
  Sql other(file.path);
  compile(other);
  CHECK(asthma(db) == "Wheeze disease");
  CHECK(status(db, "index.state") == "current");
}

TEST_CASE("every kind of change to every table is noticed, and a rollback undoes it") {
  Sql db;
  db.import(fixture_path("vocabulary"));
  db.rows(
      "CREATE TABLE IF NOT EXISTS umls_srstr(STY_RL1, RL, STY_RL2);"
      "CREATE TABLE IF NOT EXISTS umls_srdef(RT, UI, STY_RL)");
  compile(db);
  for (const char* change :
       {"DELETE FROM umls_mrrel", "UPDATE umls_mrhier SET PTR = NULL", "DELETE FROM umls_mrdef",
        "INSERT INTO umls_mrsty(CUI) VALUES ('C1')", "INSERT INTO umls_srstr(RL) VALUES ('isa')",
        "INSERT INTO umls_srdef(RT) VALUES ('STY')", "DROP TABLE umls_mrrel",
        "DROP TRIGGER medsum_watch_umls_mrconso_update", "ALTER TABLE umls_mrdef RENAME TO old",
        "ALTER TABLE umls_mrconso RENAME COLUMN SAB TO source",
        "DROP TABLE umls_mrdef; CREATE TABLE umls_mrdef(CUI, DEF)"}) {
    INFO(change);
    db.rows(concat("BEGIN;", change));
    CHECK_THROWS_WITH(asthma(db), says("is stale"));
    db.rows("ROLLBACK");
    CHECK(asthma(db) == "Asthma");
  }
  db.rows("CREATE INDEX mine ON umls_mrconso(STR); CREATE TABLE umls_notes(x); ANALYZE");
  CHECK(asthma(db) == "Asthma");
}

TEST_CASE("a compilation that is rolled back leaves no trace") {
  const VocabularyFile file;
  Sql db(file.path);
  db.rows("SAVEPOINT trial;" + kRename);
  compile(db);
  CHECK(asthma(db) == "Wheeze disease");
  Sql other(file.path);
  CHECK(asthma(other) == "Asthma");
  db.rows("ROLLBACK TO trial; RELEASE trial");
  CHECK(asthma(db) == "Asthma");
}

TEST_CASE("compiling repairs dropped triggers, a dropped index and dropped metadata") {
  Sql db;
  db.import(fixture_path("vocabulary"));
  db.rows(kRename);
  compile(db);
  db.rows(GENERATE("DROP TRIGGER medsum_watch_umls_mrconso_delete", "DROP TABLE medsum_index",
                   "DROP TABLE medsum_meta", "DROP TABLE umls_mrhier"));
  CHECK_THROWS_WITH(asthma(db), says("run SELECT medsum_compile()"));
  compile(db);
  CHECK(asthma(db) == "Wheeze disease");
  db.rows("DELETE FROM umls_mrconso WHERE STR = 'Stroke'");
  CHECK_THROWS_WITH(asthma(db), says("is stale"));
}

TEST_CASE("dropping umls_mrconso removes the vocabulary") {
  Sql db;
  db.import(fixture_path("vocabulary"));
  db.rows("DROP TABLE umls_mrconso");
  CHECK_THROWS_WITH(asthma(db), says("none is loaded"));
  CHECK(status(db, "vocabulary") == "NULL");
  CHECK_THROWS_WITH(compile(db), says("no umls_mrconso"));
}

TEST_CASE("the index and its triggers travel with the database") {
  const std::string encoding = GENERATE("UTF-8", "UTF-16le", "UTF-16be");
  const VocabularyFile file("PRAGMA encoding = '" + encoding + "'");
  const std::string copy_path = file.folder.path("copy.db");
  {
    Sql source(file.path, nullptr);
    SECTION("VACUUM") { source.rows("VACUUM; VACUUM INTO ?1", {copy_path}); }
    SECTION("dump and restore") {
      Sql target(copy_path, nullptr);
      target.rows("BEGIN");
      dump_into(source, target);
      target.rows("COMMIT");
    }
  }
  Sql copy(copy_path);
  CHECK(asthma(copy) == "Asthma");
  copy.rows("UPDATE umls_mrconso SET STR = 'Ménière’s β' WHERE STR = 'Asthma'");
  CHECK_THROWS_WITH(asthma(copy), says("is stale"));
  compile(copy);
  CHECK(asthma(copy) == "Ménière’s β");
}

TEST_CASE("a backup restored into an open connection brings its own index") {
  const VocabularyFile file;
  Sql source(file.path);
  Sql db;
  db.import(fixture_path("vocabulary"));
  db.rows(kRename);
  compile(db);
  CHECK(asthma(db) == "Wheeze disease");
  sqlite3_backup* backup = sqlite3_backup_init(db.handle(), "main", source.handle(), "main");
  REQUIRE(sqlite3_backup_step(backup, -1) == SQLITE_DONE);
  sqlite3_backup_finish(backup);
  CHECK(asthma(db) == "Asthma");
}

TEST_CASE("vocabularies can be attached, read-only too, and detached") {
  const VocabularyFile first;
  const VocabularyFile second;
  Sql(second.path).rows(kRename + "; SELECT medsum_compile()");
  Sql db("file::memory:");
  db.rows("ATTACH ?1 AS \"it's\"", {"file:" + first.path + "?mode=ro"});
  db.rows("ATTACH ?1 AS other", {second.path});
  CHECK(asthma(db) == "Asthma");
  CHECK(asthma(db, R"({"schema":"OTHER"})") == "Wheeze disease");
  CHECK_THROWS_WITH(asthma(db, R"({"schema":"main"})"), says("none is loaded"));
  CHECK(status(db, "vocabulary.schema") == "it's");

  db.rows("DETACH \"it's\"; DETACH other");
  CHECK_THROWS_WITH(asthma(db), says("none is loaded"));
  db.rows("ATTACH ?1 AS \"it's\"", {second.path});
  CHECK(asthma(db) == "Wheeze disease");

  // The error gives the statement that cures it.
  db.rows("DELETE FROM umls_mrdef");
  const std::string error = status(db, "index.error");
  db.rows(error.substr(error.find("SELECT")));
  CHECK(asthma(db) == "Wheeze disease");
}

TEST_CASE("views over a user's own tables compile to a snapshot") {
  const ScratchFolder folder;
  const std::string kind = GENERATE("VIEW", "TEMP VIEW");
  {
    Sql db(folder.path("own.db"));
    db.rows("CREATE TABLE mine(code, label); INSERT INTO mine VALUES (7, 'Bronchial asthma')");
    db.rows("CREATE " + kind + " UMLS_MRCONSO AS SELECT code AS cui FROM mine");
    CHECK_THROWS_WITH(compile(db), says("umls_mrconso has no column STR"));
    db.rows("DROP VIEW umls_mrconso");
    db.rows("CREATE " + kind + " UMLS_MRCONSO AS SELECT code AS cui, label AS str FROM mine");
    CHECK_THROWS_WITH(asthma(db), says("is missing: run SELECT medsum_compile()"));
    compile(db);
    db.rows("UPDATE mine SET label = 'Gout'");
    CHECK(asthma(db) == "Bronchial asthma");
  }
  Sql later(folder.path("own.db"));
  CHECK(asthma(later) == "Bronchial asthma");
  CHECK(status(later, "index.snapshot") == "1");
  CHECK_THAT(status(later, "index.note"), says("umls_mrconso"));
}

TEST_CASE("TEMP views over a read-only database compile into main or into temp") {
  const ScratchFolder folder;
  Sql(folder.path("own.db"))
      .rows("CREATE TABLE mine AS SELECT 'C1' AS CUI, 'Bronchial asthma' AS STR");
  Sql db("file::memory:");
  db.rows("ATTACH ?1 AS own", {"file:" + folder.path("own.db") + "?mode=ro"});
  db.rows("CREATE TEMP VIEW umls_mrconso AS SELECT * FROM own.mine");
  db.rows("SELECT medsum_compile(json_object('schema', ?1))", {GENERATE("main", "temp")});
  CHECK(asthma(db) == "Bronchial asthma");
}

TEST_CASE("a damaged index is an error, and compiling repairs it") {
  const std::string change =
      GENERATE("UPDATE medsum_index SET data = zeroblob(length(data)) WHERE page > 0",
               "UPDATE medsum_index SET data = substr(data, 1, length(data) - 16) WHERE page = 0",
               "UPDATE medsum_index SET data = 12", "DELETE FROM medsum_index WHERE page > 0",
               "DELETE FROM medsum_index");
  const VocabularyFile file;
  Sql db(file.folder.path("copy.db"));
  Sql(file.path, nullptr).rows("VACUUM INTO ?1", {file.folder.path("copy.db")});
  SECTION("changed through SQL") {
    db.rows(change);
    CHECK(status(db, "index.state") == "damaged");
  }
  SECTION("changed unnoticed") { tamper(db, change); }
  CHECK_THROWS_WITH(asthma(db), says("is damaged"));
  compile(db);
  CHECK(asthma(db) == "Asthma");
}

TEST_CASE("connections to one file share pages, and no other database can supply them") {
  const VocabularyFile honest;
  const VocabularyFile hostile;
  Sql attacker(hostile.path);
  SECTION("its own index under a copied token") {
    tamper(attacker, kRename + "; SELECT medsum_compile()");
  }
  SECTION("its own pages under a copied manifest") {
    tamper(attacker, "UPDATE medsum_index SET data = zeroblob(length(data)) WHERE page > 0");
  }
  CHECK_THROWS_WITH(asthma(attacker), says("is damaged"));
  {
    Sql first(honest.path);
    CHECK(status(first, "index.bytes_in_memory") == "0");
    CHECK(asthma(first) == "Asthma");
  }
  CHECK_THROWS_WITH(asthma(attacker), says("is damaged"));
  Sql second(honest.path);
  const int in_memory = std::stoi(status(second, "index.bytes_in_memory"));
  CHECK(in_memory > 0);
  CHECK(in_memory < std::stoi(status(second, "index.bytes")));
  CHECK(asthma(second) == "Asthma");
}

TEST_CASE("only the latest indexes stay in memory after their connections close") {
  const std::array<VocabularyFile, 3> files;
  for (const VocabularyFile& file : files) {
    Sql db(file.path);
    asthma(db);
  }
  Sql latest(files[2].path);
  Sql oldest(files[0].path);
  CHECK(status(latest, "index.bytes_in_memory") != "0");
  CHECK(status(oldest, "index.bytes_in_memory") == "0");
}

TEST_CASE("a call holds no lock once it has returned") {
  const VocabularyFile file;
  Sql db(file.path);
  asthma(db);
  CHECK(sqlite3_txn_state(db.handle(), nullptr) == SQLITE_TXN_NONE);
  db.rows(kRename);
  CHECK_THROWS(asthma(db));
  CHECK(sqlite3_txn_state(db.handle(), nullptr) == SQLITE_TXN_NONE);
}

TEST_CASE("a batch keeps its vocabulary while another connection replaces it") {
  const VocabularyFile file("PRAGMA journal_mode = wal");
  Sql db(file.path);
  // Runs between the batch's first documents and its last, which needs pages not yet read.
  const auto replace = [](sqlite3_context* context, int /*count*/, sqlite3_value** /*values*/) {
    Sql(*static_cast<std::string*>(sqlite3_user_data(context)))
        .rows("DELETE FROM umls_mrrel; SELECT medsum_compile()");
    sqlite3_result_text(context, "", 0, SQLITE_STATIC);
  };
  std::string path = file.path;
  sqlite3_create_function(db.handle(), "replace_it", 0, SQLITE_UTF8, &path, replace, nullptr,
                          nullptr);
  const std::string query =
      "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200) "
      "SELECT i, iif(i < 200, 'It was so.', 'Metformin treats diabetes.' || replace_it()) FROM n";
  CHECK(db.rows(R"(SELECT summary, error FROM summarize_each(?1, '{"method":"graph"}'))", {query})
            .back() == "Metformin treats diabetes.|NULL");
}

}  // namespace medsum::test
