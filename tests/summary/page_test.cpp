// What the page holds. tools/eval/page.py tries it in a browser.
#include "base/strings.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

size_t occurrences(const std::string& text, const std::string& part) {
  size_t count = 0;
  for (size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST_CASE("The page marks the summary's sentences and gives a reason for each") {
  Sql sql;
  const std::string doc = fixture("articles/hypertension-trial.xml");
  const std::string page =
      sql.value(R"(SELECT summary_html(?1, '{"method":"lead","sentences":3}'))", {doc});
  CHECK(occurrences(page, "<mark ") == 3);
  CHECK(occurrences(page, "<span id=\"s") == 42);
  CHECK_THAT(page, says(">Position: 3. </li>"));
  CHECK_THAT(page, says("<h3>Methods</h3><h4>Participants</h4>"));
  CHECK_THAT(page, says("data-name=\"heart failure\""));
  CHECK_THAT(page, says("load a vocabulary") && !says("<svg"));
  CHECK_THAT(page, !says("src=") && !says("href="));
}

TEST_CASE("With a vocabulary the page draws hubs and three kinds of edge") {
  Sql sql;
  sql.import(fixture_path("vocabulary"));
  const std::string page = sql.value(R"(SELECT summary_html(?1, '{"method":"graph"}'))",
                                     {fixture("articles/hypertension-trial.xml")});
  for (const char* kind : {"is-a", "related", "associated"}) {
    CHECK_THAT(page, says(concat("class=\"edge ", kind, "\" data-rows")));
  }
  CHECK_THAT(page, says(" hub\"") && says("data-name=\"Doxazosin\" data-sentences=\"3 5 6 "));
  CHECK_THAT(sql.value(R"(SELECT summary_html('Zzz qqq.', '{"method":"lead"}'))"), says("none of"));
}

TEST_CASE("The figure leaves out senses that were rejected") {
  Sql sql;
  sql.import(fixture_path("vocabulary"));
  const auto mentioned = [&](const std::string& options) {
    return occurrences(sql.value("SELECT summary_html('She caught a cold.', ?1)", {options}),
                       "class=\"count\"");
  };
  CHECK(mentioned("{}") == 1);
  CHECK(mentioned(R"({"wsd":"all"})") == 3);
}

TEST_CASE("Text stays text on the page") {
  Sql sql;
  const std::string page = sql.value(
      R"(SELECT summary_html(?1, json_object('method', 'lead', 'title', ?2, 'keyphrases', json_array(?2))))",
      {"Use <zz a=\"1\"> & go.", "\"><zz>'"});
  CHECK_THAT(page, !says("<zz"));
  CHECK_THAT(page, says("<h1>&quot;&gt;&lt;zz&gt;&#39;</h1>"));
  CHECK_THAT(page, says(">Use &lt;zz a=&quot;1&quot;&gt; &amp; go.</mark>"));
}

}  // namespace
}  // namespace medsum::test
