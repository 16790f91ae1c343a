// The disambiguators as SQL sees them, on the paper's example: the three senses of "cold".
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

const std::string kCommonCold = "C0009443";
const std::string kColdTemperature = "C0009264";
const std::string kInfection = "She caught a cold, with cough, fever and rhinovirus infection.";
const std::string kWeather = "Winter weather brought cold, and the temperature fell.";

class Mapper : public Sql {
 public:
  Mapper() { import(fixture_path("vocabulary")); }

  Lines chosen(const std::string& text, const std::string& options) {
    return rows("SELECT cui FROM map_concepts(?1, ?2) WHERE term = 'cold' AND chosen",
                {text, options});
  }
};

std::string wsd(const std::string& name, const std::string& more = "") {
  return R"({"wsd":")" + name + '"' + more + "}";
}

TEST_CASE("the context decides which cold is meant") {
  Mapper sql;
  const std::string options = wsd(GENERATE("ppr_w2w", "context"));
  CHECK(sql.chosen(kInfection, options) == Lines{kCommonCold});
  CHECK(sql.chosen(kWeather, options) == Lines{kColdTemperature});
}

TEST_CASE("each mention lists all its senses, with scores that sum to 1") {
  Mapper sql;
  const std::string name = GENERATE("first", "all", "ppr", "ppr_w2w", "jdi", "weighted", "context");
  CHECK(sql.value("SELECT count(*), sum(chosen), round(sum(score), 9), min(score) >= 0, wsd "
                  "FROM map_concepts(?1, ?2) WHERE term = 'cold'",
                  {kInfection, wsd(name)}) == (name == "all" ? "3|3|1.0|1|" : "3|1|1.0|1|") + name);
}

TEST_CASE("rows give positions in characters, types and negation") {
  CHECK(Mapper().rows("SELECT sentence_no, start, length, term, name, semantic_types, negated "
                      "FROM map_concepts('Voilà: it is over. There was no stroke.')") ==
        Lines{"2|33|6|stroke|Stroke|dsyn|1"});
}

TEST_CASE("a term has one sense in a document, unless the context is smaller") {
  Mapper sql;
  const std::string text = kInfection + "\n\n" + kWeather;
  const std::string name = GENERATE("ppr_w2w", "context");
  const Lines whole = sql.chosen(text, wsd(name));
  REQUIRE(whole.size() == 2);
  CHECK(whole[0] == whole[1]);
  const Lines both = {kCommonCold, kColdTemperature};
  CHECK(sql.chosen(text, wsd(name, R"(,"context":"paragraph")")) == both);
  CHECK(sql.chosen(kInfection + " " + kWeather, wsd(name, R"(,"context":"sentence")")) == both);
  CHECK(sql.chosen(text, wsd(name, R"(,"context":2)")) == both);
}

TEST_CASE("the scalar form gives the chosen CUI of a term, however it is inflected") {
  Mapper sql;
  CHECK(sql.value("SELECT ppr_disambiguate(?1, 'cold'), ppr_disambiguate(?1, 'COLDS'), "
                  "ppr_disambiguate(?1, 'cough'), ppr_disambiguate(?1, 'stroke'), "
                  "ppr_disambiguate(?1, '')",
                  {kInfection}) == "C0009443|C0009443|C8000048|NULL|NULL");
}

TEST_CASE("the scalar form finds a term inside a longer one, but not past its own definition") {
  Mapper sql;
  CHECK(sql.value("SELECT ppr_disambiguate('She caught the common cold.', 'cold')") == kCommonCold);
  CHECK(sql.value("SELECT ppr_disambiguate('Cold temperature harms.', 'cold')") ==
        kColdTemperature);
  CHECK(sql.value("SELECT ppr_disambiguate('Cut-off load data (COLD) were kept.', 'COLD')") ==
        "NULL");
}

TEST_CASE("the default walk is close to the exact one, and damping changes both") {
  Mapper sql;
  const auto score = [&](const std::string& options) {
    return sql.number("SELECT max(score) FROM ppr_disambiguate(?1, ?2) WHERE term = 'cold'",
                      {kInfection + " " + kWeather, options});
  };
  const std::string name = GENERATE("ppr", "ppr_w2w");
  const double exact = score(wsd(name, R"(,"exact":true)"));
  CHECK(score(wsd(name)) == Approx(exact).margin(0.05));
  CHECK(score(wsd(name, R"(,"exact":true,"damping":0.5)")) != Approx(exact).margin(0.001));
  CHECK(score(wsd(name, R"(,"exact":true,"iterations":1)")) != Approx(exact).margin(0.001));
}

// Mentions of "it" that have the given senses, in order.
std::string senses_of_it(const Lines& cuis, const std::string& name, size_t start = 1) {
  std::string rows;
  for (const std::string& cui : cuis) {
    rows += R"(,{"start":)" + std::to_string(start) + R"(,"length":2,"cui":")" + cui + "\"}";
  }
  return wsd(name, R"(,"senses":[)" + rows.substr(1) + "]");
}

TEST_CASE("JDI tells types apart, and keeps the first of senses that share one") {
  Mapper sql;
  const auto choose = [&](const std::string& text, const Lines& cuis) {
    return sql.value("SELECT cui FROM map_concepts(?1, ?2) WHERE chosen",
                     {text, senses_of_it(cuis, "jdi")});
  };
  const std::string stroke = "C8000008";
  const std::string hypertension = "C8000006";
  CHECK(choose("It struck twice.", {stroke, hypertension}) == stroke);
  CHECK(choose("It struck twice.", {hypertension, stroke}) == hypertension);
  const std::string doxazosin = "C8000071";
  CHECK(choose("It is an oral antagonist, dosed in tablets.", {stroke, doxazosin}) == doxazosin);
  CHECK(choose("It causes infarction, dyspnea and pneumonia.", {doxazosin, stroke}) == stroke);
}

TEST_CASE("context follows the article's own definition, against the rest of the text") {
  Mapper sql;
  const std::string text = "CT came with cough, fever and rhinovirus infection.";
  const std::string options = senses_of_it({kCommonCold, kColdTemperature}, "context");
  const std::string query = "SELECT cui FROM map_concepts(?1, ?2) WHERE chosen";
  CHECK(sql.value(query, {text, options}) == kCommonCold);
  CHECK(sql.value(query, {text + " It began with cold temperature (CT).", options}) ==
        kColdTemperature);
}

TEST_CASE("a user's choice of sense stands") {
  CHECK(Mapper().value("SELECT cui FROM map_concepts(?1, ?2) WHERE chosen",
                       {kInfection, wsd("context", R"(,"senses":[
                          {"start":14,"length":4,"cui":"C0009443","chosen":0},
                          {"start":14,"length":4,"cui":"C0009264","chosen":1}])")}) ==
        kColdTemperature);
}

TEST_CASE("a wrong walk option is an error that names it") {
  Mapper sql;
  const auto walk = [&](const std::string& options) {
    sql.rows("SELECT * FROM ppr_disambiguate(?1, ?2)", {kInfection, options});
  };
  CHECK_THROWS_WITH(walk(wsd("jdi")), says("must be ppr or ppr_w2w"));
  CHECK_THROWS_WITH(walk(R"({"context":"page"})"), says("\"context\" must be \"document\""));
  CHECK_THROWS_WITH(walk(R"({"context":0})"), says("from 1 to 100000"));
  CHECK_THROWS_WITH(walk(R"({"damping":1})"), says("\"damping\" must be"));
}

}  // namespace
}  // namespace medsum::test
