#include "evidence/entailment.h"

#include <set>

#include "base/strings.h"
#include "document/readers.h"
#include "evidence/entailment_graph.h"
#include "evidence/simset.h"
#include "support/catch.h"
#include "support/sql.h"
#include "support/vocabulary.h"

namespace medsum::test {
namespace {

bool entails(std::string_view premise, std::string_view hypothesis,
             const Vocabulary* vocabulary = nullptr) {
  return entailment_score(read_statement(premise, vocabulary),
                          read_statement(hypothesis, vocabulary)) >= 0.5;
}

bool opposite(std::string_view first, std::string_view second) {
  return opposite_findings(read_statement(first), read_statement(second));
}

struct CheckPair {
  bool entailed;
  std::string premise;
  std::string hypothesis;
};

std::vector<CheckPair> tuning_pairs() {
  const std::string file = fixture("entailment/clinical-dev.tsv");
  std::vector<CheckPair> pairs;
  for (const std::string_view line : split(file, '\n')) {
    const std::vector<std::string_view> fields = split(trim(line), '\t');
    if (fields.size() != 4 || fields[0] == "label") continue;
    pairs.push_back({fields[0] == "entailment", std::string(fields[2]), std::string(fields[3])});
  }
  return pairs;
}

using Edges = std::set<std::pair<uint32_t, uint32_t>>;

Edges by_trying_every_pair(const Document& document, const EntailmentSettings& settings) {
  std::vector<uint32_t> all;
  std::vector<SimsetSentence> bags;
  for (uint32_t sentence = 0; sentence < document.sentence_count(); ++sentence) {
    all.push_back(sentence);
    bags.emplace_back(document.tokens(sentence), document.lexicon());
  }
  const std::vector<Statement> statements = read_statements(document, all, settings.vocabulary);
  Edges edges;
  for (const uint32_t a : all) {
    for (const uint32_t b : all) {
      const double score = settings.model == EntailmentModel::Simset
                               ? simset_score(bags[a], bags[b])
                               : entailment_score(statements[a], statements[b]);
      if (a != b && score >= settings.threshold) edges.emplace(a, b);
    }
  }
  return edges;
}

}  // namespace

TEST_CASE("the tuning pairs keep their answers") {
  const std::vector<CheckPair> pairs = tuning_pairs();
  REQUIRE(pairs.size() > 350);
  std::vector<std::string> wrongly_accepted;
  std::vector<std::string> missed;
  for (const auto& [entailed, premise, hypothesis] : pairs) {
    CHECK(entails(hypothesis, hypothesis));
    if (entails(premise, hypothesis) != entailed)
      (entailed ? missed : wrongly_accepted).push_back(hypothesis);
  }
  CAPTURE(wrongly_accepted);
  CHECK(wrongly_accepted.empty());
  INFO(join(missed, "\n"));
  CHECK(missed.size() <= 6);
}

TEST_CASE("a dropped qualifier follows, and an added one does not") {
  const std::string narrow = "Aspirin significantly reduced mortality in older women.";
  const std::string broad = "Aspirin reduced mortality.";
  CHECK(entails(narrow, broad));
  CHECK_FALSE(entails(broad, narrow));
}

TEST_CASE("typography and spelling do not change the answer") {
  const std::string premise = "The naïve patients’ haemoglobin rose by 1·5 g/dL after 6 weeks [3].";
  CHECK(entails(premise, "Hemoglobin\u00A0rose by 1.5\u00A0g/dL in the nai\u0308ve patients."));
  CHECK(entails("Warfarin signi\uFB01cantly reduced stroke.",
                "WARFARIN SIGNIFICANTLY REDUCED STROKE IN PATIENTS"));
  CHECK(entails("Aspirin didn’t reduce mortality.", "Aspirin did not reduce mortality."));
  CHECK_FALSE(entails("Aspirin didn’t reduce mortality.", "Aspirin reduced mortality."));
  CHECK_FALSE(entails("ASPIRIN DID NOT REDUCE MORTALITY", "Aspirin reduced mortality."));
  CHECK_FALSE(entails("Weight changed by −2.5 kg with orlistat.",
                      "Weight changed by 2.5 kg with orlistat."));
}

TEST_CASE("a vocabulary adds synonyms, and hypernyms in one direction") {
  const Vocabulary vocabulary = VocabularySource()
                                    .add("C1", {"Gout", "Podagra"})
                                    .add("C2", {"Arthritis"})
                                    .add("C3", {"Joint Diseases"})
                                    .add("C4", {"Metabolic Diseases"})
                                    .add("C5", {"Lupus"})
                                    .relation("C1", "PAR", "C2")
                                    .relation("C1", "PAR", "C4")
                                    .relation("C2", "PAR", "C3")
                                    .relation("C3", "PAR", "C2")
                                    .relation("C5", "PAR", "C3")
                                    .compile();
  const std::string gout = "The patient had gout.";
  CHECK_FALSE(entails(gout, "The patient had podagra."));
  CHECK(entails(gout, "The patient had podagra.", &vocabulary));
  CHECK(entails(gout, "The patient had a joint disease.", &vocabulary));
  CHECK(entails(gout, "The patient had a metabolic disease.", &vocabulary));
  CHECK_FALSE(entails("The patient had arthritis.", gout, &vocabulary));
  CHECK_FALSE(entails(gout, "The patient had lupus.", &vocabulary));
  CHECK_FALSE(entails(gout, "The patient had no podagra.", &vocabulary));
  SECTION("which a negation turns round") {
    CHECK(entails("No patient had arthritis.", "No patient had gout.", &vocabulary));
    CHECK_FALSE(entails("No patient had gout.", "No patient had arthritis.", &vocabulary));
  }
}

TEST_CASE("a null result does not follow from a sentence that only shares its words") {
  CHECK(entailment_score(
            read_statement("Two groups of eyes each received the intraocular lens (IOL) and a "
                           "smooth membrane, the IOL and a ridged membrane, or the IOL alone."),
            read_statement("There was no difference in eyes receiving primary intraocular lenses "
                           "(IOLs) versus secondary IOLs.")) < 0.5);
}

TEST_CASE("opposite findings are about the same thing") {
  const std::string finding = "Doxazosin increased the risk of heart failure.";
  CHECK(opposite(finding, "The risk of heart failure was lower with doxazosin."));
  CHECK(opposite("In this trial doxazosin did not increase heart failure.", finding));
  CHECK(opposite(finding, "Doxazosin had no effect on heart failure."));
  CHECK_FALSE(opposite(finding, "Heart failure was more common with doxazosin."));
  CHECK_FALSE(opposite(finding, "Doxazosin lowered cholesterol."));
  CHECK_FALSE(opposite(finding, "Chlorthalidone lowered the risk of heart failure."));
  CHECK_FALSE(opposite(finding, "We asked whether doxazosin lowers the risk of heart failure."));
  CHECK_FALSE(opposite("Nurses who used electronic health records developed their own habits.",
                       "Electronic health records are not used by many rural nurses."));
  CHECK_FALSE(opposite("Stroke was less common with warfarin than with aspirin.",
                       "Stroke was more common with aspirin than with warfarin."));
}

TEST_CASE("SimSet's features are the paper's") {
  // The stems are aspirin, lower, fever, children; and aspirin, lower, pain.
  const auto [overlap, bigrams, greatest] =
      simset_features(SimsetSentence("Aspirin lowered the fever in children."),
                      SimsetSentence("Aspirin lowers pain."));
  CHECK(overlap == Approx(2.0 / 3));
  CHECK(bigrams == Approx(2.0 * 1 / (3 + 2)));
  CHECK(greatest == Approx(2.0 / 3));
  // Levenshtein: one of five words differs.
  CHECK(simset_features(SimsetSentence("rat rat rat rat cat"),
                        SimsetSentence("rat rat rat rat dog"))[2] == Approx(0.8));
  CHECK(simset_features(SimsetSentence("the"), SimsetSentence("of")) == std::array<double, 3>{});
}

TEST_CASE("the graph's index loses no pair") {
  std::string text = read_article(fixture("articles/hypertension-trial.xml")).text;
  const std::vector<CheckPair> pairs = tuning_pairs();
  for (size_t index = 0; index < pairs.size(); index += 3) {
    text += concat("\n\n", pairs[index].premise, ' ', pairs[index].hypothesis);
  }
  const Document document(read_article(text));
  for (const EntailmentSettings& settings :
       std::vector<EntailmentSettings>{{},
                                       {.threshold = 0.1},
                                       {.threshold = 0.8},
                                       {.vocabulary = &fixture_vocabulary()},
                                       {.model = EntailmentModel::Simset},
                                       {.model = EntailmentModel::Simset, .threshold = 0.2}}) {
    Edges found;
    for (const Entailment& edge : entailment_graph(document, settings))
      found.emplace(edge.premise, edge.hypothesis);
    CAPTURE(settings.threshold, settings.model);
    CHECK(found.size() > 50);
    CHECK((found == by_trying_every_pair(document, settings)));
  }
}

TEST_CASE("the graph spells out the article's abbreviations") {
  Sql sql;
  CHECK(sql.rows(
            "SELECT premise_no, hypothesis_no FROM entailment_graph(?)",
            {"We scored the gait quality (GQ) of each walker. Cycling raised GQ in older adults. "
             "Cycling raised gait quality."}) == Lines{"2|3"});
}

TEST_CASE("entails in SQL") {
  Sql sql;
  const Lines pair = {"Aspirin reduced mortality.", "Aspirin did not reduce mortality."};
  CHECK(sql.value("SELECT entails(?1, ?2), entails(?1, ?1), entails(?1, NULL)", pair) ==
        "0|1|NULL");
  // Word overlap cannot see a negation in the premise.
  CHECK(sql.value(R"(SELECT entails(?2, ?1, '{"model":"simset"}'), entails(?2, ?1))", pair) ==
        "1|0");
  CHECK(sql.value(R"(SELECT entails(?1, ?2, '{"threshold":0}'))", pair) == "1");
  CHECK(
      sql.value("SELECT entails(?1, ?2, json_object('threshold', entailment_score(?1, ?2) - 1e-9))",
                pair) == "1");
  CHECK(sql.value("SELECT entails('', 'Aspirin works.'), entails('Aspirin works.', '...')") ==
        "0|0");
  CHECK_THROWS_WITH(sql.value(R"(SELECT entails('a', 'b', '{"model":"bert"}'))"), says("simset"));
  CHECK_THROWS_WITH(sql.value("SELECT entails(x'41ff', 'b')"), says("UTF-8"));
}

TEST_CASE("a sentence that was compared before is read again once a vocabulary is loaded") {
  Sql sql;
  const std::string query =
      "SELECT entails('The patient had asthma.', 'The patient had a lung disease.')";
  for (int use = 0; use < 3; ++use) CHECK(sql.value(query) == "0");
  sql.import(fixture_path("vocabulary"));
  CHECK(sql.value(query) == "1");
}

TEST_CASE("a long premise is searched sentence by sentence") {
  Sql sql;
  const std::string body = read_article(fixture("articles/hypertension-trial.xml")).text;
  CHECK(sql.value("SELECT entails(?, 'Heart failure was more common with doxazosin.')", {body}) ==
        "1");
  CHECK(sql.value("SELECT entails(?, 'Doxazosin reduced mortality.')", {body}) == "0");
  CHECK(sql.value("SELECT entails(?1 || ?1 || ?1, ?1 || ?1 || ?1)", {body}) == "1");
  CHECK_THROWS_WITH(sql.value("SELECT entails(?1, ?1 || ?1 || ?1)", {body}),
                    says("one sentence at a time"));
}

}  // namespace medsum::test
