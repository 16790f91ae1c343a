#include "base/strings.h"
#include "document/readers.h"
#include "summary/group/findings.h"
#include "support/catch.h"
#include "support/sql.h"

using namespace medsum;
using namespace medsum::test;

namespace {

class Studies : public Sql {
 public:
  Studies() { rows("CREATE TABLE study(label, doc)"); }

  void add(const std::string& label, const std::string& text) {
    rows("INSERT INTO study VALUES (?1, ?2)", {label, text});
  }
  void add_fixtures() {
    for (const char* name : {"hypertension-trial.xml", "hypertension-second-trial.xml",
                             "metformin-review.xml", "aspirin-cohort.txt"}) {
      add(name, fixture(concat("articles/", name)));
    }
  }
  std::string summary(const std::string& options = "{}", const std::string& order = "label") {
    return value("SELECT summarize_all(doc, label, ?1) FROM (SELECT * FROM study ORDER BY " +
                     order + " LIMIT -1)",
                 {options});
  }
  std::string member(const std::string& path, const std::string& options = R"({"format":"json"})") {
    return value("SELECT json_extract(?1, ?2)", {summary(options), path});
  }
};

}  // namespace

TEST_CASE("sources that agree are merged, and opposite findings never are") {
  Studies studies;
  studies.add("a", "Aspirin reduced mortality in older adults.");
  studies.add("b", "In older adults, aspirin reduced mortality.");
  const std::string opposite = GENERATE("Aspirin did not reduce mortality in older adults.",
                                        "Aspirin increased mortality in older adults.");
  studies.add("c", opposite);
  CHECK(studies.summary() ==
        "Aspirin reduced mortality in older adults. [a; also b; opposed by c]\n" + opposite +
            " [c; opposed by a, b]");
  CHECK(studies.member("$.sentences[0].agree[0].label") == "b");
  CHECK(studies.member("$.sentences[0].disagree[0].text") == opposite);
  CHECK_THAT(studies.summary(R"({"sentences":1})"), says("opposed by c"));
}

TEST_CASE("two trials that disagree are both heard") {
  Studies studies;
  studies.add_fixtures();
  const std::string text = studies.summary(R"({"query":"doxazosin and heart failure"})");
  CHECK_THAT(text, says("did not increase the risk of heart failure"));
  CHECK_THAT(text, says("opposed by hypertension-trial.xml"));
  CHECK_THAT(text, says("opposed by hypertension-second-trial.xml"));
}

TEST_CASE("the order of the rows does not matter") {
  Studies studies;
  studies.add_fixtures();
  studies.add("copy", fixture("articles/aspirin-cohort.txt"));
  CHECK(studies.summary(R"({"format":"json"})") ==
        studies.summary(R"({"format":"json"})", "label DESC"));
}

TEST_CASE("a group summary honours the length, the query and `structured`") {
  Studies studies;
  studies.add_fixtures();
  CHECK(split(studies.summary(R"({"sentences":3})"), '\n').size() == 3);
  CHECK(split(studies.summary(R"({"words":1})"), '\n').size() == 1);
  const double words = studies.number(
      "SELECT sum(length(t) - length(replace(t, ' ', '')) + 1) "
      "FROM (SELECT json_extract(value, '$.text') AS t FROM json_each(?1, '$.sentences'))",
      {studies.summary(R"({"words":80,"format":"json"})")});
  CHECK((words > 60 && words <= 80));
  CHECK(studies.summary(R"({"ratio":0.05})").size() < studies.summary(R"({"ratio":0.3})").size());
  CHECK_THAT(studies.summary(R"({"sentences":1,"query":"bleeding"})"), says("[aspirin-cohort.txt"));
  CHECK_THAT(studies.summary(R"({"structured":true})"), says("Conclusions:\n"));
  CHECK_THROWS_WITH(studies.summary(R"({"method":"lead"})"), says("learned"));
}

TEST_CASE("documents without text are listed, and a bad one is named") {
  Studies studies;
  CHECK(studies.summary() == "NULL");
  studies.rows("INSERT INTO study VALUES (7, NULL), ('blank', ' ')");
  CHECK(studies.summary() == "NULL");
  studies.add("good", "Aspirin reduced mortality in older adults.");
  CHECK(studies.member("$.without_text") == R"(["blank",7])");

  studies.rows("INSERT INTO study VALUES ('broken', x'41ff')");
  CHECK_THROWS_WITH(studies.summary(), says("broken: "));
  CHECK_THAT(studies.summary(R"({"on_error":"null"})"), says("[good]"));
  CHECK(studies.member("$.unreadable[0].label", R"({"format":"json","on_error":"null"})") ==
        "broken");
}

TEST_CASE("a document with no label is named by its identifier") {
  CHECK_THAT(
      Sql().value("SELECT summarize_all(?1, NULL)", {fixture("articles/hypertension-trial.xml")}),
      says("[PMC0000001]"));
}

TEST_CASE("the pool of findings is bounded, and keeps the same ones in any order") {
  const Document document(read_article(fixture("articles/aspirin-cohort.txt")));
  const auto last_kept = [&](bool reversed) {
    constexpr int kDocuments = 600;
    FindingPool pool;
    for (int index = 0; index < kDocuments; ++index) {
      pool.add(document, {concat(reversed ? kDocuments - 1 - index : index)}, {}, std::nullopt);
    }
    CHECK(pool.findings().size() == FindingPool::kCapacity);
    return concat(pool.findings().rbegin()->source.text, pool.findings().rbegin()->text);
  };
  CHECK(last_kept(false) == last_kept(true));
}
