#include "summary/rouge.h"

#include <cmath>

#include "summary/rouge_words.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

TEST_CASE("ROUGE-N clips repeats, and SU4 omits the last unigram") {
  Rouge rouge;
  const RougeText candidate = rouge.read("A b b, c!");
  const RougeText reference = rouge.read("a b-c d e");
  CHECK(rouge_n(candidate, reference, 1).recall == Approx(3.0 / 5));
  CHECK(rouge_n(candidate, reference, 1).precision == Approx(3.0 / 4));
  CHECK(rouge_n(candidate, reference, 2).f1 == Approx(2.0 * 2 / (3 + 4)));
  // a, b, ab, ac and bc, of 4 unigrams and 10 pairs.
  CHECK(rouge_su4(candidate, reference).recall == Approx(5.0 / 14));
}

TEST_CASE("ROUGE-L takes the union over the candidate's sentences") {
  Rouge rouge;
  const RougeText reference = rouge.read("w1 w2 w3 w4 w5");
  CHECK(rouge_l(rouge.read("w1 w2 w6 w7 w8\nw1 w3 w8 w9 w5"), reference).recall == Approx(0.8));
  CHECK(rouge_l(rouge.read("W4 w5. W1 w2."), reference).recall == Approx(0.8));

  Rouge by_line({.sentence_per_line = true});
  CHECK(rouge_l(by_line.read("W4 w5. W1 w2."), by_line.read("w1 w2 w3 w4 w5")).recall ==
        Approx(0.4));
}

TEST_CASE("ROUGE-W favours runs, and weights the reference's length twice") {
  Rouge rouge;
  const RougeText reference = rouge.read("a b c d");
  CHECK(rouge_w(reference, reference).precision == Approx(1));
  CHECK(rouge_w(reference, reference).recall == Approx(4 / std::pow(4, 1.2)));
  CHECK(rouge_w(rouge.read("a b x d"), reference).precision ==
        Approx(std::pow(std::pow(2, 1.2) + 1, 1 / 1.2) / 4));
}

TEST_CASE("ROUGE's stems are not quite Porter's") {
  CHECK(rouge_stem("experimental") == "experi");
  CHECK(rouge_stem("pathology") == "patholog");
  CHECK(rouge_stem("hoping") == "hope");
  CHECK(rouge_stem("children") == "child");
  CHECK(rouge_stem("has") == "has");
}

TEST_CASE("rouge() gives five metrics and reads its options") {
  Sql sql;
  CHECK(sql.value("SELECT group_concat(metric), sum(f1) FROM rouge('', 'a b')") ==
        "1,2,L,W,SU4|0.0");
  const std::string recall =
      "SELECT recall FROM rouge('the trials', 'a trial', ?1) WHERE metric = '1'";
  CHECK(sql.number(recall, {"{}"}) == 0.5);
  CHECK(sql.number(recall, {R"({"stem":false})"}) == 0);
  CHECK(sql.number(recall, {R"({"remove_stop_words":true})"}) == 1);
  CHECK_THROWS_WITH(sql.rows("SELECT * FROM rouge(?1, ?1)", {[] {
                               std::string text;
                               for (int word = 0; word < 40'000; ++word) text += "a ";
                               return text;
                             }()}),
                    says("product is limited"));
}

}  // namespace
}  // namespace medsum::test
