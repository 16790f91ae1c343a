#include "vocabulary/matcher.h"

#include "base/strings.h"
#include "document/readers.h"
#include "support/catch.h"
#include "support/vocabulary.h"

namespace medsum::test {
namespace {

// "cold=C1,C2; -fever=C3", where '-' marks a negated mention.
std::string describe(const Mentions& found, std::string_view text, const Vocabulary& vocabulary) {
  std::vector<std::string> mentions;
  for (const Mention& mention : found.mentions) {
    std::vector<std::string_view> cuis;
    for (const Sense& sense : found.senses_of(mention)) cuis.push_back(vocabulary.cui(sense.id));
    mentions.push_back(
        concat(mention.negated ? "-" : "", mention.span.in(text), '=', join(cuis, ",")));
  }
  return join(mentions, "; ");
}

std::string in_phrase(const Vocabulary& vocabulary, std::string_view text) {
  Lexicon lexicon;
  const std::vector<Token> tokens = lexicon.tokenize(text);
  return describe(match_concepts(text, tokens, lexicon, vocabulary), text, vocabulary);
}

std::string in_article(const Vocabulary& vocabulary, std::string_view text) {
  const Document document(read_article(text));
  return describe(match_concepts(document, vocabulary), document.text(), vocabulary);
}

// Diseases numbered from 1: "Cold|Coryza;Fever".
Vocabulary with_terms(std::string_view concepts) {
  VocabularySource source;
  int number = 0;
  for (const std::string_view names : split(concepts, ';')) {
    const std::vector<std::string_view> terms = split(names, '|');
    source.add(concat(++number), {terms.begin(), terms.end()}, "T047");
  }
  return source.compile();
}

using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

}  // namespace

TEST_CASE("the paper's examples are matched, with every sense") {
  const Vocabulary& vocabulary = fixture_vocabulary();
  CHECK(in_phrase(vocabulary, "Tissues are often cold") ==
        "Tissues=C0040300; cold=C0009443,C0009264,C0234192");
  CHECK(in_phrase(vocabulary, "two colds") == "colds=C0009443");
}

TEST_CASE("the longest match wins, and the leftmost") {
  const Vocabulary vocabulary =
      with_terms("Heart;Heart failure;Failure rate;Left heart failure of old age");
  CHECK(in_phrase(vocabulary, "heart failure rate") == "heart failure=2");
  CHECK(in_phrase(vocabulary, "left heart failure of old men") == "heart failure=2");
  CHECK(in_phrase(vocabulary, "left heart failure of old age") ==
        "left heart failure of old age=4");
  for (const char* text :
       {"heart, failure", "heart - failure", "heart—failure", "heart (failure)"}) {
    CHECK(in_phrase(vocabulary, text) == "heart=1");
  }
  CHECK(in_article(vocabulary, "It was the heart. Failure rates rose.") ==
        "heart=1; Failure rates=3");
}

TEST_CASE("a term matches its variants, and they match it") {
  for (const auto& [first, second] : Pairs{{"Pneumonia", "PNEUMONIA"},
                                           {"Arteries", "artery"},
                                           {"Viruses", "virus"},
                                           {"Stenoses", "stenosis"},
                                           {"Headaches", "headache"},
                                           {"Rashes", "rash"},
                                           {"Nuclei", "nucleus"},
                                           {"Vertebrae", "vertebra"},
                                           {"Children", "child"},
                                           {"Calories", "calorie"},
                                           {"Abscesses", "abscess"},
                                           {"Beta-Blockers", "beta blocker"},
                                           {"betablocker", "β-blocker"},
                                           {"NF-kappa B", "NF-κB"},
                                           {"TNF-alpha", "TNFα"},
                                           {"IL-6", "IL6"},
                                           {"Vitamin B 12", "vitamin B12"},
                                           {"p53", "P53"},
                                           {"Anti-Inflammatory", "antiinflammatory"},
                                           {"Gastro-oesophageal", "gastroesophageal"},
                                           {"Intra-epithelial", "intraepithelial"},
                                           {"Co-enzyme", "coenzyme"},
                                           {"Hemorrhage", "haemorrhages"},
                                           {"Edema", "oedema"},
                                           {"Tumors", "tumour"},
                                           {"Diarrhea", "diarrhoea"},
                                           {"Fibers", "fibre"},
                                           {"Immunization", "immunisation"},
                                           {"Sulfate", "sulphate"},
                                           {"Anemia", "anaemia"},
                                           {"Leukocyte", "leucocytes"},
                                           {"Parkinson Disease", "Parkinson’s disease"},
                                           {"Graves Disease", "Graves' disease"},
                                           {"Sjogren", "Sjo\u0308gren"},
                                           {"Cystic Fibrosis", "cystic\u00A0ﬁbrosis"},
                                           {"Type II error", "type 2 error"},
                                           {"Kidney Failure", "renal failure"},
                                           {"ICU", "ICUs"},
                                           {"NSAID", "NSAIDs"},
                                           {"MI", "MIs"}}) {
    CHECK(in_phrase(with_terms(first), concat("the ", second, " too")) == concat(second, "=1"));
    CHECK(in_phrase(with_terms(second), concat("the ", first, " too")) == concat(first, "=1"));
  }
}

TEST_CASE("look-alikes do not match") {
  for (const auto& [term, text] : Pairs{{"Rats", "rate"},
                                        {"Bases", "basis"},
                                        {"Inpatients", "in patients"},
                                        {"Atypical", "a typical"},
                                        {"IL-12", "IL-1 2"},
                                        {"Lead", "it leads to"},
                                        {"Induced hypotension", "stress-induced hypotension"},
                                        {"L-Alanine", "40 U/L alanine"},
                                        {"Disease", "an unknown disease"}}) {
    INFO(term);
    CHECK(in_phrase(with_terms(term), text).empty());
  }
}

TEST_CASE("inverted terms match in their natural order, and not across a list") {
  const Vocabulary vocabulary = with_terms(
      "Carcinoma, Ductal, Breast;Hypertension, Renal;Hand, Foot and Mouth Disease;Asthma, NOS");
  CHECK(in_phrase(vocabulary, "breast ductal carcinoma") == "breast ductal carcinoma=1");
  CHECK(in_phrase(vocabulary, "hypertension, renal.") == "hypertension, renal=2");
  CHECK(in_phrase(vocabulary, "hypertension, renal failure").empty());
  CHECK(in_phrase(vocabulary, "hand, foot and mouth disease cases") ==
        "hand, foot and mouth disease=3");
  CHECK(in_phrase(vocabulary, "asthma") == "asthma=4");
}

TEST_CASE("case counts for short forms") {
  const Vocabulary vocabulary = with_terms(
      "WAS|WAS protein;Acquired immune deficiency syndrome|AIDS|aids;Hearing Aids;Cats;"
      "PAIN|pain;Ca;Vitamin A;copd;COLD;Cold");
  CHECK(in_phrase(vocabulary, "WAS was rare. Was it? It was protein") == "WAS=1");
  CHECK(in_phrase(vocabulary, "AIDS, aids, an aid and hearing aids") == "AIDS=2; hearing aids=3");
  CHECK(in_phrase(vocabulary, "a CAT scan of a cat") == "cat=4");
  CHECK(in_phrase(vocabulary, "Pain, PAIN and pains") == "Pain=5; PAIN=5; pains=5");
  CHECK(in_phrase(vocabulary, "Ca, CA and ca") == "Ca=6");
  CHECK(in_phrase(vocabulary, "vitamin A, a vitamin a day") == "vitamin A=7");
  CHECK(in_phrase(vocabulary, "COPD or COLD or cold") == "COPD=8; COLD=9; cold=10");
  CHECK(in_phrase(vocabulary, "THE CAT WAS HERE") == "CAT=4");
}

TEST_CASE("function words, letters and numbers are not terms, though the full UMLS lists them") {
  const Vocabulary vocabulary =
      with_terms("was;In;a;A;1;0.05;or;He;IN2;not;in a;P;%;more than;AT1;In vitro");
  CHECK(in_phrase(vocabulary,
                  "He was not in a group, or in 2 or at 1: P < 0.05, more than 1%. In A, 1.")
            .empty());
  CHECK(in_phrase(vocabulary, "AT1 or AT-1 in vitro") == "AT1=15; AT-1=15; in vitro=16");
}

TEST_CASE("senses come in order: preferred names, then better sources") {
  VocabularySource source;
  source.add("1", {"Chill", "Cold"});
  source.row("mrconso", {{"CUI", "2"}, {"STR", "cold"}, {"SAB", "ZZZ"}});
  source.add("3", {"Cold", "cold", "COLD"});
  source.row("mrconso", {{"CUI", "4"}, {"STR", "Cold"}, {"SUPPRESS", "Y"}});
  source.row("mrconso", {{"CUI", "5"}, {"STR", "Cold"}, {"LAT", "GER"}});
  CHECK(in_phrase(source.compile(), "cold") == "cold=3,2,1");
  CHECK(in_phrase(VocabularySource()
                      .row("mrconso", {{"CUI", "5"}, {"STR", "Asma"}, {"LAT", "SPA"}})
                      .compile(),
                  "asma") == "asma=5");
}

TEST_CASE("aliases fill gaps, and give way to the vocabulary's own terms") {
  constexpr std::string_view kText = "ischemic renal damage and nephropathy";
  CHECK(in_phrase(with_terms("Ischemia;Kidney Diseases"), kText) ==
        "ischemic=1; renal damage=2; nephropathy=2");
  CHECK(in_phrase(with_terms("Ischemia;Kidney Diseases;Ischemic;Nephropathies"), kText) ==
        "ischemic=3; renal damage=2; nephropathy=4");
  CHECK(in_phrase(with_terms("Liver Diseases;Chemical and Drug Induced Liver Injury"),
                  "liver injury") == "liver injury=2");
  CHECK(in_phrase(VocabularySource().add("1", {"Acacia"}, "T002").compile(), "acacic").empty());
}

TEST_CASE("the article's abbreviations are resolved") {
  const Vocabulary vocabulary = with_terms(
      "Multiple sclerosis|MS;Mitral stenosis|MS;Angiotensin converting enzyme;"
      "Angiotensin converting enzyme inhibitors;Blood pressure;Salts;MS patients' society");
  CHECK(in_article(vocabulary, "She has MS now.") == "MS=1,2");
  CHECK(in_article(vocabulary, "She has mitral stenosis (MS). MS is rare.") ==
        "mitral stenosis=2; MS=2; MS=2");
  CHECK(in_article(vocabulary, "The mean score (MS) rose. Both MSs fell.").empty());
  CHECK(in_article(vocabulary, "It is a mitral stenotic stenosis (MS).") == "MS=2");
  CHECK(in_article(vocabulary, "She has multiple sclerosis (MS). The MS patients society met.") ==
        "multiple sclerosis=1; MS=1; MS patients society=7");
  CHECK(
      in_article(vocabulary, "Angiotensin converting enzyme (ACE) rose. We gave ACE inhibitors.") ==
      "Angiotensin converting enzyme=3; ACE=3; ACE inhibitors=4");
  CHECK(in_article(vocabulary, "Office blood pressure (OBP) rose.") == "blood pressure=5; OBP=5");
  CHECK(in_article(vocabulary, "A calcium salt (CS) rose.") == "salt=6");
}

TEST_CASE("a term goes on past an abbreviation's definition") {
  CHECK(in_article(
            with_terms("Angiotensin converting enzyme;Angiotensin converting enzyme inhibitors"),
            "We gave angiotensin converting enzyme (ACE) inhibitors to all.") ==
        "angiotensin converting enzyme (ACE) inhibitors=2");
}

TEST_CASE("negated mentions are marked") {
  const Vocabulary vocabulary = with_terms("Fever;Cough;Rash;Migraine without aura;NO");
  for (const auto& [text, expected] :
       Pairs{{"no fever, dry cough or rash", "-fever=1; -cough=2; -rash=3"},
             {"no evidence of fever but a cough", "-fever=1; cough=2"},
             {"she denied fever and had a cough", "-fever=1; cough=2"},
             {"she didn’t have a fever", "-fever=1"},
             {"a cough (without fever) and rash", "cough=2; -fever=1; rash=3"},
             {"no rash in patients with fever", "-rash=3; fever=1"},
             {"she had a cough; fever was absent", "cough=2; -fever=1"},
             {"she had a cough, and fever was not observed", "cough=2; -fever=1"},
             {"fever was ruled out by a rash", "-fever=1; rash=3"},
             {"fever was not observed", "-fever=1"},
             {"cough-free days with rash", "-cough=2; rash=3"},
             {"with or without fever", "fever=1"},
             {"not only fever", "fever=1"},
             {"fever cannot be ruled out by rash", "fever=1; rash=3"},
             {"no difference in fever", "fever=1"},
             {"migraine without aura and fever", "migraine without aura=4; fever=1"},
             {"NO causes fever", "NO=5; fever=1"}}) {
    CHECK(in_phrase(vocabulary, text) == expected);
  }
  CHECK(in_phrase(with_terms("Fever"), "NO causes fever") == "fever=1");
  CHECK(in_phrase(with_terms("Fever"), "NO FEVER SEEN") == "-FEVER=1");
  CHECK(in_article(vocabulary, "She had no rash. Fever followed.") == "-rash=3; Fever=1");
}

// A stored index would silently miss terms if their keys changed under it.
TEST_CASE("what the compiler writes changes only with kIndexVersion") {
  const Vocabulary vocabulary = with_terms(
      "Haemorrhages, Gastro-Oesophageal|GOH;Sjögren’s syndrome type II;NF-κB p65 subunits;"
      "Renal tumours of the nuclei;1,2-Dichloroethane;Kidney Diseases;Ischaemia");
  CHECK(concat(kIndexVersion, ' ', vocabulary.digest()) == "1 3218af66a818bfe8f3654a01cccaad85");
}

TEST_CASE("a long run of one word is matched in pieces") {
  std::string text;
  for (int i = 0; i < 20'001; ++i) text += "cold ";
  Lexicon lexicon;
  const std::vector<Token> tokens = lexicon.tokenize(text);
  const Vocabulary vocabulary = with_terms("cold cold;" + text);
  CHECK(match_concepts(text, tokens, lexicon, vocabulary).mentions.size() == 10'000);
}

}  // namespace medsum::test
