#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

std::string jats(const std::string& ids, const std::string& body,
                 const std::string& abstract = "") {
  return "<article><front><article-meta>" + ids + "<abstract><p>" + abstract +
         "</p></abstract></article-meta></front><body><p>" + body + "</p></body></article>";
}

std::string id(const std::string& type, const std::string& value) {
  return "<article-id pub-id-type='" + type + "'>" + value + "</article-id>";
}

std::string add(Sql& sql, const std::string& doc, const std::string& options = "{}") {
  return sql.value("SELECT medsum_add(?1, ?2)", {doc, options});
}

constexpr const char* kMapAspirin =
    "INSERT INTO medsum_mapping(article_id, start, length, term, cui) "
    "SELECT id, instr(body, 'Aspirin'), 7, 'aspirin', 'C0004057' FROM medsum_article";

}  // namespace

TEST_CASE("an article is found by id, key and each identifier") {
  Sql sql;
  add(sql, jats(id("pmc", "77") + id("pmid", "123") + id("doi", "10.5555/Ab"), "Aspirin helped."));
  for (const char* name : {"1", "1.0", "'PMC77'", "'pmc77'", "'123'", "'10.5555/AB'",
                           "'https://doi.org/10.5555/ab'"}) {
    CHECK(sql.value(std::string("SELECT summarize(r) FROM (SELECT article(") + name +
                    ") AS r LIMIT 1)") == "Aspirin helped.");
  }
  CHECK_THROWS_WITH(sql.value("SELECT article(123)"), says("no stored article has id 123"));
  CHECK_THROWS_WITH(sql.value("SELECT article(1.5)"), says("no stored article has id 1.5"));
  CHECK_THROWS_WITH(sql.value("SELECT article('PMC78')"), says("'PMC78'"));
  CHECK(sql.value("SELECT article(NULL)") == "NULL");
}

TEST_CASE("records of one article complete each other and never lose the body") {
  Sql sql;
  add(sql, jats(id("pmid", "123"), "", "An early abstract."));
  CHECK(sql.value("SELECT summarize(article(1))") == "An early abstract.");
  add(sql, jats(id("pmid", "123") + id("pmc", "77"), "Aspirin helped."));
  add(sql, jats(id("pmid", "123") + id("doi", "10.5555/ab"), "", "The final abstract."));
  CHECK(sql.value("SELECT id, key, pmcid, doi, abstract, body, summarize(article(id)) "
                  "FROM medsum_article") ==
        "1|123|PMC77|10.5555/ab|The final abstract.|Aspirin helped.|Aspirin helped.");
}

TEST_CASE("articles that share only a supplement's DOI stay apart") {
  Sql sql;
  CHECK(add(sql, jats(id("pmc", "1") + id("doi", "10.5555/s1"), "One poster.")) == "1");
  CHECK(add(sql, jats(id("pmc", "2") + id("doi", "10.5555/s1"), "Another poster.")) == "2");
}

TEST_CASE("texts are stored once, by key or by content, and ids are never reused") {
  Sql sql;
  CHECK(add(sql, "Aspirin helped.") == "1");
  CHECK(add(sql, "Aspirin helped.") == "1");
  CHECK(add(sql, "A first draft.", R"({"key":"draft","title":"Draft"})") == "2");
  CHECK(add(sql, "A second draft.", R"({"key":"draft"})") == "2");
  CHECK(sql.value("SELECT text FROM medsum_sentence WHERE article_id = 2") == "A second draft.");
  sql.rows("DELETE FROM medsum_article WHERE id = 2");
  CHECK(add(sql, "Something else.") == "3");
}

TEST_CASE("deleting an article removes its rows, without foreign keys or the extension") {
  const ScratchFolder folder;
  {
    Sql sql(folder.path("a.db"));
    add(sql, "Aspirin lowered blood pressure (BP).");
    sql.rows(kMapAspirin);
  }
  Sql plain(folder.path("a.db"), nullptr);
  const std::string count =
      "SELECT (SELECT count(*) FROM medsum_sentence), (SELECT count(*) FROM medsum_abbreviation), "
      "(SELECT count(*) FROM medsum_mapping)";
  CHECK(plain.value(count) == "1|1|1");
  plain.rows("DELETE FROM medsum_article");
  CHECK(plain.value(count) == "0|0|0");
}

TEST_CASE("edited sentence rows are the truth") {
  Sql sql;
  add(sql, "Naïve mice lived. Treated mice died. Rats were fine.");
  const std::string sentences =
      "SELECT sentence_no, text FROM split_sentences(article(1)) "
      "WHERE substr(article_text(article(1)), start, length) = text";
  REQUIRE(sql.rows(sentences).size() == 3);
  sql.rows(
      "DELETE FROM medsum_sentence WHERE sentence_no = 2;"
      "UPDATE medsum_sentence SET text = 'Naïve β mice thrived.' WHERE sentence_no = 1;"
      "INSERT INTO medsum_sentence(article_id, sentence_no, text) VALUES (1, 9, 'Cats hid.')");
  const Lines edited{"1|Naïve β mice thrived.", "3|Rats were fine.", "9|Cats hid."};
  CHECK(sql.rows(sentences) == edited);
  add(sql, "Naïve mice lived. Treated mice died. Rats were fine.");
  CHECK(sql.rows(sentences) == edited);
}

TEST_CASE("a body that the user edits or inserts is split afresh") {
  Sql sql;
  add(sql, "Mice lived. Rats died.");
  sql.rows(
      "UPDATE medsum_article SET body = 'Cats hid. Dogs barked. Owls slept.';"
      "INSERT INTO medsum_article(key, body) VALUES ('own', 'Bees flew. Ants dug.')");
  CHECK(sql.rows("SELECT text FROM medsum_article, split_sentences(article(id))") ==
        Lines{"Cats hid.", "Dogs barked.", "Owls slept.", "Bees flew.", "Ants dug."});
}

TEST_CASE("mappings follow their sentence into a new version, or the version is refused") {
  Sql sql;
  add(sql, jats(id("pmc", "77"), "Aspirin helped."));
  sql.rows(kMapAspirin);
  add(sql, jats(id("pmc", "77"), "Naïve mice lived. Aspirin helped."));
  const std::string mapped =
      "SELECT sentence_no, substr(body, start, length) "
      "FROM medsum_mapping, medsum_article";
  CHECK(sql.value(mapped) == "2|Aspirin");
  CHECK_THROWS_WITH(add(sql, jats(id("pmc", "77"), "Aspirin failed.")),
                    says("1 of its 1 stored mappings"));
  CHECK(sql.value(mapped) == "2|Aspirin");
}

TEST_CASE("mappings counted from 0 are an error where they are used, and only there") {
  Sql sql;
  sql.import(fixture_path("vocabulary"));
  add(sql, "Then Aspirin helped.");
  sql.rows(std::string(kMapAspirin) + "; UPDATE medsum_mapping SET start = start - 1");
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM map_concepts(article(1))"), says("counted from 1"));
  CHECK(sql.value("SELECT summarize(article(1))") == "Then Aspirin helped.");
}

TEST_CASE("a collection skips and lists what it cannot read") {
  const ScratchFolder folder;
  folder.write("a.xml", jats(id("pmc", "1"), "Aspirin helped."));
  const std::string broken = folder.write("b.xml", "<article>\n<body><p>Cut off</body>");
  const std::string note = folder.write("sub folder/né.txt", "Placebo did not help.");
  Sql sql;
  CHECK_THROWS_WITH(sql.import(folder.path(), R"({"strict":true})"),
                    says(broken) && says("line 2"));
  CHECK_THROWS_WITH(sql.import(broken), says(broken) && says("line 2"));
  CHECK_THROWS_WITH(sql.import(folder.path("missing.xml")), says("missing.xml"));
  CHECK(sql.value("SELECT count(*) FROM sqlite_master") == "0");

  CHECK(sql.value("SELECT json_extract(?1, '$.added'), json_extract(?1, '$.skipped_files[0].path')",
                  {sql.import(folder.path())}) == "2|" + broken);
  CHECK(sql.rows("SELECT key FROM medsum_article ORDER BY id") == Lines{"PMC1", note});
  CHECK(sql.value("SELECT path FROM medsum_skipped") == broken);

  folder.write("b.xml", jats(id("pmc", "2"), "Now whole."));
  CHECK(sql.value("SELECT json_extract(?1, '$.added', '$.unchanged')",
                  {sql.import(folder.path())}) == "[1,2]");
  CHECK(sql.rows("SELECT * FROM medsum_skipped").empty());
}

TEST_CASE("articles without identifiers in one file do not replace each other") {
  const ScratchFolder folder;
  Sql sql;
  sql.import(folder.write("set.xml", "<pmc-articleset>" + jats("", "Mice lived.") +
                                         jats("", "Rats died.") + "</pmc-articleset>"));
  CHECK(sql.rows("SELECT body FROM medsum_article") == Lines{"Mice lived.", "Rats died."});
}

TEST_CASE("a newer format is refused by name") {
  Sql sql;
  add(sql, "Aspirin helped.");
  sql.rows("UPDATE medsum_meta SET value = 2 WHERE key = 'format'");
  CHECK_THROWS_WITH(sql.value("SELECT article(1)"), says("in format 2"));
  CHECK_THROWS_WITH(add(sql, "More text."), says("in format 2"));
}

TEST_CASE("a UTF-16 database gives the same results") {
  const auto results = [](const std::string& encoding) {
    Sql sql;
    sql.rows("PRAGMA encoding = '" + encoding + "'");
    sql.import_fixtures();
    return sql.rows(R"(SELECT key, s.*, summarize(article(key)) FROM medsum_article,
                       summarize(article(id), '{"method":"graph"}') AS s)");
  };
  REQUIRE(results("UTF-8").size() > 10);
  CHECK(results("UTF-16be") == results("UTF-8"));
}

}  // namespace medsum::test
