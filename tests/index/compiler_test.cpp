#include <algorithm>
#include <cmath>
#include <random>

#include "base/interrupt.h"
#include "base/workers.h"
#include "index/tampering.h"
#include "support/catch.h"
#include "support/vocabulary.h"

namespace medsum::test {
namespace {

ConceptId id(const Vocabulary& vocabulary, const std::string& cui) {
  const std::optional<ConceptId> found = vocabulary.find(cui);
  REQUIRE(found);
  return found.value_or(0);
}

std::string cuis(const Vocabulary& vocabulary, std::span<const ConceptId> ids) {
  std::vector<std::string_view> names;
  for (const ConceptId each : ids) names.push_back(vocabulary.cui(each));
  return join(names, " ");
}

std::string path_of(const Vocabulary& vocabulary, const std::string& cui) {
  return cuis(vocabulary, vocabulary.hypernyms(id(vocabulary, cui)));
}

// Concepts that are named as their CUIs.
VocabularySource concepts(std::string_view names) {
  VocabularySource source;
  for (const std::string_view name : split(names, ' ')) source.add(concat(name), {concat(name)});
  return source;
}

TypeId type(const Vocabulary& vocabulary, std::string_view tui) {
  const auto types = vocabulary.semantic_types();
  return std::ranges::find(types, tui, &SemanticType::tui) - types.begin();
}

bool associated(const Vocabulary& vocabulary, std::string_view first, std::string_view second) {
  return vocabulary.semantic_types()[type(vocabulary, first)]
      .associated_with[type(vocabulary, second)];
}

uint32_t stem(std::string_view text) { return static_cast<uint32_t>(hash_bytes(text)); }

}  // namespace

TEST_CASE("ids follow falling degree and then the CUI, and relations are symmetric sets") {
  const Vocabulary vocabulary =
      concepts("d c b a")
          .relation("c", "RO", "a")
          .relation("a", "RO", "c")
          .relation("a", "RB", "c")
          .relation("c", "PAR", "b")
          .relation("c", "RO", "c")
          .relation("c", "RO", "unknown")
          .row("mrrel", {{"CUI1", "d"}, {"REL", "RO"}, {"CUI2", "a"}, {"SUPPRESS", "O"}})
          .compile();
  CHECK(cuis(vocabulary, std::vector<ConceptId>{0, 1, 2, 3}) == "c a b d");
  CHECK(cuis(vocabulary, vocabulary.neighbours(0)) == "a b");
  CHECK(cuis(vocabulary, vocabulary.other_related(0)) == "a");
  CHECK(cuis(vocabulary, vocabulary.other_related(1)) == "c");
  CHECK(cuis(vocabulary, vocabulary.parents(0)) == "b");
  const RelationGraph graph = vocabulary.relation_graph();
  CHECK(std::ranges::equal(graph.first_edge, std::vector<uint32_t>{0, 2, 3, 4, 4}));
  CHECK(cuis(vocabulary, graph.targets) == "a b c c");
  CHECK_FALSE(vocabulary.find("unknown"));
}

TEST_CASE("a concept's name is its preferred English atom, or the best that there is") {
  VocabularySource source;
  const auto atom = [&](const char* cui, const char* text, const char* language, const char* status,
                        const char* suppress) {
    source.row(
        "mrconso",
        {{"CUI", cui}, {"STR", text}, {"LAT", language}, {"TS", status}, {"SUPPRESS", suppress}});
  };
  atom("C1", "Asma", "SPA", "P", "N");
  atom("C1", "Asthma NEC", "ENG", "P", "O");
  atom("C1", "Bronchial asthma", "ENG", "P", "N");
  atom("C1", "Asthmatic disease", "ENG", "S", "N");
  atom("C2", "Fiebre", "SPA", "S", "N");
  atom("C3", "", "ENG", "P", "N");
  const Vocabulary vocabulary = source.compile();
  CHECK(vocabulary.name(0) == "Bronchial asthma");
  CHECK(vocabulary.name(1) == "Fiebre");
  CHECK(vocabulary.name(2) == "C3");
  atom("C4", "Fi\xE8vre", "FRE", "P", "N");
  CHECK_THROWS_WITH(source.compile(), says("umls_mrconso, a row of C4"));
}

TEST_CASE("hypernyms are the shortest path of the best-ranked source") {
  const Vocabulary vocabulary = concepts("r a b c x y z")
                                    .path("x", {"r", "a", "b"})
                                    .path("x", {"r", "c"})
                                    .path("x", {"a"}, "NCI")
                                    .path("y", {"r", "b"}, "ZZZ")
                                    .path("y", {"r", "a", "c"}, "AAA")
                                    .path("c", {"r"}, "AAA")
                                    .path("z", {"r", "b", "gone", "b", "z", "a"})
                                    .compile();
  CHECK(path_of(vocabulary, "x") == "r c");
  CHECK(path_of(vocabulary, "y") == "r a c");
  CHECK(path_of(vocabulary, "z") == "r b");
  CHECK(path_of(vocabulary, "r").empty());
}

TEST_CASE("levels count from the deepest node that nearly all of a source's paths share") {
  VocabularySource source = concepts("root header topics places even odd city");
  source.path("header", {"root"}).path("city", {"root", "header", "places"});
  for (int i = 0; i < 30; ++i) {
    const std::string leaf = concat("leaf", i);
    source.add(leaf, {leaf}).path(leaf, {"root", "header", "topics", i % 2 == 0 ? "even" : "odd"});
  }
  SECTION("with a second import's atoms for the same headers") {
    source.row("mrconso", {{"CUI", "root"}, {"STR", "root"}, {"AUI", "Aagain"}});
    for (int i = 0; i < 30; ++i) source.path("leaf1", {"again", "header", "topics", "odd"});
  }
  SECTION("alone") {}
  const Vocabulary vocabulary = source.compile();
  CHECK(path_of(vocabulary, "leaf1") == "topics odd");
  CHECK(path_of(vocabulary, "city") == "places");
  CHECK(path_of(vocabulary, "header").empty());
}

TEST_CASE("PAR and CHD rows give paths to the concepts that MRHIER lacks") {
  const Vocabulary vocabulary = concepts("r a b c d top listed added")
                                    .relation("a", "PAR", "r")
                                    .relation("a", "CHD", "b")
                                    .relation("c", "PAR", "b")
                                    .relation("c", "PAR", "a")
                                    .relation("d", "PAR", "c")
                                    .relation("d", "PAR", "r", "ZZZ")
                                    .path("listed", {"top"})
                                    .relation("listed", "PAR", "r")
                                    .relation("added", "PAR", "listed")
                                    .compile();
  CHECK(path_of(vocabulary, "b") == "r a");
  CHECK(path_of(vocabulary, "d") == "r a c");
  CHECK(path_of(vocabulary, "listed") == "top");
  CHECK(path_of(vocabulary, "added") == "top listed");
  CHECK(vocabulary.parents(id(vocabulary, "d")).size() == 2);
}

TEST_CASE("cyclic, deep and wide hierarchies compile") {
  SECTION("a cycle") {
    const Vocabulary vocabulary = concepts("a b c d")
                                      .relation("a", "PAR", "b")
                                      .relation("b", "PAR", "c")
                                      .relation("c", "PAR", "d")
                                      .relation("d", "PAR", "b")
                                      .compile();
    CHECK(path_of(vocabulary, "b").empty());
    CHECK(path_of(vocabulary, "a") == "b");
    CHECK(path_of(vocabulary, "c") == "b d");
  }
  SECTION("a chain, and a hub whose record is longer than a page") {
    VocabularySource source = concepts("hub");
    for (int i = 0; i < 3000; ++i) {
      const std::string cui = concat('n', i);
      source.add(cui, {cui}).relation(cui, "PAR", concat('n', i - 1)).relation("hub", "RO", cui);
    }
    const Vocabulary vocabulary = source.compile();
    CHECK(vocabulary.hypernyms(id(vocabulary, "n2999")).size() == kMaxHypernyms);
    CHECK(path_of(vocabulary, "n2999").ends_with("n2997 n2998"));
    CHECK(vocabulary.other_related(0).size() == 3000);
  }
}

TEST_CASE("the Semantic Network is built in, and associated_with is inherited") {
  const Vocabulary& vocabulary = fixture_vocabulary();
  REQUIRE(vocabulary.semantic_types().size() == 127);
  const SemanticType& disease =
      vocabulary.semantic_types()[vocabulary.types(id(vocabulary, "C0009443"))[0]];
  CHECK(concat(disease.tui, ' ', disease.abbreviation, ' ', disease.name) ==
        "T047 dsyn Disease or Syndrome");
  CHECK(associated(vocabulary, "T047", "T047"));
  CHECK(associated(vocabulary, "T047", "T184"));
  CHECK(vocabulary.semantic_types()[type(vocabulary, "T121")].associated_with.none());
  size_t pairs = 0;
  for (size_t i = 0; i < 127; ++i)
    pairs += (vocabulary.semantic_types()[i].associated_with >> i).count();
  CHECK(pairs == 246);  // As in NLM's SRSTRE2.
}

TEST_CASE("SRDEF, SRSTR and MRSTY amend the Semantic Network") {
  VocabularySource source = concepts("a");
  const auto link = [&](const char* first, const char* relation, const char* second,
                        const char* status) {
    source.row("srstr",
               {{"STY_RL1", first}, {"RL", relation}, {"STY_RL2", second}, {"LS", status}});
  };
  source.row("srdef", {{"RT", "STY"}, {"UI", "T047"}, {"STY_RL", "Illness"}});
  source.row("mrsty",
             {{"CUI", "a"}, {"TUI", "T110"}, {"STY", "Steroid"}, {"STN", "A1.4.1.2.1.9.1"}});
  link("Organic Chemical", "associated_with", "Illness", "D");
  link("Steroid", "associated_with", "Neoplastic Process", "B");
  link("Finding", "associated_with", "Cell", "DNI");
  link("Virus", "isa", "Illness", "D");
  link("Illness", "isa", "Virus", "D");
  const Vocabulary vocabulary = source.compile();
  CHECK(vocabulary.semantic_types()[type(vocabulary, "T047")].name == "Illness");
  CHECK(vocabulary.semantic_types()[type(vocabulary, "T047")].abbreviation == "dsyn");
  CHECK(vocabulary.semantic_types()[vocabulary.types(0)[0]].name == "Steroid");
  CHECK(associated(vocabulary, "T048", "T110"));
  CHECK(associated(vocabulary, "T005", "T110"));
  CHECK_FALSE(associated(vocabulary, "T191", "T110"));
  CHECK(associated(vocabulary, "T033", "T025"));
  CHECK_FALSE(associated(vocabulary, "T184", "T025"));
  CHECK_FALSE(associated(vocabulary, "T047", "T047"));

  for (int i = 0; i < 200; ++i) source.row("mrsty", {{"CUI", "a"}, {"TUI", concat('X', i)}});
  CHECK_THROWS_WITH(source.compile(), says("more than 256 semantic types"));
}

TEST_CASE("profiles are unit TF-IDF vectors of stems") {
  const Vocabulary vocabulary = VocabularySource()
                                    .add("C1", {"Cough"}, "T184")
                                    .definition("C1", "The coughing of 2 lungs.")
                                    .add("C2", {"Lung", "Left lung"}, "T023")
                                    .compile();
  const double cough = (1 + std::log(2)) * std::log(3);
  const double lung = std::log(2);
  REQUIRE(vocabulary.profile(0).size() == 2);
  for (const ProfileWord word : vocabulary.profile(0)) {
    CHECK(word.weight ==
          Approx((word.stem == stem("cough") ? cough : lung) / std::hypot(cough, lung)));
  }
  CHECK(std::ranges::equal(vocabulary.type_words(type(vocabulary, "T023")),
                           std::vector{stem("lung")}));
}

TEST_CASE("the index does not depend on the order of rows or on the number of threads") {
  VocabularySource source = VocabularySource::fixture();
  std::mt19937 random(7);
  const auto any = [&] { return concat('n', random() % 5000); };
  for (int i = 0; i < 5000; ++i) {
    const std::string cui = concat('n', i);
    source.add(cui, {any() + " virus", any()}).relation(cui, "PAR", any(), i % 2 == 0 ? "A" : "B");
    if (i % 3 == 0) source.relation(any(), "CHD", any(), "A").path(any(), {any(), any()});
  }
  const IndexPages expected = source.pages();
  for (auto& [name, rows] : source.tables) std::ranges::shuffle(rows, random);
  IndexPages on_one_thread;  // Work on a worker does not spread further.
  parallel_for(2, [&](size_t job) {
    if (job == 0) on_one_thread = source.pages();
  });
  CHECK((on_one_thread == expected));
}

TEST_CASE("an empty vocabulary compiles, and a compilation can be interrupted") {
  CHECK(use_everything(VocabularySource().compile()) == 0);
  const InterruptScope interrupts([] { return true; });
  CHECK_THROWS_AS(VocabularySource::fixture().pages(), Interrupted);
}

TEST_CASE("workers share pages and derived values") {
  struct NameBytes {
    explicit NameBytes(const Vocabulary& vocabulary) {
      for (ConceptId id = 0; id < vocabulary.concept_count(); ++id)
        count += vocabulary.name(id).size();
    }
    size_t count = 0;
  };
  const Vocabulary vocabulary = VocabularySource::fixture().compile();
  std::vector<const NameBytes*> values(16);
  parallel_for(values.size(), [&](size_t i) { values[i] = &vocabulary.derived<NameBytes>(); });
  CHECK(std::ranges::count(values, &vocabulary.derived<NameBytes>()) == 16);
  CHECK(values[0]->count == NameBytes(fixture_vocabulary()).count);
}

TEST_CASE("any missing, cut or altered page is an error") {
  const IndexPages intact = VocabularySource::fixture().pages();
  for (const auto& [number, bytes] : intact) {
    if (number == kManifestPage) continue;
    std::string flipped = bytes;
    flipped[flipped.size() / 2] ^= 1;
    for (const std::string& damaged : {std::string(), bytes.substr(1), flipped}) {
      PageCache pages(intact.at(kManifestPage), [](Section, const char*, uint32_t) {});
      const auto read_all = [&, number = number] {
        for (size_t section = 0; section < kSectionCount; ++section) {
          const PageReader reader = [&](uint32_t wanted) {
            const std::string& page = wanted == number ? damaged : intact.at(wanted);
            return PageBytes(page.begin(), page.end());
          };
          pages.scan(static_cast<Section>(section), reader, [](const char*, uint32_t) {});
        }
      };
      CHECK_THROWS_WITH(read_all(), says(concat("damaged (page ", number, ' ')));
    }
  }
  IndexPages newer = intact;
  newer[kManifestPage][12] = 99;
  CHECK_THROWS_WITH(open_pages(newer), says("of version 99"));
}

TEST_CASE("a hostile index with valid checksums never gives an id out of range") {
  CHECK(use_everything(tampered_vocabulary({})) > 0);
  std::mt19937 random(11);
  int refused = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    std::vector<uint8_t> edits(4 * (1 + trial % 2));
    for (uint8_t& byte : edits) byte = random();
    try {
      use_everything(tampered_vocabulary(edits));
    } catch (const UsageError&) {
      ++refused;
    }
  }
  CHECK(refused > 1000);
}

}  // namespace medsum::test
