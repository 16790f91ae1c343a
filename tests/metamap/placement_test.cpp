// Which article output belongs to, where its mappings land, and how the functions use them.
#include "base/strings.h"
#include "metamap/support.h"

namespace medsum::test {
namespace {

// MMI output that maps every occurrence of each term in `input`, as MetaMap would count them.
std::string mmi_for(const std::string& id, const std::string& input, const Lines& terms) {
  std::string output;
  for (const std::string& term : terms) {
    std::string positions;
    for (size_t at = 0; (at = input.find(term, at)) != std::string::npos; ++at) {
      positions += concat("[", at, "/", term.size(), "],");
    }
    output += concat(id, "|MMI|1|", term, "|C", term, R"(|[fndg]|["X"-tx-1-")", term,
                     "\"-noun-0]|TX|", positions, "|\n");
  }
  return output;
}

// Human-readable output that maps one term of each sentence.
std::string human_for(const std::vector<std::pair<std::string, std::string>>& sentences) {
  std::string output;
  int number = 0;
  for (const auto& [sentence, term] : sentences) {
    output += concat("Processing k.tx.", ++number, ": ", sentence, "\n\nPhrase: ", sentence,
                     "\nMeta Mapping (900):\n 900 C0000001:", term, " [Finding]\n");
  }
  return output;
}

void import_vocabulary(MappingDatabase& db, const Lines& cuis_and_names) {
  std::string rows;
  for (const std::string& entry : cuis_and_names) {
    const std::string cui = entry.substr(0, 8);
    rows += cui + "|ENG|P|L1|PF|S1|Y|A" + cui.substr(1) + "||||MSH|MH|D1|" + entry.substr(9) +
            "|0|N||\n";
  }
  db.import(db.folder.write("MRCONSO.RRF", rows));
}

}  // namespace

TEST_CASE("placeholder ids never match an article") {
  const std::string id = GENERATE("00000000", "USER", "00000000.tx");
  MappingDatabase db;
  db.add(kColdTrial, id);
  const std::string terms = replaced(fixture("metamap/metamap.mmi"), "cold-trial", id);
  CHECK_THROWS_WITH(db.import_text(terms), says("is a placeholder") && says("option \"article\""));
  db.import_text(terms, R"({"article": 1})");
  CHECK(db.mappings("article_id") == Lines(5, "1"));

  const std::string first = replaced(fixture("metamap/prolog.txt"), "cold-trial", id);
  db.import_text(first + replaced(first, "adults", "babies"));
  CHECK(db.rows("SELECT article_id, count(*) FROM medsum_mapping GROUP BY 1") ==
        Lines{"1|5", "2|5", "3|5"});
}

TEST_CASE("terms need a stored article, and are never forced onto another text") {
  MappingDatabase db;
  CHECK_THROWS_WITH(db.import(fixture_path("metamap/metamap.mmi")),
                    says("\"cold-trial\" names no stored article"));
  db.add("The plants grew in a cold room. None of them had flowers.");
  for (const std::string name : {"metamap.mmi", "lite.json", "metamap.json"}) {
    CHECK_THAT(db.import(fixture_path("metamap/" + name)),
               says(R"("mappings":0,"replaced":0,"unplaced":5,"mostly_unplaced":["cold-trial"])"));
  }
}

TEST_CASE("a folder may hold articles and their output, in any order") {
  MappingDatabase db;
  db.folder.write("a.mmi", replaced(fixture("metamap/metamap.mmi"), "cold-trial", "PMC7"));
  db.folder.write("b.xml",
                  "<article><front><article-meta><article-id pub-id-type='pmc'>7"
                  "</article-id></article-meta></front><body><sec><title>Results</title><p>" +
                      kColdTrial + "</p></sec></body></article>");
  db.import(db.folder.path());
  CHECK(db.mappings("substr(article_text(article('PMC7')), start, length)") ==
        Lines{"Aspirin", "fever", "cold", "cold", "myocardial infarction"});
}

TEST_CASE("a second import replaces only MetaMap's own rows, in the sentences that it covers") {
  MappingDatabase db;
  const std::string output = replaced(fixture("metamap/human.txt"), "cold-trial", "USER");
  db.import_text(output);
  db.rows(
      "INSERT INTO medsum_mapping(article_id, sentence_no, start, length, cui, source) "
      "VALUES (1, 1, 26, 6, 'C0001675', 'mine')");
  const Lines before = db.rows("SELECT * FROM medsum_mapping");
  CHECK_THAT(db.import_text(output), says(R"("articles_created":0,"mappings":5,"replaced":0)"));
  CHECK(db.rows("SELECT * FROM medsum_mapping") == before);

  const std::string first_sentence = output.substr(0, output.find("Processing USER.tx.2"));
  CHECK_THAT(db.import_text(replaced(first_sentence, "C0015967", "C0424755"), R"({"article": 1})"),
             says(R"("replaced":4)"));
  CHECK(db.mappings("cui") ==
        Lines{"C0004057", "C0424755", "C0001675", "C0009443", "C0009264", "C0027051"});
}

TEST_CASE("positions refer to the stored text when a sentence row was edited") {
  MappingDatabase db;
  db.add(kColdTrial);
  db.rows("UPDATE medsum_sentence SET text = 'Aspirin helped.' WHERE sentence_no = 1");
  db.import(fixture_path("metamap/metamap.json"));
  CHECK(db.mappings("start").back() == "49");
}

TEST_CASE("sentences are found however they were folded to ASCII") {
  MappingDatabase db;
  db.add(
      "Methods\r\n\r\nWe gave 5\u00A0µg of β-carotene to the naïve mice.\r\nTheir IL-1β rose at "
      "37 °C in the Straße cohort. Cystic ﬁbrosis and Me\u0301nie\u0300re disease were rare.",
      "k");
  const std::string counts = db.import_text(
      human_for({{"This abstract about mice is not in the body.", "mice"},
                 {"We gave 5 g of -carotene to the naive mice.", "naive mice"},
                 {"Their IL-1b rose at 37 degrees C in the Strasse cohort.", "IL-1b"},
                 {"Cystic fibrosis and Meniere disease were rare.", "Meniere disease"}}));
  CHECK(db.mappings("sentence_no, term") ==
        Lines{"1|naïve mice", "2|IL-1β", "3|Me\u0301nie\u0300re disease"});
  CHECK(db.mappings("term = substr(article_text(article('k')), start, length)") == Lines(3, "1"));
  CHECK_THAT(counts, says(R"("unplaced":1)"));
}

TEST_CASE("each of many identical sentences gets its own mappings") {
  constexpr int kCopies = 2000;
  const std::string sentence = "The fever fell after the dose.";
  std::string text;
  for (int i = 0; i < kCopies; ++i) text += sentence + " ";
  MappingDatabase db;
  db.add(text, "k");
  const bool has_sentences = GENERATE(true, false);
  db.import_text(has_sentences ? human_for({kCopies, {sentence, "fever"}})
                               : mmi_for("k", "TX - " + text, {"fever"}));
  CHECK(db.value("SELECT count(*), count(DISTINCT sentence_no) FROM medsum_mapping") ==
        "2000|2000");
}

TEST_CASE("terms follow offsets that drift and jump") {
  const std::string first = "Pain and fever fell, but cough and pain rose.";
  const std::string second = "Later the pain, fever and cough all ended.";
  MappingDatabase db;
  db.add(first + "\n\n" + second, "k");
  const std::string input = "A title that the stored text lacks, about a cough.\r\n\r\n" + first +
                            "\r\n<table>" + std::string(200, ' ') + "</table>\r\n" + second;
  const std::string counts = db.import_text(
      mmi_for("k", input, {"pain", "fever", "cough", "fell", "rose", "Later", "ended"}));
  CHECK(db.mappings("term || start") == Lines{"fever10", "fell16", "cough26", "pain36", "rose41",
                                              "Later48", "pain58", "fever64", "cough74",
                                              "ended84"});
  CHECK_THAT(counts, says(R"("unplaced":1)"));
}

TEST_CASE("metamap_input is one ASCII record, and its output finds the way back") {
  MappingDatabase db;
  db.add("# Results\n\nThe “α-blocker” cut pain by ≥ 5 µg\n\n# Safety\n\nNaïve users had no pain.",
         "my études|1");
  const std::string input = db.value("SELECT metamap_input(article(1))");
  CHECK(input ==
        "PMID- my%20%C3%A9tudes%7C1\nTX  - The \"alpha-blocker\" cut pain by >= 5 ug."
        "            Naive users had no pain.\n\n");
  db.import_text(mmi_for("my%20%C3%A9tudes%7C1", input, {"alpha-blocker", "pain", "Naive"}));
  CHECK(db.mappings("sentence_no, term") == Lines{"1|α-blocker", "1|pain", "2|Naïve", "2|pain"});
  CHECK(db.value("SELECT metamap_input('It hurt.')") == "PMID- 00000000\nTX  - It hurt.\n\n");
}

TEST_CASE("the functions use stored mappings, as option mappings says") {
  MappingDatabase db;
  import_vocabulary(db, {"C0004057 Acetylsalicylic Acid", "C0015967 Pyrexia", "C0009443 Coryza",
                         "C0009264 Chill", "C0001675 Adults"});
  db.add(kColdTrial);
  const auto concepts = [&](const std::string& mappings, const std::string& wsd = "all") {
    return db.rows(
        "SELECT cui FROM map_concepts(article(1), json_object('wsd', ?2, 'mappings', ?1)) "
        "WHERE chosen",
        {mappings, wsd});
  };
  CHECK(concepts("auto") == Lines{"C0001675"});
  CHECK_THROWS_WITH(concepts("stored"), says("no rows in medsum_mapping"));
  CHECK_THROWS_WITH(db.rows(R"(SELECT * FROM map_concepts('It hurt.', '{"mappings":"stored"}'))"),
                    says("needs a stored article"));

  db.import(fixture_path("metamap/metamap.xml"));
  CHECK(concepts("auto") == Lines{"C0004057", "C0015967", "C0009443", "C0009264"});
  CHECK(concepts("stored", "first") == Lines{"C0004057", "C0015967", "C0009443"});
  CHECK(concepts("builtin") == Lines{"C0001675"});

  db.rows("UPDATE medsum_mapping SET chosen = 0 WHERE cui = 'C0009443'");
  CHECK(concepts("auto", "first") == Lines{"C0004057", "C0015967", "C0009264"});
  db.rows("UPDATE medsum_mapping SET cui = 'C9999999' WHERE start < 30");
  CHECK_THROWS_WITH(concepts("auto"), says("3 of its 4") && says("C9999999"));
}

TEST_CASE("mappings that cover little of the body are refused") {
  MappingDatabase db;
  import_vocabulary(db, {"C0015967 Fever"});
  db.add("Fever fell. We were glad. It was late. They went home. All slept. Day came.");
  db.rows(
      "INSERT INTO medsum_mapping(article_id, start, length, cui) VALUES (1, 1, 5, 'C0015967')");
  CHECK_THROWS_WITH(db.rows(R"(SELECT summarize(article(1), '{"method":"graph"}'))"),
                    says("cover only 1 of its 6 sentences"));
  CHECK(db.value(R"(SELECT term FROM map_concepts(article(1), '{"min_coverage":0}'))") == "Fever");
}

}  // namespace medsum::test
