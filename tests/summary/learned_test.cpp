#include "base/json.h"
#include "base/strings.h"
#include "document/readers.h"
#include "summary/learned/summarizer.h"
#include "support/catch.h"
#include "support/sql.h"
#include "text/unicode.h"

using namespace medsum;
using namespace medsum::test;
using learned::Dependence;

namespace {

std::string trial() { return fixture("articles/hypertension-trial.xml"); }
std::string cohort() { return fixture("articles/aspirin-cohort.txt"); }

std::string summary(Sql& db, const std::string& text, const std::string& options = "{}") {
  return db.value("SELECT summarize(?1, ?2)", {text, options});
}

// The flaws of `sentence`, when it follows the cohort's discussion.
learned::Flaws flaws_of(const std::string& sentence) {
  const std::string text = cohort();
  const Document document(read_article(text.substr(0, text.find("Conclusions")) + sentence));
  const learned::Reading reading(document, learned::Model::built_in().table());
  return learned::FlawFinder(reading).find(document.sentence_count() - 1);
}

}  // namespace

TEST_CASE("the default is the learned method, and it finds what the trial found") {
  Sql db;
  CHECK(summary(db, trial()) == summary(db, trial(), R"({"method":"learned"})"));
  const std::string text = summary(db, trial());
  CHECK_THAT(text, says("heart failure"));
  CHECK_THAT(text, !says("informed consent"));
  CHECK_THAT(text, !says("[1]"));
}

TEST_CASE("both forms keep to the limit, and come close to it") {
  Sql db;
  const uint32_t words = GENERATE(40, 75, 120, 200);
  const std::string options = concat(R"({"words":)", words, '}');
  const auto verbatim = count_words(
      db.value("SELECT group_concat(text, ' ') FROM summarize(?1, ?2)", {trial(), options}));
  const auto readable = count_words(summary(db, trial(), options));
  CHECK(std::max(verbatim, readable) <= words);
  CHECK(std::max(verbatim, readable) >= words - 15);
}

TEST_CASE("a number of sentences is met exactly, and there is always one") {
  Sql db;
  const auto count = [&](const std::string& options) {
    return db.number("SELECT count(*) FROM summarize(?1, ?2)", {trial(), options});
  };
  for (const int wanted : {1, 3, 10, 30})
    CHECK(count(concat(R"({"sentences":)", wanted, '}')) == wanted);
  CHECK(count(R"({"words":1})") == 1);
  CHECK(count(R"({"ratio":1})") ==
        db.number("SELECT count(*) FROM split_sentences(?1)", {trial()}));
  CHECK(summary(db, "Aspirin works.") == "Aspirin works.");
}

TEST_CASE("the authors' abstract and a loaded vocabulary change nothing") {
  Sql db;
  const std::string expected = summary(db, trial());
  std::string without = trial();
  without.erase(without.find("<abstract"),
                without.rfind("</abstract>") + 11 - without.find("<abstract"));
  CHECK(summary(db, without) == expected);
  db.import(fixture_path("vocabulary"));
  CHECK(summary(db, trial()) == expected);
}

TEST_CASE("line ends and a byte-order mark change nothing") {
  Sql db;
  const std::string saved = "\xEF\xBB\xBF" + join(split(cohort(), '\n'), "\r\n");
  CHECK(summary(db, saved) == summary(db, cohort()));
}

TEST_CASE("one lower-cased paragraph still gives the conclusion") {
  Sql db;
  const std::string text =
      db.value("SELECT lower(group_concat(text, ' ')) FROM split_sentences(?1)", {cohort()});
  CHECK_THAT(summary(db, collapse_spaces(text), R"({"sentences":4})"), says("recurrent stroke"));
}

TEST_CASE("a case report's summary says who the patient is") {
  Sql db;
  CHECK_THAT(summary(db, fixture("articles/asthma-case-report.xml"), R"({"words":120})"),
             says("-year-old"));
}

TEST_CASE("a repeated sentence is given once") {
  Sql db;
  std::string text;
  for (int copy = 0; copy < 10000; ++copy) text += "Aspirin reduced the risk of stroke. ";
  CHECK(summary(db, text, R"({"ratio":0.3})") == "Aspirin reduced the risk of stroke.");
}

TEST_CASE("`why` gives the part, the key terms and the reasons; scores follow ranks") {
  Sql db;
  CHECK(db.value("SELECT min(json_extract(why, '$.part') IN ('Background', 'Methods', 'Results', "
                 "'Conclusions') AND json_array_length(why, '$.reasons') > 0), "
                 "max(why LIKE '%\"key_terms\":[%doxazosin%') FROM summarize(?1)",
                 {trial()}) == "1|1");
  CHECK(db.rows("SELECT rank FROM summarize(?1, 3) ORDER BY score DESC", {trial()}) ==
        Lines{"1", "2", "3"});
}

TEST_CASE("flaws are told from sound sentences") {
  CHECK(flaws_of("The ethics committee approved the study.").boilerplate);
  CHECK(flaws_of("Data were analysed with SPSS 20.").boilerplate);
  CHECK(flaws_of("The main risks were the following:").fragment);
  CHECK(flaws_of("Therapeutic use of aspirin in older adults.").fragment);
  CHECK(flaws_of("A phase II trial tested a lower dose.").borrowed);
  CHECK(flaws_of("Table 2 lists the causes of death.").points_elsewhere);
  CHECK(flaws_of("Aspirin halved mortality in older adults [7].").borrowed);
  CHECK_FALSE(flaws_of("Our patients bled less than expected [7].").borrowed);
  CHECK(flaws_of("However, bleeding was common.").dependence == Dependence::Tight);
  CHECK(flaws_of("This enzyme is blocked by aspirin.").dependence == Dependence::Tight);
  CHECK(flaws_of("They bled more often.").dependence == Dependence::Tight);
  CHECK(flaws_of("These findings support early treatment.").dependence == Dependence::Loose);
  for (const char* sound :
       {"This large cohort study supports early treatment.",
        "It is likely that aspirin prevents stroke.", "In contrast to warfarin, aspirin is cheap.",
        "Drugs such as aspirin prevent stroke."}) {
    const learned::Flaws flaws = flaws_of(sound);
    CHECK(flaws.dependence == Dependence::None);
    CHECK_FALSE((flaws.fragment || flaws.boilerplate || flaws.points_elsewhere || flaws.borrowed));
  }
}

TEST_CASE("a query steers the summary") {
  Sql db;
  const auto steered = [&](const std::string& text, const std::string& query) {
    return summary(db, text, Json(Json::Object{{"sentences", 1}, {"query", query}}).dump());
  };
  const std::string plain = summary(db, trial(), R"({"sentences":1})");
  CHECK_THAT(plain, !says("dizziness"));
  CHECK_THAT(steered(trial(), "Does it cause dizziness?"), says("dizziness"));
  CHECK_THAT(steered(trial(), R"("dizziness" AND (NEAR* -)"), says("dizziness"));
  CHECK(steered(trial(), "zebrafish") == plain);
  CHECK(steered(trial(), " ") == plain);
  CHECK(db.value(R"(SELECT json_extract(why, '$.query_terms')
                    FROM summarize(?1, '{"sentences":1,"query":"any dizziness?"}'))",
                 {trial()}) == R"(["dizziness"])");

  SECTION("through abbreviations") {
    CHECK_THAT(steered(trial(), "systolic blood pressure"), says("3 mm Hg higher"));
  }
  SECTION("through synonyms, once a vocabulary is loaded") {
    CHECK_THAT(steered(cohort(), "heart attack"), !says("Myocardial infarction"));
    db.import(fixture_path("vocabulary"));
    CHECK_THAT(steered(cohort(), "heart attack"), says("Myocardial infarction"));
  }
  SECTION("and a method that cannot follow one says so") {
    CHECK_THROWS_WITH(summary(db, trial(), R"({"method":"lead","query":"stroke"})"), says("query"));
  }
}

TEST_CASE("`structured` groups any method's sentences under the parts of an abstract") {
  Sql db;
  const std::string text =
      summary(db, cohort(), R"({"method":"lead","ratio":1,"structured":true})");
  const std::vector<std::string_view> lines = split(text, '\n');
  REQUIRE(lines.size() == 7);
  CHECK(lines[0].starts_with("Background: One patient in ten"));
  CHECK(lines[2].starts_with("Methods: "));
  CHECK(contains(lines[2], "We followed 1,240"));
  CHECK(lines[4].starts_with("Results: "));
  CHECK(contains(lines[4], "Mortality did not differ"));
  CHECK(lines[6].starts_with("Conclusions: "));
  CHECK(contains(lines[6], "Aspirin prevents recurrent stroke"));
}
