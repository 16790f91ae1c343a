// Properties that hold for any document, tried on seeded random ones.
#include <random>

#include "base/strings.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

// The fixtures' sentences in a random order, with awkward text between them.
std::string random_document(const Lines& sentences, unsigned seed) {
  static const Lines kBetween = {
      " ",      " ",  " ",       "\n\n",   "\r\n", "\n\nResults\n\n", "\n\n## Methods\n", " β𝛂é ",
      "\u00a0", " (", " [1,2] ", " e.g. ", "\n- ", " 10^6 ",          "\u201d ",          "\t"};
  std::mt19937 random(seed);
  std::string text;
  for (size_t count = 1 + random() % 60; count > 0; --count) {
    text += sentences[random() % sentences.size()] + kBetween[random() % kBetween.size()];
  }
  return text;
}

void for_random_documents(Sql& sql, const std::function<void(const std::string&)>& check) {
  sql.import_fixtures();
  const Lines sentences = sql.rows("SELECT text FROM medsum_sentence");
  for (unsigned seed = 0; seed < 25; ++seed) {
    CAPTURE(seed);
    check(random_document(sentences, seed));
  }
}

}  // namespace

TEST_CASE("spans slice back to their text") {
  Sql sql;
  for_random_documents(sql, [&](const std::string& doc) {
    CHECK(sql.value("SELECT article_text(?1) = ?1", {doc}) == "1");
    CHECK(sql.value(R"(
        SELECT min(substr(?1, start, length) = text)
        FROM (SELECT start, length, text FROM split_sentences(?1)
              UNION ALL SELECT start, length, text FROM summarize(?1)
              UNION ALL SELECT start, length, term FROM map_concepts(?1)
              UNION ALL SELECT start, length(short), short FROM find_abbreviations(?1)
                        WHERE start NOT NULL))",
                    {doc}) == "1");
  });
}

TEST_CASE("a summary fits its budget and holds only the article's sentences, in order") {
  const std::string method =
      GENERATE("learned", "graph", "hybrid", "outcome", "keyphrase", "lexrank", "lead");
  CAPTURE(method);
  Sql sql;
  for_random_documents(sql, [&](const std::string& doc) {
    const Lines all = sql.rows("SELECT text FROM split_sentences(?1)", {doc});
    const size_t limit = 5 + doc.size() % 150;
    const Lines picked =
        sql.rows("SELECT text FROM summarize(?1, ?2)",
                 {doc, concat(R"({"method":")", method, R"(","words":)", limit, '}')});
    REQUIRE_FALSE(picked.empty());
    auto rest = all.begin();
    size_t words = 0;
    for (const std::string& sentence : picked) {
      rest = std::find(rest, all.end(), sentence);
      REQUIRE(rest++ != all.end());
      for (size_t i = 0; i < sentence.size(); ++i) {
        words += !is_space(sentence[i]) && (i == 0 || is_space(sentence[i - 1]));
      }
    }
    CHECK((words <= limit || picked.size() == 1));
    CHECK(sql.value("SELECT count(*) <= 3 AND max(rank) = count(DISTINCT rank) "
                    "FROM summarize(?1, json_object('method', ?2, 'sentences', 3))",
                    {doc, method}) == "1");
  });
}

TEST_CASE("a stored document gives what the document itself gives") {
  Sql sql;
  const auto agree = [&](const std::string& doc) {
    const std::string id = sql.value("SELECT medsum_add(?1)", {doc});
    for (const char* function : {"summarize", "split_sentences", "find_abbreviations", "salience",
                                 "map_concepts", "score_outcomes", "extract_keyphrases"}) {
      CAPTURE(function);
      CHECK(sql.rows(concat("SELECT * FROM ", function, "(article(", id, "))")) ==
            sql.rows(concat("SELECT * FROM ", function, "(?1)"), {doc}));
    }
    CHECK(sql.value(concat("SELECT summarize(article(", id, ")) IS summarize(?1)"), {doc}) == "1");
  };
  for_random_documents(sql, agree);
  agree(fixture("articles/hypertension-trial.xml"));
}

TEST_CASE("a digest does not depend on row order") {
  Sql sql;
  sql.import_fixtures();
  const std::string digest =
      "SELECT summarize_all(article(id), key) FROM (SELECT * FROM medsum_article ORDER BY id ";
  CHECK(sql.value(digest + "DESC LIMIT 99)") == sql.value(digest + "ASC LIMIT 99)"));
}

}  // namespace medsum::test
