// MeSH XML, MedGen and OBO, alone and merged, through SQL.
#include <algorithm>

#include "base/strings.h"
#include "support/archives.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

std::string source(const std::string& name) { return fixture_path("terminologies/" + name); }

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

std::string cui_of(Sql& db, const std::string& code) {
  return db.value("SELECT DISTINCT CUI FROM umls_mrconso WHERE AUI = ?1", {code});
}

Lines content(Sql& db) {
  return db.rows(
      "SELECT CUI, AUI, STR FROM umls_mrconso UNION ALL SELECT CUI1, REL, CUI2 FROM umls_mrrel "
      "UNION ALL SELECT CUI, AUI, PTR FROM umls_mrhier UNION ALL SELECT CUI, TUI, '' FROM "
      "umls_mrsty "
      "UNION ALL SELECT CUI, SAB, DEF FROM umls_mrdef ORDER BY 1, 2, 3");
}

TEST_CASE("a MeSH descriptor is a concept with its terms, paths, relations and derived types") {
  const ScratchFolder folder;
  Sql db;
  db.import(folder.write("desc2026.gz", gzip(fixture("terminologies/descriptors.xml"))));
  CHECK(db.value("SELECT name, version FROM medsum_vocabulary") == "MeSH descriptors|2026");
  CHECK(db.rows("SELECT TTY, STR FROM umls_mrconso WHERE CUI = 'D020521'") ==
        Lines{"MH|Stroke", "ET|Cerebrovascular Accident"});
  CHECK(db.rows("SELECT HCD, PTR FROM umls_mrhier WHERE CUI = 'D020521'") ==
        Lines{"C10.228|MeSH-1.MeSH-2.MeSH-3.MeSH-C.D009422",
              "C14.907.253|MeSH-1.MeSH-2.MeSH-3.MeSH-C.D002318.D014652"});
  CHECK(db.rows("SELECT REL, CUI2 FROM umls_mrrel WHERE CUI1 = 'D020521' ORDER BY 1, 2") ==
        Lines{"PAR|D009422", "PAR|D014652", "RO|D006973"});
  CHECK(db.value("SELECT DEF FROM umls_mrdef") == "Arterial pressure that stays too high.");
  CHECK(db.rows("SELECT STY FROM umls_mrsty WHERE CUI IN ('D017311', 'D020521') ORDER BY 1") ==
        Lines{"Disease or Syndrome", "Organic Chemical", "Pharmacologic Substance"});
}

TEST_CASE("the types that an older MeSH states are kept") {
  const ScratchFolder folder;
  Sql db;
  db.import(folder.write(
      "old.xml",
      replaced(
          fixture("terminologies/descriptors.xml"), "<ScopeNote>",
          "<SemanticTypeList><SemanticType><SemanticTypeUI>T033</SemanticTypeUI><SemanticTypeName>"
          "Finding</SemanticTypeName></SemanticType></SemanticTypeList><ScopeNote>")));
  CHECK(db.value("SELECT TUI, STY FROM umls_mrsty WHERE CUI = 'D006973'") == "T033|Finding");
}

TEST_CASE("a supplementary record hangs under the heading that it is mapped to") {
  Sql db;
  db.import(source("supplement.xml"));
  CHECK(db.value("SELECT STR FROM umls_mrrel JOIN umls_mrconso ON CUI = CUI2"
                 " WHERE CUI1 = 'C900001' AND REL = 'PAR'") == "Hypertension");
  CHECK(db.rows("SELECT TUI FROM umls_mrsty") == Lines{"T047", "T103"});
}

TEST_CASE("MedGen's columns are read by name") {
  const ScratchFolder folder;
  Sql db;
  db.import(source("medgen"));
  db.import(folder.write("MGDEF.RRF.gz",
                         gzip("#CUI|DEF|source|SUPPRESS|\nC0038454|One.\rTwo.|GTR|N|\n")));
  CHECK(db.value("SELECT LAT, SAB, STR, SRL FROM umls_mrconso WHERE CUI = 'CN900001'") ==
        "ENG|GTR|Resistant hypertension|NULL");
  CHECK(db.value("SELECT REL, CUI2, SAB FROM umls_mrrel WHERE CUI1 = 'CN900001'") ==
        "PAR|C0020538|GTR");
  CHECK(db.value("SELECT SAB, DEF FROM umls_mrdef") == "GTR|One.\rTwo.");
}

TEST_CASE("an OBO term is a concept, and an obsolete one is retired") {
  Sql db;
  db.import(source("diseases.obo"));
  CHECK(db.value("SELECT name, version FROM medsum_vocabulary") == "demo|2026-01-01");
  CHECK(db.rows(
            "SELECT STR, SUPPRESS FROM umls_mrconso WHERE CUI IN ('DEMO:2', 'DEMO:4', 'DEMO:6')") ==
        Lines{"hypertension|N", "hypertensive disease|N", "circulatory problem|Y",
              "brain infarct|N", "stroke|N"});
  CHECK(db.rows("SELECT REL, RELA, CUI2 FROM umls_mrrel WHERE CUI1 = 'DEMO:2' ORDER BY 1") ==
        Lines{"CHD|isa|DEMO:3", "PAR|inverse_isa|DEMO:1", "RO|complicates|DEMO:4"});
  CHECK(db.value("SELECT DEF FROM umls_mrdef") == "A \"silent\" disease of raised pressure.");
  CHECK(db.value("SELECT TUI, count(*) FROM umls_mrsty GROUP BY 1") == "T047|5");
  CHECK(db.rows("SELECT CUI1, CUI2 FROM umls_mrcui") == Lines{"DEMO:20|DEMO:2", "DEMO:6|DEMO:4"});
}

TEST_CASE("an OBO term has the type of its nearest listed ancestor, even in a cycle") {
  const ScratchFolder folder;
  Sql db;
  db.import(folder.write(
      "any name",
      "[Term]\nid: DOID:4\nname: disease\n[Term]\nid: DOID:162\nname: cancer\nis_a: DOID:4\n"
      "[Term]\nid: DOID:9\nname: N-{2-ethyl} tumour\nis_a: DOID:162\nis_a: DOID:9\n"
      "[Term]\nid: X:1\nname: one\nis_a: X:2\n[Term]\nid: X:2\nname: two\nis_a: X:1"));
  CHECK(db.rows("SELECT TUI FROM umls_mrsty") == Lines{"T047", "T191", "T191", "T071", "T071"});
  CHECK(db.value("SELECT STR FROM umls_mrconso WHERE CUI = 'DOID:9'") == "N-{2-ethyl} tumour");
  CHECK(db.value("SELECT name FROM medsum_vocabulary") == "doid");
}

TEST_CASE("files as people save them give the same rows") {
  const std::string name = GENERATE("diseases.obo", "descriptors.xml", "medgen/MGREL.RRF");
  const std::string line_end = GENERATE(" \r\n\r\n", "\r");
  const ScratchFolder folder;
  const std::string clean = fixture("terminologies/" + name);
  Sql db;
  db.import(source(name));
  const std::string saved = join(split(trim(clean), '\n'), line_end);
  CHECK_THAT(db.import(folder.write(name, "\xEF\xBB\xBF" + saved)), says("unchanged"));
}

TEST_CASE("bad files name the line and the cause") {
  const ScratchFolder folder;
  Sql db;
  const auto import = [&](const std::string& name, const std::string& text) {
    folder.write(concat("in ", name, '/', name), text);  // A collection does not skip them.
    return db.import(folder.path("in " + name));
  };
  const std::string mesh = fixture("terminologies/descriptors.xml");
  CHECK_THROWS_WITH(import("a.xml", mesh.substr(0, mesh.find("D002318"))),
                    says("a.xml, line 6: the XML is cut off"));
  CHECK_THROWS_WITH(import("b.xml", replaced(mesh, "D002318", "")), says("has no identifier"));
  CHECK_THROWS_WITH(import("c.obo", "[Term]\nid: A:1\ndef: \"cut"),
                    says("c.obo, line 3: the closing quote is missing"));
  CHECK_THROWS_WITH(import("d.obo", "\n[Term]\nname: x\n"), says("line 2: this term has no id"));
  CHECK_THROWS_WITH(import("e.obo", "<html>Not found</html>"),
                    says("line 1: expected \"tag: value\""));
  CHECK_THROWS_WITH(import("f.obo", "format-version: 1.2\n"), says("f.obo: it holds no [Term]"));
  CHECK(db.value("SELECT count(*) FROM sqlite_master") == "0");
}

TEST_CASE("concepts merge one to one, where a cross-reference says that they are the same") {
  Sql db;
  db.import(source("diseases.obo"));
  db.import(source("descriptors.xml"));
  // DEMO:3 loses D006973 to the term of the same name, and DEMO:5 has only a broad match.
  CHECK(db.rows("SELECT * FROM medsum_merged") == Lines{"DEMO:2|D006973", "DEMO:4|D020521"});
  CHECK(db.value("SELECT CUI2 FROM umls_mrrel WHERE CUI1 = 'DEMO:3'") == "D006973");
  CHECK(db.rows("SELECT cui FROM map_concepts('They had hypertension or hypertensive disease.')") ==
        Lines{"D006973", "D006973"});
}

TEST_CASE("equal claims to a concept merge nothing") {
  const ScratchFolder folder;
  Sql db;
  db.import(source("descriptors.xml"));
  db.import(folder.write("tie.obo", replaced(fixture("terminologies/diseases.obo"),
                                             "name: hypertension", "name: HTN")));
  CHECK(db.value("SELECT * FROM medsum_merged") == "DEMO:4|D020521");
}

TEST_CASE("the order of loading does not matter") {
  Lines names{"descriptors.xml", "diseases.obo", "medgen", "supplement.xml"};
  Sql together;
  together.import(source(""));
  for (const char* code : {"D006973", "DEMO:2"}) CHECK(cui_of(together, code) == "C0020538");
  CHECK(cui_of(together, "DEMO:4") == "C0038454");  // Through MeSH.
  CHECK(together.value("SELECT CUI2 FROM umls_mrrel WHERE CUI1 = 'C900001'") == "C0020538");
  do {
    Sql db;
    for (const std::string& name : names) db.import(source(name));
    CHECK(content(db) == content(together));
  } while (std::ranges::next_permutation(names).found);
  CHECK_THAT(together.import(source("")), !says("updated"));
}

TEST_CASE("replacing one vocabulary leaves the others, and stored mappings, right") {
  const ScratchFolder folder;
  Sql db;
  db.import(source("diseases.obo"));
  db.rows(
      "SELECT medsum_add('She had hypertension.');"
      "INSERT INTO medsum_mapping(article_id, start, length, cui) VALUES (1, 9, 12, 'DEMO:20')");
  db.import(source("descriptors.xml"));
  CHECK(db.value("SELECT cui FROM medsum_mapping") == "D006973");

  const std::string newer = folder.write(
      "newer.xml",
      replaced(replaced(fixture("terminologies/descriptors.xml"), "D006973", "D999999"), "D006973",
               "D999999"));
  db.import(newer);
  Sql fresh;
  fresh.import(newer);
  fresh.import(source("diseases.obo"));
  CHECK(content(db) == content(fresh));
  CHECK(cui_of(db, "DEMO:2") == "DEMO:2");
  CHECK(db.value("SELECT cui FROM medsum_mapping") == "DEMO:2");
}

TEST_CASE("every method works on each kind of vocabulary") {
  const std::string name = GENERATE("descriptors.xml", "supplement.xml", "diseases.obo", "medgen");
  const std::string text =
      "The clinic opened at nine. Resistant hypertension is hypertension that causes stroke. "
      "Lunch was served at noon. Stroke was rare without hypertension. Nobody stayed late.";
  Sql db;
  db.import(source(name));
  INFO(name);
  for (const char* wsd : {"first", "all", "ppr", "ppr_w2w", "jdi", "weighted", "context"}) {
    const std::string options = concat(R"({"method":"graph","sentences":1,"wsd":")", wsd, "\"}");
    CHECK_THAT(db.value("SELECT summarize(?1, ?2)", {text, options}), says("hypertension"));
  }
  for (const char* method : {"learned", "hybrid", "outcome", "keyphrase", "lexrank", "lead"}) {
    const std::string options = concat(R"({"sentences":1,"method":")", method, "\"}");
    CHECK_THAT(text, says(db.value("SELECT text FROM summarize(?1, ?2)", {text, options})));
  }
}

}  // namespace
}  // namespace medsum::test
