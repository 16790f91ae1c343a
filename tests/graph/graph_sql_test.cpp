// The graph method as SQL sees it, on the fixtures.
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

class Library : public Sql {
 public:
  Library() {
    import(fixture_path("vocabulary"));
    import(fixture_path("articles"));
  }

  // Every step after the senses, for every article. `options` is SQL, and may use `id`.
  Lines results(const std::string& options) {
    const std::string given = "article(id), json_set(" + options + ", '$.method', 'graph')";
    return rows("SELECT s.*, quote(score) FROM medsum_article, summarize(" + given + ") s;" +
                "SELECT s.*, quote(salience) FROM medsum_article, salience(" + given + ") s;" +
                "SELECT s.* FROM medsum_article, sentence_votes(" + given + ") s");
  }
};

std::string senses_by(const std::string& wsd, const std::string& condition = "1") {
  return R"((SELECT json_group_array(json_object('sentence_no', sentence_no, 'start', start,
      'length', length, 'term', term, 'cui', cui, 'name', name, 'score', score, 'chosen', chosen,
      'semantic_types', semantic_types, 'negated', negated, 'wsd', wsd))
      FROM map_concepts(article(id), json_object('wsd', ')" +
         wsd + "')) WHERE " + condition + ")";
}

constexpr const char* kTrial = "article('PMC0000001')";

TEST_CASE("senses passed back unaltered reproduce the result") {
  Library sql;
  const std::string wsd = GENERATE("first", "all", "ppr", "ppr_w2w", "jdi", "weighted", "context");
  const Lines expected = sql.results("json_object('wsd', '" + wsd + "')");
  REQUIRE(expected.size() > 500);
  CHECK(sql.results("json_object('senses', " + senses_by(wsd) + ")") == expected);
  CHECK(sql.results("json_object('wsd', '" + wsd + "', 'senses', " + senses_by(wsd) + ")") ==
        expected);
  CHECK(sql.results("json_object('wsd', '" + wsd + "', 'senses', " + senses_by("all") + ")") ==
        expected);
}

TEST_CASE("edges passed back unaltered reproduce the result, in any order") {
  Library sql;
  const std::string order = GENERATE("1, 2", "weight DESC, cui2");
  CHECK(sql.results(R"(json_object('edges', (SELECT json_group_array(json_object('cui1', cui1,
          'cui2', cui2, 'relation', relation, 'weight', weight))
          FROM (SELECT * FROM concept_graph(article(id)) ORDER BY )" +
                    order + ")))") == sql.results("'{}'"));
}

TEST_CASE("altered senses and edges change the graph") {
  Library sql;
  const std::string stroke = std::string("SELECT salience(") + kTrial + ", 'C8000008', ";
  CHECK(sql.number(stroke + "'{}')") > 1);
  CHECK(sql.value(stroke + "json_object('senses', " + senses_by("first", "name <> 'Stroke'") +
                  ")) FROM medsum_article WHERE pmcid = 'PMC0000001'") == "NULL");
  const std::string edges = R"({"edges":[{"cui1":"C8000008","cui2":"C0009443","weight":2.5,
                                          "relation":"mine"},{"cui1":"C8000008","cui2":"C8000006"}]})";
  CHECK(sql.number(stroke + "?1)", {edges}) == 3.5);
  CHECK(sql.rows("SELECT name, salience, depth, mentions FROM salience('A stroke.', ?1) "
                 "WHERE cui = 'C0009443'",
                 {edges}) == Lines{"Common Cold|2.5|NULL|0"});
  CHECK(sql.rows("SELECT relation FROM concept_graph('A stroke.', ?1) ORDER BY 1", {edges}) ==
        Lines{"mine", "other_related"});
}

TEST_CASE("salience is the sum of the listed edges, and the scalar form agrees with the table") {
  Library sql;
  CHECK(sql.value(R"(
      SELECT count(*) > 100, sum(salience <> salience(article(id), cui, ?1)),
             sum(abs(salience - (SELECT total(weight) FROM concept_graph(article(id), ?1)
                                 WHERE cui IN (cui1, cui2))) > 1e-9)
      FROM medsum_article, salience(article(id), ?1))",
                  {R"({"wsd":"all"})"}) == "1|0|0");
  CHECK(sql.value(std::string("SELECT salience(") + kTrial + ", 'no such CUI')") == "NULL");
}

TEST_CASE("the method in SQL, step by step, gives the built-in summary and its scores") {
  Library sql;
  const Lines printed = sql.rows(read_file(source_path("sql/plaza_steps.sql")));
  const Lines built_in =
      sql.rows(std::string("SELECT sentence_no, round(score, 4), round(score, 4), "
                           "text FROM summarize(") +
               kTrial + R"(, '{"method":"graph"}'))");
  REQUIRE(built_in.size() > 3);
  REQUIRE(printed.size() > built_in.size());
  CHECK(Lines(printed.end() - built_in.size(), printed.end()) == built_in);
}

TEST_CASE("Table 1's script scores every system and tests each pair") {
  Library sql;
  sql.rows(read_file(source_path("sql/plaza_table1.sql")));
  CHECK(sql.value("SELECT count(*) FROM plaza_table1 WHERE r1 > r2 AND r2 > 0") == "13");
  // With one untied difference z is ±1, and with n it is at most the root of n.
  CHECK(sql.value("SELECT count(*) > 0, sum(z * z > articles + 1e-9) FROM plaza_wilcoxon") ==
        "1|0");
  CHECK(sql.value("SELECT count(*) FROM plaza_disagreement") == "10");
}

TEST_CASE("every constant is an option") {
  Library sql;
  const Lines defaults = sql.results("'{}'");
  CHECK(sql.results(R"('{"wsd":"weighted","weight_by":"jdi","hubs":0.05,"drop_levels":2,"ratio":0.3,
      "relations":["is_a","other_related","associated_with"],"relation_weight":1,"chosen_weight":2,
      "hub_vote":1,"member_vote":0.5,"exclude_types":["qnco","T080","Temporal Concept","ftcn",
      "idea or concept","inpr","menp","spco","lang"]}')") == defaults);
  for (const std::string option :
       {R"("hubs":0.3)", R"("drop_levels":1)", R"("relations":["is_a"])",
        R"("relation_weight":0.1)", R"("chosen_weight":5)", R"("hub_vote":2)", R"("member_vote":0)",
        R"("exclude_types":["dsyn"])"}) {
    INFO(option);
    CHECK(sql.results("'{" + option + "}'") != defaults);
  }
}

TEST_CASE("section weights scale scores, by heading before role") {
  Library sql;
  const std::string text =
      "# Introduction\n\nStroke is common.\n\n# Materials and methods\n\nStroke was counted.\n\n"
      "## 2.1. Statistical Analysis\n\nStroke was modelled.\n\n# Results\n\nStroke was rarer.\n";
  const auto factors = [&](const std::string& weights) {
    return sql.rows(R"(
        SELECT w.sentence_no, round(w.score / p.score, 6), json_extract(w.why, '$.section_weight')
        FROM summarize(?1, json_object('method', 'graph', 'ratio', 1, 'section_weights', ?2)) w
        JOIN summarize(?1, '{"method":"graph","ratio":1}') p USING (sentence_no) ORDER BY 1)",
                    {text, weights});
  };
  CHECK(factors(R"({"methods":0.5,"Results":3})") ==
        Lines{"1|1.0|1.0", "2|0.5|0.5", "3|0.5|0.5", "4|3.0|3.0"});
  CHECK(factors(R"({"methods":0.5,"statistical analysis":2,"background":0})") ==
        Lines{"2|0.5|0.5", "3|2.0|2.0", "4|1.0|1.0"});
  CHECK(sql.rows(R"(SELECT sentence_no FROM summarize(?1,
                    '{"method":"graph","sentences":2,"section_weights":"fitted"}'))",
                 {text}) == Lines{"1", "4"});
}

TEST_CASE("a text without concepts has an empty graph, and its opening as its summary") {
  Library sql;
  CHECK(sql.rows("SELECT * FROM salience('Qwerty is here. So is asdf.')").empty());
  CHECK(sql.value(R"(SELECT text, score FROM summarize('Qwerty is here. So is asdf.',
                     '{"method":"graph"}'))") == "Qwerty is here.|0.0");
}

TEST_CASE("a wrong graph option is an error that names it") {
  Library sql;
  const auto summarize = [&](const std::string& option) {
    sql.rows("SELECT summarize('A stroke.', ?1)", {R"({"method":"graph",)" + option + "}"});
  };
  CHECK_THROWS_WITH(summarize(R"("exclude_types":["dsny"])"), says("no semantic type 'dsny'"));
  CHECK_THROWS_WITH(summarize(R"("section_weights":"best")"), says("must be \"fitted\", or"));
  CHECK_THROWS_WITH(summarize(R"("section_weights":{"results":-1})"), says(R"({"results":-1})"));
  CHECK_THROWS_WITH(summarize(R"("edges":[{"cui1":"C8000008","cui2":"C1"}])"),
                    says("row 1: the vocabulary has no concept C1"));
  CHECK_THROWS_WITH(summarize(R"("edges":[{"cui1":"C8000008","cui2":"C8000008"}])"),
                    says("must differ"));
  CHECK_THROWS_WITH(summarize(R"("edges":[{"cui1":"C8000008","cui2":"C8000006","weight":-1}])"),
                    says("\"weight\" must be from 0"));
  CHECK_THROWS_WITH(summarize(R"("senses":[{"cui":"C8000008","start":8,"length":9}])"),
                    says("outside the text"));
  CHECK_THROWS_WITH(Sql().rows("SELECT * FROM salience('A stroke.')"), says("medsum_import"));
}

}  // namespace
}  // namespace medsum::test
