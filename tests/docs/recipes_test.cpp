// The scripts in sql/, on databases like those that users have.
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

std::string recipe(const std::string& name) {
  return read_file(source_path("sql/" + name + ".sql"));
}

constexpr const char* kPapers = "CREATE TABLE papers(id INTEGER PRIMARY KEY, abstract, body);";

}  // namespace

TEST_CASE("missing abstracts are filled in batches, past bad rows, apart from the authors'") {
  Sql sql;
  sql.rows(std::string(kPapers) + R"(
      WITH RECURSIVE n(i) AS (SELECT 10 UNION ALL SELECT i + 1 FROM n LIMIT 5000)
      INSERT INTO papers SELECT i, NULL, 'Aspirin helped in trial ' || i || '.' FROM n;
      INSERT INTO papers VALUES (1, 'By the authors.', 'Mice lived.'), (2, '', x'41ff'),
                                (3, NULL, NULL), (4, ' ', ''))");
  CHECK(sql.value(recipe("fill_missing_abstracts")) == "5000");
  CHECK(sql.value(recipe("fill_missing_abstracts")) == "2");
  CHECK(sql.value(recipe("fill_missing_abstracts")) == "0");
  CHECK(sql.rows("SELECT paper_id, summary, error IS NOT NULL FROM generated_abstract "
                 "WHERE paper_id <= 10 ORDER BY 1") ==
        Lines{"2|NULL|1", "4|NULL|0", "10|Aspirin helped in trial 10.|0"});
  CHECK(sql.value("SELECT count(abstract) FROM papers") == "3");
}

TEST_CASE("a Zotero library is summarized without a write") {
  const ScratchFolder folder;
  const WorkingFolder inside(folder.path());
  Sql("zotero.sqlite", nullptr).rows(R"(
      CREATE TABLE items(itemID INTEGER PRIMARY KEY, key);
      CREATE TABLE itemAttachments(itemID INTEGER PRIMARY KEY, parentItemID, contentType);
      CREATE TABLE deletedItems(itemID INTEGER PRIMARY KEY);
      CREATE TABLE fields(fieldID, fieldName);
      CREATE TABLE itemData(itemID, fieldID, valueID);
      CREATE TABLE itemDataValues(valueID, value);
      INSERT INTO items VALUES (1, 'PAPER'), (2, 'PDF'), (3, 'BINNED'), (4, 'PDF2'), (5, 'UNREAD');
      INSERT INTO itemAttachments VALUES (2, 1, 'application/pdf'), (4, 3, 'application/pdf'),
                                         (5, NULL, 'application/pdf');
      INSERT INTO deletedItems VALUES (3);
      INSERT INTO fields VALUES (1, 'title');
      INSERT INTO itemData VALUES (1, 1, 1);
      INSERT INTO itemDataValues VALUES (1, 'A trial'))");
  folder.write("storage/PDF/.zotero-ft-cache", "Aspirin lowered the risk of stroke.");
  folder.write("storage/PDF2/.zotero-ft-cache", "This one is in the bin.");
  CHECK(Sql("file:zotero.sqlite?mode=ro").value(recipe("zotero")) ==
        "PAPER|A trial|Aspirin lowered the risk of stroke.|NULL");
}

TEST_CASE("summaries stay current, and clients without medsum can still write") {
  const ScratchFolder folder;
  Sql sql(folder.path("papers.db"));
  sql.rows(std::string(kPapers) +
           "INSERT INTO papers(body) VALUES ('Mice lived.'), ('Rats died.'), ('Ants dug.')");
  sql.rows(recipe("keep_current"));
  Sql plain(folder.path("papers.db"), nullptr);
  plain.rows(
      "UPDATE papers SET body = 'Cats hid.' WHERE id = 1;"
      "REPLACE INTO papers(id, body) VALUES (3, 'Bees flew.')");
  CHECK(plain.rows("SELECT summary FROM paper_summary") == Lines{"Rats died."});
  const Lines current{"Cats hid.", "Rats died.", "Bees flew."};
  CHECK(sql.rows("SELECT summary FROM paper_with_summary ORDER BY id") == current);
  sql.rows(recipe("keep_current"));
  CHECK(plain.rows("SELECT summary FROM paper_summary ORDER BY paper_id") == current);
}

TEST_CASE("search takes any question as text") {
  Sql sql;
  sql.import_fixtures();
  const Lines hits = sql.rows(recipe("search"), {"metformin \"NOT IL-6 (dose)*"});
  REQUIRE_FALSE(hits.empty());
  CHECK_THAT(hits.front().substr(hits.front().rfind('|')), says("etformin"));
}

TEST_CASE("articles are found by concept, ranked and digested, beside a user's own tables") {
  Sql sql;
  sql.rows("CREATE TABLE articles(x); CREATE TABLE sentences(x); CREATE TABLE concepts(x)");
  sql.import_fixtures();
  sql.value("SELECT medsum_add('Only a stroke is named here.', '{\"key\":\"narrow\"}')");
  sql.rows(recipe("article_concepts"));
  const Lines found = sql.rows(recipe("find_by_concept"), {"cardiovascular diseases"});
  REQUIRE_FALSE(found.empty());
  CHECK_THAT(found.back(), says("narrow|NULL|1|"));
  const Lines concepts = sql.rows(recipe("corpus_concepts"));
  CHECK(concepts.size() == 20);
  const Lines digests = sql.rows(recipe("topic_digest"));
  REQUIRE_FALSE(digests.empty());
  CHECK_THAT(digests.front(), says("PMC0000001"));
}

}  // namespace medsum::test
