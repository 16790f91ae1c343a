// A database as each released format stored it. These files are never regenerated.
#include "support/catch.h"
#include "support/snapshot.h"
#include "support/sql.h"

namespace medsum::test {

TEST_CASE("a stored database of format 1 opens whole, and takes new rows") {
  const ScratchFolder folder;
  const std::string path = folder.write("old.db", fixture("databases/format-1.db"));
  const Lines concepts{"High blood pressure|Hypertension", "HBP|Hypertension", "stroke|Stroke",
                       "Amlodipine|Amlodipine", "HBP|Hypertension"};
  const std::string map = "SELECT term, name FROM map_concepts(article('note'), ?1)";
  {
    Sql sql("file:" + path + "?mode=ro");
    CHECK(sql.rows("SELECT text FROM split_sentences(article('note'))") ==
          Lines{"High blood pressure (HBP) often precedes a stroke.",
                "Amlodipine lowered HBP in naïve patients."});
    CHECK(sql.value("SELECT * FROM find_abbreviations(article(1))") ==
          "HBP|High blood pressure|22");
    CHECK(sql.rows(map, {R"({"mappings":"stored"})"}) == concepts);
    CHECK(sql.rows(map, {R"({"mappings":"builtin"})"}) == concepts);
  }
  Sql sql(path);
  const Lines stored = snapshot(sql, "main", false);
  sql.value("SELECT medsum_compile()");
  CHECK(snapshot(sql, "main", false) == stored);
  CHECK(sql.value("SELECT medsum_add('Asthma is common.')") == "2");
  CHECK(sql.value("SELECT name FROM map_concepts(article(2))") == "Asthma");
}

}  // namespace medsum::test
