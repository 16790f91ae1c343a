// UMLS releases, through SQL.
#include "base/strings.h"
#include "support/archives.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

std::string atom(const char* cui, const char* language, const char* aui, const char* source,
                 const std::string& text) {
  return concat(cui, '|', language, "|P|L1|PF|S1|Y|", aui, "||||", source, "|PT|1|", text,
                "|0|N||\n");
}

std::string relation(const char* first, const char* kind, const char* second, const char* source) {
  return concat(first, "||CUI|", kind, '|', second, "||CUI||R1||", source, '|', source, "|||N||\n");
}

// Invented. The root of the MSH hierarchy belongs to another source, as in the UMLS.
Members release() {
  return {
      {"MRCONSO.RRF", atom("C01", "ENG", "A1", "SRC", "Root") +
                          atom("C02", "ENG", "A2", "MSH", "Lung disease") +
                          atom("C03", "ENG", "A3", "MSH", "\"Asthma\"") +
                          atom("C03", "FRE", "A4", "MSHFRE", "Asthme sévère") +
                          atom("C04", "ENG", "A5", "NCI", "Wheeze")},
      {"MRDEF.RRF",
       "C03|A3|AT1||MSH|Narrow airways.|N||\nC03|A4|AT2||MSHFRE|Bronches étroites.|N||\n"},
      {"MRHIER.RRF", "C02|A2|1|A1|MSH||A1|C08||\nC03|A3|1|A2|MSH||A1.A2|C08.1||\n"},
      {"MRRANK.RRF", "0002|MSH|PT|N|\n0001|NCI|PT|N|\n"},
      {"MRREL.RRF", relation("C02", "CHD", "C03", "MSH") + relation("C03", "PAR", "C02", "MSH") +
                        relation("C03", "RO", "C04", "MSH")},
      {"MRSTY.RRF",
       "C02|T047||Disease or Syndrome|AT3||\nC03|T047||Disease or Syndrome|AT4||\n"
       "C04|T184||Sign or Symptom|AT5||\n"}};
}

constexpr const char* kNetwork = "STY|T047|Disease or Syndrome|B2.2.1.2.1|||||dsyn||\n";

Members under(const std::string& folder, Members members) {
  for (auto& [name, content] : members) name.insert(0, folder);
  return members;
}

std::string write_all(const ScratchFolder& folder, const std::string& name,
                      const Members& members) {
  for (const auto& [file, content] : members) folder.write(concat(name, '/', file), content);
  return folder.path(name);
}

Lines tables(Sql& db) {
  Lines all;
  for (const char* table : {"mrconso", "mrdef", "mrhier", "mrrank", "mrrel", "mrsty"}) {
    for (std::string& row : db.rows(concat("SELECT * FROM umls_", table))) all.push_back(row);
  }
  return all;
}

Lines tables_after(const std::string& path, const std::string& options = "{}") {
  Sql db;
  db.import(path, options);
  return tables(db);
}

std::string found(Sql& db, const std::string& text) {
  return db.value("SELECT group_concat(cui) FROM map_concepts(?1)", {text});
}

TEST_CASE("rows are stored under NLM's columns, with no quoting, and empty fields as NULL") {
  const ScratchFolder folder;
  Sql db;
  const std::string result = db.import(write_all(folder, "2026AA/META", release()));
  CHECK_THAT(result, says(R"("name":"UMLS","version":"2026AA","outcome":"added")"));
  CHECK(db.value("SELECT * FROM umls_mrconso WHERE AUI = 'A3'") ==
        "C03|ENG|P|L1|PF|S1|Y|A3|NULL|NULL|NULL|MSH|PT|1|\"Asthma\"|0|N|NULL|1");
  CHECK(found(db, "Her wheeze improved.") == "C04");
}

TEST_CASE("every packaging of a release gives the same tables") {
  const ScratchFolder folder;
  const Members files = release();
  const Lines expected = tables_after(write_all(folder, "plain", files));
  REQUIRE(expected.size() == 17);

  Members download = under("2026AA/META/", files);
  download.emplace_back("2026AA/README.txt", "This release has many files. Read about them here.");
  download.emplace_back("2026AA/META/MRSAT.RRF", "C01|\n");
  Members first{{"MRCONSO.RRF.ab.gz", gzip(files[0].second.substr(70))},
                {"MRCONSO.RRF.aa.gz", gzip(files[0].second.substr(0, 70))}};
  Members second;
  Members saved_on_windows;
  for (const auto& [name, content] : files) {
    if (name != "MRCONSO.RRF") second.emplace_back(name + ".gz", gzip(content));
    const std::string lines = join(split(trim(content), '\n'), "\r\n\r\n");
    saved_on_windows.emplace_back(to_lower(name), "\xEF\xBB\xBF" + lines);
  }
  const Members full{{"2026aa-2-meta.nlm", zip(under("2026AA/META/", second))},
                     {"2026aa-1-meta.nlm", zip(under("2026AA/META/", first))},
                     {"mmsys.zip", zip({files[0]})}};

  for (const std::string& path :
       {folder.write("umls-2026AA-metathesaurus-full.zip", zip(download, ZipStyle::Zip64)),
        folder.write("umls-2026AA-full.zip", zip(under("2026AA-full/", full))),
        write_all(folder, "2026AA-full", full),
        write_all(folder, "données reçues", saved_on_windows),
        folder.write("subset.tar.gz", gzip(tar({files.rbegin(), files.rend()})))}) {
    INFO(path);
    Sql db;
    db.import(path);
    CHECK(tables(db) == expected);
    CHECK(db.value("SELECT count(*) FROM sqlite_master WHERE name = 'medsum_article'") == "0");
  }

  Sql one_by_one;
  for (const auto& [name, content] : Members(files.rbegin(), files.rend())) {
    one_by_one.import(folder.path("plain/" + name));
  }
  CHECK(tables(one_by_one) == expected);
}

TEST_CASE("a filter keeps what belongs to the chosen names, and the atoms on their paths") {
  const ScratchFolder folder;
  const Members files = release();
  const std::string path = GENERATE(false, true)
                               ? write_all(folder, "plain", files)
                               : folder.write("a.tar", tar({files.rbegin(), files.rend()}));
  Sql db;
  db.import(path, R"({"sources":["msh"]})");
  CHECK(db.rows("SELECT AUI FROM umls_mrconso ORDER BY 1") == Lines{"A1", "A2", "A3"});
  CHECK(db.rows("SELECT REL FROM umls_mrrel") == Lines{"CHD", "PAR"});
  CHECK(db.rows("SELECT CUI FROM umls_mrsty") == Lines{"C02", "C03"});
  CHECK(db.value("SELECT count(*) FROM umls_mrhier") == "2");
  CHECK(db.value("SELECT sources FROM medsum_vocabulary") == R"(["MSH"])");
  CHECK_THAT(db.import(path, R"({"sources":["MSH"]})"), says("unchanged"));

  db.import(path, R"({"languages":["ENG"]})");
  CHECK(db.rows("SELECT AUI FROM umls_mrconso") == Lines{"A1", "A2", "A3", "A5"});
  CHECK(db.value("SELECT DEF FROM umls_mrdef") == "Narrow airways.");

  CHECK_THROWS_WITH(db.import(path, R"({"sources":["MESH"]})"),
                    says("names MESH, and the vocabulary has only MSH, MSHFRE, NCI, SRC"));
  CHECK_THROWS_WITH(db.import(path, R"({"sources":["NCI"],"languages":["FRE"]})"),
                    says("has no rows of those sources and languages"));
}

TEST_CASE("importing twice writes nothing, but undoes an edit") {
  const ScratchFolder folder;
  const std::string path = write_all(folder, "plain", release());
  Sql db(folder.path("v.db"));
  db.import(path);
  const std::string before = read_file(folder.path("v.db"));
  CHECK_THAT(db.import(path), says("unchanged"));
  const bool is_same_file = read_file(folder.path("v.db")) == before;
  CHECK(is_same_file);

  db.rows(
      "UPDATE umls_mrconso SET STR = 'Rale' WHERE AUI = 'A5'; DELETE FROM umls_mrdef WHERE AUI = "
      "'A4'");
  CHECK_THAT(db.import(path), says("updated"));
  CHECK(tables(db) == tables_after(path));

  db.rows(
      "INSERT INTO umls_mrconso(CUI, LAT, AUI, SAB, STR) VALUES ('X1', 'ENG', 'X1', 'MINE', "
      "'Stridor')");
  CHECK_THAT(db.import(path), says("unchanged"));
  CHECK(found(db, "Her stridor improved.") == "X1");
}

TEST_CASE("a long table is replaced from its first difference") {
  const ScratchFolder folder;
  const auto names = [&](int count, int changed) {
    std::string rows;
    for (int i = 0; i < count; ++i) {
      const std::string id = concat('C', 100000 + i);
      rows += atom(id.c_str(), "ENG", id.c_str(), "MSH", i == changed ? "changed" : "name " + id);
    }
    return folder.write("MRCONSO.RRF", rows);
  };
  Sql db;
  for (const auto& [count, changed] : {std::pair{9000, -1}, {9000, 7000}, {6000, -1}, {6001, -1}}) {
    db.import(names(count, changed));
    CHECK(
        db.value("SELECT count(*), count(DISTINCT CUI), sum(STR = 'changed') FROM umls_mrconso") ==
        concat(count, '|', count, '|', changed < 0 ? 0 : 1));
  }
}

TEST_CASE("a newer release replaces the old one, and mappings follow retired concepts") {
  const ScratchFolder folder;
  Sql db;
  db.import(write_all(folder, "2025AA", release()));
  db.rows(
      "SELECT medsum_add('Her wheeze improved, and so did her asthma.');"
      "INSERT INTO medsum_mapping(article_id, start, length, cui)"
      " VALUES (1, 5, 6, 'C04'), (1, 37, 6, 'C03'), (1, 37, 6, 'C02'), (1, 37, 6, 'C01')");
  const Members newer{{"MRCONSO.RRF", atom("C03", "ENG", "A3", "MSH", "Asthma") +
                                          atom("C06", "ENG", "A5", "NCI", "Wheeze")},
                      {"MRCUI.RRF",
                       "C01|2025AB|SY|||C01|N|\nC02|2025AB|RB|||C03|Y|\nC04|2025AB|SY|||C05|N|"
                       "\nC05|2026AA|SY|||C06|Y|\n"}};
  const std::string result = db.import(folder.write("umls-2026AA-mrconso.zip", zip(newer)));
  CHECK_THAT(result, says(R"("emptied":["umls_mrrel","umls_mrhier")"));
  CHECK_THAT(result, says(R"("updated_mappings":1)"));
  CHECK(tables(db).size() == 2);
  CHECK(db.value("SELECT name, version FROM medsum_vocabulary") == "UMLS|2026AA");
  CHECK(db.rows("SELECT cui FROM medsum_mapping ORDER BY id") == Lines{"C06", "C03", "C02", "C01"});
  CHECK(found(db, "Her wheeze improved.") == "C06");
}

TEST_CASE("one table, or the same names again, leaves the other tables") {
  const ScratchFolder folder;
  Sql db;
  db.import(write_all(folder, "plain", release()));
  db.import(folder.write("umls-2026AA-mrconso.zip", zip({release()[0]})));
  CHECK(tables(db).size() == 17);
  db.import(
      folder.write("my names.txt", release()[0].second + atom("C07", "ENG", "A7", "NCI", "Cough")));
  CHECK(tables(db).size() == 18);
}

TEST_CASE("the Semantic Network alone hides no vocabulary, and outlives a release") {
  const ScratchFolder folder;
  const std::string plain = write_all(folder, "plain", release());
  Sql db;
  db.rows("ATTACH ':memory:' AS shared");
  db.import(plain, R"({"schema":"shared"})");
  CHECK_THAT(db.import(folder.write("NET/SRDEF", kNetwork)), says("no concept names yet"));
  CHECK(found(db, "Her wheeze improved.") == "C04");
  db.import(plain);
  CHECK(db.value("SELECT ABR FROM main.umls_srdef") == "dsyn");
}

TEST_CASE("a user's own tables and views are never changed") {
  const ScratchFolder folder;
  const std::string own =
      GENERATE("CREATE TABLE UMLS_MRREL AS SELECT 'mine' AS CUI1, 1 AS import_id",
               "CREATE VIEW umls_mrrel AS SELECT 'mine' AS CUI1");
  Sql db;
  db.rows(own);
  CHECK_THROWS_WITH(db.import(write_all(folder, "plain", release())),
                    says("main.umls_mrrel is your own table or view"));
  CHECK(db.value("SELECT CUI1 FROM umls_mrrel") == "mine");
  CHECK(db.value("SELECT count(*) FROM sqlite_master") == "1");
}

TEST_CASE("bad input names the file, the line and the cause, and changes nothing") {
  const ScratchFolder folder;
  Sql db;
  db.import(write_all(folder, "plain", release()));
  const Lines before = tables(db);
  const auto import_with = [&](const std::string& name, const std::string& content) {
    Members files{{"MRCONSO.RRF", atom("C09", "ENG", "A9", "MSH", "Other")}};
    files.emplace_back(name, content);
    return db.import(folder.write("bad.zip", zip(files)));
  };
  const std::string row = "C09|T047||Disease or Syndrome|AT3||\n";
  CHECK_THROWS_WITH(
      import_with("MRSTY.RRF", row + "\nC09|T047|"),
      says("bad.zip/MRSTY.RRF, line 3: found 2 fields that end with '|', and expected 6"));
  CHECK_THROWS_WITH(import_with("MRSTY.RRF", std::string(70, '|')),
                    says("line 1: found 70 fields"));
  CHECK_THROWS_WITH(import_with("MRSTY.RRF", "C09|T047||A|B|AT3|x"), says("text after the last"));
  CHECK_THROWS_WITH(import_with("MRSTY.RRF", row + row.substr(3)), says("line 2: CUI is empty"));
  CHECK_THROWS_WITH(import_with("MRSTY.RRF", row + "C09|T047||Caf\xE9|AT3||"),
                    says("line 2: the text is not UTF-8"));
  CHECK_THROWS_WITH(import_with("MRSTY.RRF.gz", gzip(row).substr(0, 20)),
                    says("MRSTY.RRF.gz: the compressed data is cut off"));
  CHECK_THROWS_WITH(import_with("MGSTY.RRF", "#CUI|STY|\n"),
                    says("line 1: the header has no column TUI"));
  CHECK_THROWS_WITH(import_with("old/MRCONSO.RRF", ""), says("would replace each other"));
  CHECK_THROWS_WITH(db.import(folder.write("MRCONSO.RRF", "")), says("MRCONSO.RRF has no rows"));
  CHECK_THROWS_WITH(db.import(folder.write("MRSAT.RRF", row)), says("Import the whole release"));
  CHECK(tables(db) == before);
  CHECK(found(db, "Her wheeze improved.") == "C04");
}

TEST_CASE("the table behind bulk inserts is empty to SQL") {
  CHECK(Sql().rows("SELECT * FROM medsum_cells('x') UNION ALL SELECT * FROM medsum_cells").empty());
}

}  // namespace
}  // namespace medsum::test
