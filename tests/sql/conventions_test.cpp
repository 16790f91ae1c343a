// The rules that every function follows: arguments, options, NULL and query planning.
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

constexpr const char* kFive =
    "Aspirin lowered the risk. Bleeding rose a little. Deaths were rare. "
    "Costs fell overall. Patients liked the tablets.";

std::string lead_count(Sql& sql, const std::string& members) {
  return sql.value("SELECT count(*) FROM summarize(?1, ?2)",
                   {kFive, R"({"method":"lead",)" + members + "}"});
}

}  // namespace

TEST_CASE("loading creates nothing") {
  Sql sql;
  sql.value("SELECT summarize(?1)", {kFive});
  CHECK(sql.value("SELECT count(*) FROM sqlite_master") == "0");
  CHECK(sql.value("SELECT count(*) FROM sqlite_temp_master") == "0");
}

TEST_CASE("NULL and documents without prose give NULL or no rows") {
  Sql sql;
  const std::string doc = GENERATE("NULL", "''", "'  '", "x''");
  CHECK(sql.value("SELECT summarize(" + doc + ")") == "NULL");
  CHECK(sql.rows("SELECT * FROM summarize(" + doc + ")").empty());
}

TEST_CASE("lengths are upper limits, but a summary has one sentence at least") {
  Sql sql;
  CHECK(lead_count(sql, R"("words":8)") == "2");
  CHECK(lead_count(sql, R"("words":7)") == "1");
  CHECK(lead_count(sql, R"("words":1)") == "1");
  CHECK(lead_count(sql, R"("sentences":3.0)") == "3");
  CHECK(lead_count(sql, R"("sentences":99)") == "5");
  CHECK(lead_count(sql, R"("ratio":1)") == "5");
  CHECK(lead_count(sql, R"("ratio":0.5,"words":null)") == "2");
}

TEST_CASE("a bare number is a share below 1 and sentences from 1") {
  Sql sql;
  const std::string doc = fixture("articles/hypertension-trial.xml");
  CHECK(sql.value("SELECT count(*) FROM summarize(?1, 1.0)", {doc}) == "1");
  CHECK(sql.value("SELECT count(*) FROM summarize(?1, 3)", {doc}) == "3");
  CHECK(sql.value("SELECT count(*) FROM summarize(?1, '3')", {doc}) == "3");
  CHECK(sql.value(R"(SELECT summarize(?1, 0.2) = summarize(?1, '{"ratio":0.2}'))", {doc}) == "1");
  CHECK_THROWS_WITH(sql.value("SELECT summarize(?1, 2.5)", {doc}), says("a whole number"));
  CHECK_THROWS_WITH(sql.value("SELECT summarize(?1, 0)", {doc}), says("above 0"));
}

TEST_CASE("a wrong option names the key and what is allowed") {
  Sql sql;
  const auto run = [&](const char* options) {
    sql.value("SELECT summarize(?1, ?2)", {kFive, options});
  };
  CHECK_THROWS_WITH(run(R"({"wrods":9})"), says(R"(unknown option "wrods")") && says("words"));
  CHECK_THROWS_WITH(run(R"({"words":"9"})"), says(R"("words" must be a whole number from 1)"));
  CHECK_THROWS_WITH(run(R"({"words":1e30})"), says(R"("words" must be)"));
  CHECK_THROWS_WITH(run(R"({"method":"best"})"), says("one of") && says("lead"));
  CHECK_THROWS_WITH(run(R"({"words":9,"ratio":0.5})"), says("only one of"));
  CHECK_THROWS_WITH(run("[1]"), says("must be a JSON object"));
  CHECK_THROWS_WITH(run("lead"), says("must be a JSON object"));
  CHECK_THROWS_WITH(run(std::string(100000, '[').c_str()), says("must be a JSON object"));
  CHECK_THROWS_WITH(run(R"({"words":0,"on_error":"null"})"), says(R"("words" must be)"));
}

TEST_CASE("what is not a document gets the right form") {
  Sql sql;
  CHECK_THROWS_WITH(sql.value("SELECT summarize(12)"), says("article(12)"));
  CHECK_THROWS_WITH(sql.value("SELECT summarize('PMC3846239')"), says("article("));
  CHECK_THROWS_WITH(sql.value("SELECT summarize(x'41ff42')"), says("UTF-8"));
  CHECK(sql.value(R"(SELECT summarize(x'41ff42', '{"on_error":"null"}'))") == "NULL");
  CHECK(sql.rows(R"(SELECT * FROM summarize(12, '{"on_error":"null"}'))").empty());
}

TEST_CASE("table functions work in joins") {
  Sql sql;
  sql.rows("CREATE TABLE t(id, doc, options); INSERT INTO t VALUES (1, ?1, 2), (2, NULL, 2)",
           {kFive});
  CHECK(sql.value("SELECT count(*) FROM t, summarize(doc, options)") == "2");
  CHECK(sql.value("SELECT count(*) FROM summarize(doc, options), t") == "2");
  CHECK(sql.value("SELECT count(*) FROM t LEFT JOIN summarize(doc, options)") == "3");
  CHECK(sql.value("SELECT count(*) FROM t, split_sentences(doc) "
                  "WHERE sentence_no = 1 OR length < 0") == "1");
}

TEST_CASE("a condition that cannot become an argument is an error, not the default") {
  Sql sql;
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM summarize"), says("argument doc is missing"));
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM summarize(?1) WHERE _options > 1", {kFive}),
                    says("_options is an argument"));
}

TEST_CASE("JSON results nest as JSON") {
  Sql sql;
  CHECK(sql.value("SELECT json_type(json_array(medsum_status()), '$[0]')") == "object");
  CHECK(sql.value("SELECT json_type(json_array(why), '$[0]') FROM summarize(?1, 1)", {kFive}) ==
        "object");
}

TEST_CASE("a function that needs a vocabulary says how to load one") {
  Sql sql;
  CHECK_THROWS_WITH(
      sql.value(R"(SELECT summarize(?1, '{"method":"graph","on_error":"null"}'))", {kFive}),
      says("medsum_import("));
}

TEST_CASE("summarize_each keeps the order, the keys and going") {
  Sql sql;
  sql.rows(
      "CREATE TABLE t(k, doc); "
      "INSERT INTO t VALUES ('a', ?1), (2, x'41ff'), (3.5, NULL), (NULL, 7), (x'41', ?1)",
      {kFive});
  const std::string threads = GENERATE("1", "3");
  CHECK(sql.rows("SELECT quote(key), summary, error IS NOT NULL FROM "
                 "summarize_each('SELECT * FROM t ORDER BY rowid DESC;', "
                 "json_object('method', 'lead', 'threads', " +
                 threads + "))") == Lines{"X'41'|Aspirin lowered the risk.|0", "NULL|NULL|1",
                                          "3.5|NULL|0", "2|NULL|1",
                                          "'a'|Aspirin lowered the risk.|0"});
}

TEST_CASE("summarize_each equals summarize over many batches") {
  Sql sql;
  sql.import_fixtures();
  sql.rows(
      "CREATE TABLE t AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 9)"
      "SELECT id FROM n, medsum_article");
  const std::string method = GENERATE("learned", "graph", "hybrid");
  const std::string options = R"({"threads":2,"method":")" + method + "\"}";
  CHECK(sql.rows("SELECT key, summary FROM summarize_each('SELECT id, article(id) FROM t', ?1)",
                 {options}) == sql.rows("SELECT id, summarize(article(id), ?1) FROM t", {options}));
}

TEST_CASE("a result of many thousand rows has each row's own values") {
  std::string text;
  for (int mouse = 1; mouse <= 7000; ++mouse) text += "Mouse " + std::to_string(mouse) + " lived. ";
  CHECK(
      Sql().value("SELECT sum(text = 'Mouse ' || sentence_no || ' lived.') FROM split_sentences(?)",
                  {text}) == "7000");
}

TEST_CASE("summarize_each wants one SELECT of two columns") {
  Sql sql;
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM summarize_each('SELECT 1')"), says("two columns"));
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM summarize_each('SELECT a, b FROM nowhere')"),
                    says("no such table"));
}

}  // namespace medsum::test
