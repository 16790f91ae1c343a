// The summary methods of Chachra et al., and their steps, through SQL.
#include <span>

#include "base/strings.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

// Sentence n has n + 2 words.
const std::string kLadder =
    "Rats ran far. Mice slept all day. Dogs barked at the moon. Cats sat on the warm mat. "
    "Birds sang in the tall green tree. Fish swam under the old grey stone bridge.";

std::string rows_of(std::string_view member, std::string_view numbers) {
  std::vector<std::string> rows;
  for (const std::string_view number : split(numbers, ' ')) {
    if (!number.empty()) rows.push_back(concat("{\"", member, "\":", number, '}'));
  }
  return concat('[', join(rows, ","), ']');
}

// Edges are written "1>2 2>3".
std::string hybrid(std::string_view candidates, std::string_view edges, std::string_view prefer) {
  std::string links(edges);
  for (size_t at = 0; (at = links.find('>')) != std::string::npos;)
    links.replace(at, 1, ",\"hypothesis_no\":");
  const std::string options = concat(R"({"method":"hybrid","prefer":")", prefer,
                                     R"(","candidates":)", rows_of("sentence_no", candidates),
                                     R"(,"entailments":)", rows_of("premise_no", links), '}');
  return join(Sql().rows("SELECT sentence_no FROM summarize(?, ?) ORDER BY 1", {kLadder, options}),
              " ");
}

std::string trial() { return fixture("articles/hypertension-trial.xml"); }

}  // namespace

TEST_CASE("a candidate gives way to the best sentence along its paths") {
  CHECK(hybrid("3", "3>2 2>5 5>1", "max_length") == "5");
  CHECK(hybrid("3", "3>2 2>5 5>1", "min_length") == "1");
  CHECK(hybrid("3", "3>2", "max_length") == "3");
  CHECK(hybrid("3", "6>3", "max_length") == "3");
}

TEST_CASE("a sentence replaces one candidate only") {
  CHECK(hybrid("1 2", "1>6 2>6", "max_length") == "2 6");
  CHECK(hybrid("1 2", "1>6 2>6 2>4", "max_length") == "4 6");
}

TEST_CASE("each component without a candidate adds one sentence, cycles included") {
  CHECK(hybrid("1", "2>3 4>3 5>6 6>5", "max_length") == "1 4 6");
  CHECK(hybrid("1", "2>3 4>3 5>6 6>5", "min_length") == "1 2 5");
  CHECK(hybrid("1", "1>2 2>3 3>1 4>4", "max_length") == "3");
  CHECK(hybrid("", "2>3", "max_length") == "3");
  CHECK(hybrid("", "", "max_length").empty());
}

TEST_CASE("max_score follows the candidates' own scores") {
  const std::string options =
      R"({"method":"hybrid","entailments":[{"premise_no":1,"hypothesis_no":2,"score":0.6}],)";
  Sql sql;
  const std::string query = "SELECT sentence_no, why ->> 'entailed_by' FROM summarize(?, ?)";
  CHECK(sql.value(query, {kLadder, options + R"("candidates":[{"sentence_no":1,"score":0}]})"}) ==
        "2|1");
  CHECK(sql.value(query, {kLadder, options + R"("candidates":[{"sentence_no":1,"score":1}]})"}) ==
        "1|NULL");
  CHECK(sql.value(query,
                  {kLadder,
                   options + R"("threshold":0.7,"candidates":[{"sentence_no":1,"score":0}]})"}) ==
        "1|NULL");
}

TEST_CASE("unaltered rows, in any order, reproduce the summary") {
  Sql sql;
  const std::string model = GENERATE("biomedical", "simset");
  const std::string prefer = GENERATE("max_score", "max_length", "min_length");
  const Lines parameters = {
      fixture("articles/aspirin-cohort.txt") + "\n\n" +
          sql.value("SELECT article_text(?)", {trial()}) +
          " Mortality did not differ between the groups. Stroke was more common with doxazosin.",
      model, prefer};
  REQUIRE(sql.number(
              "SELECT count(*) FROM entailment_graph(?1, json_object('model', ?2, 'prefer', ?3))",
              parameters) > 2);
  const std::string select =
      "SELECT sentence_no, round(score, 9), why FROM summarize(?1, json_object('method', 'hybrid', "
      "'prefer', ?3, ";
  CHECK(sql.rows(select + "'model', ?2))", parameters) == sql.rows(select + R"(
      'keyphrases', json((SELECT json_group_array(json_object('phrase', phrase, 'score', score))
                          FROM extract_keyphrases(?1))),
      'candidates', json((SELECT json_group_array(json_object('sentence_no', sentence_no, 'score', score))
                          FROM (SELECT * FROM hybrid_candidates(?1) ORDER BY 1 DESC))),
      'entailments', json((SELECT json_group_array(json_object(
                             'premise_no', premise_no, 'hypothesis_no', hypothesis_no, 'score', score))
                           FROM (SELECT * FROM entailment_graph(?1, json_object('model', ?2))
                                 ORDER BY 2 DESC))))))",
                                                                   parameters));
}

TEST_CASE("the candidates are the two baselines' summaries") {
  Sql sql;
  CHECK(sql.rows("SELECT sentence_no FROM hybrid_candidates(?1)", {trial()}) ==
        sql.rows(R"(SELECT sentence_no FROM summarize(?1, '{"method":"outcome"}') UNION
                    SELECT sentence_no FROM summarize(?1, '{"method":"keyphrase"}'))",
                 {trial()}));
  CHECK(
      sql.value(
          R"(SELECT sum(by_outcome), sum(by_keyphrases) FROM hybrid_candidates(?, '{"baseline_sentences":2}'))",
          {trial()}) == "2|2");
  CHECK(sql.value(R"(SELECT count(*) FROM summarize(?, '{"method":"hybrid","sentences":3}'))",
                  {trial()}) == "3");
}

TEST_CASE("rows that name no sentence are refused") {
  CHECK_THROWS_WITH(hybrid("7", "", "max_score"), says("no such sentence"));
  CHECK_THROWS_WITH(hybrid("1", "1>0", "max_score"), says("hypothesis_no"));
  CHECK_THROWS_WITH(hybrid("1", "1", "max_score"), says("hypothesis_no"));
}

TEST_CASE("no method says a repeated sentence twice") {
  std::string text;
  for (int copy = 0; copy < 3000; ++copy) text += "Aspirin reduced the risk of stroke. ";
  const std::string method = GENERATE("hybrid", "outcome", "keyphrase", "lexrank");
  CHECK(Sql().value("SELECT count(*) FROM summarize(?, json_object('method', ?))",
                    {text, method}) == "1");
}

TEST_CASE("outcomes are found among a body's results, not its methods") {
  Sql sql;
  CHECK(sql.value(R"(SELECT count(*), sum(section LIKE 'Methods%' OR section = 'Background')
                     FROM summarize(?, '{"method":"outcome"}'))",
                  {trial()}) == "5|0");
  const Lines abstract = {
      "Gout is common. We randomly assigned 80 adults to colchicine or placebo. "
      "Pain was significantly lower with colchicine (P = 0.01)."};
  CHECK(sql.rows("SELECT score > 0.5 FROM score_outcomes(?)", abstract) == Lines{"0", "0", "1"});
  CHECK(sql.number(R"(SELECT max(abs(score - 0.25 * rules - 0.75 * position))
                      FROM score_outcomes(?, '{"outcome_weights":{"rules":0.25,"position":0.75}}'))",
                   abstract) < 1e-12);
  CHECK_THROWS_WITH(
      sql.rows(R"(SELECT * FROM score_outcomes(?, '{"outcome_weights":{"luck":1}}'))", abstract),
      says("luck"));
}

TEST_CASE("a vocabulary informs the semantic classifier alone") {
  Sql sql;
  const std::string query =
      "SELECT sum(semantic), sum(rules + bayes + ngrams + position + length) FROM "
      "score_outcomes(?)";
  const std::string without = sql.value(query, {trial()});
  sql.import(fixture_path("vocabulary"));
  const std::string with = sql.value(query, {trial()});
  CHECK(split(with, '|')[0] != split(without, '|')[0]);
  CHECK(split(with, '|')[1] == split(without, '|')[1]);
}

TEST_CASE("KEA's candidates repeat, and cross no punctuation or stop word at their ends") {
  const std::string text =
      "Quality of life fell, gout rose. The quality of life in IL-6 tests was rated; "
      "it fell, gout did not. IL-6 was assayed once.";
  Sql sql;
  CHECK(sql.rows("SELECT lower(phrase) FROM extract_keyphrases(?) ORDER BY 1", {text}) ==
        Lines{"fell", "gout", "il-6", "life", "quality", "quality of life"});
  CHECK(sql.value(R"(SELECT count(*) FROM extract_keyphrases(?, '{"max_phrase_words":2}'))",
                  {text}) == "5");
  CHECK(
      sql.value(
          R"(SELECT count(*) FROM extract_keyphrases(?, '{"min_occurrences":1}') WHERE phrase = 'assayed')",
          {text}) == "1");
}

TEST_CASE("every extractor finds an article's topic, without its keywords or abstract") {
  Sql sql;
  const std::string extractor = GENERATE("kea", "noun_phrases", "tf_idf");
  const std::string query =
      "SELECT lower(phrase) FROM extract_keyphrases(?, json_object('extractor', ?))";
  const Lines phrases = sql.rows(query, {trial(), extractor});
  REQUIRE(phrases.size() == 15);
  CHECK_THAT(join(std::span(phrases).first(3), ","), says("doxazosin"));
  std::string changed = trial();
  const size_t abstract = changed.find("<abstract");
  REQUIRE(abstract != std::string::npos);
  changed.replace(abstract, changed.find("</article-meta>") - abstract,
                  "<kwd-group><kwd>placebo</kwd></kwd-group>");
  CHECK(sql.rows(query, {changed, extractor}) == phrases);
}

TEST_CASE("given keyphrases are normalised, and each counts once in a sentence") {
  const std::string text =
      "MicroCT scans showed DNA repair in DNA. A microCT scan, then another microCT scan. "
      "Only microCT was used. The Italian Purine Clubs met.";
  const std::string options =
      R"({"method":"keyphrase","keyphrases":["microCT scans","microCT","DNA",
      "DNA repair",{"phrase":"Italian Purine Clubs"},"Purine Clubs","dna repair",""]})";
  Sql sql;
  CHECK(sql.rows("SELECT score, why -> 'keyphrases' FROM summarize(?, ?)", {text, options}) ==
        Lines{R"(3.0|["microCT scans","DNA","DNA repair"])", R"(1.0|["microCT scans"])", "0.0|[]",
              R"(1.0|["Italian Purine Clubs"])"});
  CHECK_THROWS_WITH(
      sql.rows(R"(SELECT summarize(?, '{"method":"keyphrase","keyphrases":[7]}'))", {text}),
      says("keyphrases"));
}

TEST_CASE("LexRank is the stationary distribution of its walk") {
  // The last sentence shares no word, so the walk leaves it its even share.
  const std::string text = "Gout and lupus. Lupus and asthma. Asthma and gout. Zebrafish swim.";
  Sql sql;
  const std::string ranking = R"(FROM summarize(?, '{"method":"lexrank","sentences":4}'))";
  CHECK(sql.number("SELECT sum(score) " + ranking, {text}) == Approx(1));
  CHECK(sql.number("SELECT score " + ranking + " WHERE sentence_no = 4", {text}) == Approx(0.25));
  CHECK(sql.value(R"(SELECT sentence_no FROM summarize(?, '{"method":"lexrank","sentences":1}'))",
                  {"Gout hurts. Gout, lupus and asthma coexist. Lupus flares. Asthma wheezes."}) ==
        "2");
  CHECK(
      sql.value(
          R"(SELECT count(DISTINCT score) FROM summarize(?, '{"method":"lexrank","sentences":9,"lexrank_damping":0}'))",
          {trial()}) == "1");
}

TEST_CASE("the scripts for the paper run on the fixtures") {
  Sql sql;
  sql.import_fixtures();
  CHECK(sql.rows(read_file(source_path("sql/chachra_steps.sql"))).back() == "1");
  const Lines tables = sql.rows(read_file(source_path("sql/chachra_tables.sql")));
  REQUIRE(tables.size() == 10);
  CHECK_THAT(tables[3], says("5|HO vs. KEA|"));
}

}  // namespace medsum::test
