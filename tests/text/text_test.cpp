#include <string>
#include <vector>

#include "base/strings.h"
#include "support/catch.h"
#include "text/abbreviations.h"
#include "text/positions.h"
#include "text/sentences.h"
#include "text/stems.h"
#include "text/tokens.h"
#include "text/unicode.h"

namespace medsum {
namespace {

Span whole(std::string_view text) { return {0, static_cast<uint32_t>(text.size())}; }

std::string words_of(std::string_view text) {
  Lexicon lexicon;
  std::vector<std::string> words;
  for (const Token& token : lexicon.tokenize(text)) words.push_back(lexicon.word(token).text);
  return join(words, " ");
}

// `marked` has " | " between its sentences.
void check_sentences(std::string marked) {
  const std::string expected = marked;
  for (size_t at = 0; (at = marked.find(" | ")) != std::string::npos;) marked.erase(at, 2);
  std::vector<Span> spans;
  split_sentences(marked, whole(marked), spans);
  std::vector<std::string_view> sentences;
  sentences.reserve(spans.size());
  for (const Span span : spans) sentences.push_back(span.in(marked));
  CHECK(join(sentences, " | ") == expected);
}

std::string definitions(std::string_view text, decltype(find_definitions) find = find_definitions) {
  std::vector<Definition> found;
  find(text, whole(text), found);
  std::vector<std::string> pairs;
  pairs.reserve(found.size());
  for (const Definition& pair : found) {
    pairs.push_back(concat(pair.short_form.in(text), '=', pair.long_form.in(text)));
  }
  return join(pairs, "; ");
}

TEST_CASE("Words are compared without case, accents or typography") {
  CHECK(fold("Sjögren’s ﬁbrosis – Straße, 5\u00A0µg") == "sjogren's fibrosis - strasse, 5 μg");
  CHECK(words_of("Sjo\u0308gren hyper\u00ADtension CO₂") == "sjogren hypertension co2");
  CHECK(words_of("\uFEFF a\u00A0b\u200B ") == "a b");
}

TEST_CASE("Tokens keep numbers whole and split at hyphens") {
  CHECK(words_of("IL-6 p53 (p<0.05), 1,200 or 0·5 [1,4].") ==
        "il - 6 p53 ( p < 0.05 ) , 1,200 or 0.5 [ 1 , 4 ] .");
  CHECK(words_of("10⁶") == "10 6");
  CHECK(words_of(std::string(40, 'A') + " b") == std::string(40, 'a') + " b");
}

TEST_CASE("A word has one id, whatever its length and however it was read") {
  Lexicon lexicon;
  for (size_t size = 1; size <= 20; ++size) {
    const std::string word = std::string("abcdefghijklmnopqrsz").substr(20 - size);
    const std::string text = concat(word, "@\n", word.substr(0, size - 1), "Z\u00A0", word);
    const std::vector<Token> tokens = lexicon.tokenize(text);
    REQUIRE(tokens.size() == 4);
    for (const size_t index : {0, 2, 3}) CHECK(tokens[index].word == lexicon.find(word));
  }
  std::vector<Token> cut;
  lexicon.tokenize("stroke", {0, 3}, cut);
  CHECK(lexicon.word(cut.at(0)).text == "str");
}

TEST_CASE("A lexicon gives each spelling and each stem one id") {
  Lexicon lexicon;
  const std::vector<Token> tokens = lexicon.tokenize("The Studies, the study: p53 12");
  CHECK(tokens[0].word == tokens[3].word);
  CHECK(tokens[1].word != tokens[4].word);
  CHECK(tokens[1].stem == tokens[4].stem);
  CHECK(lexicon.stem(tokens[1]).text == "studi");
  CHECK(lexicon.word(tokens[0]).is_stop);
  CHECK(lexicon.word(tokens[2]).kind == WordKind::Punctuation);
  CHECK(lexicon.word(tokens[6]).kind == WordKind::Mixed);
  CHECK(lexicon.word(tokens[7]).kind == WordKind::Number);
  CHECK(lexicon.find("study") == tokens[4].word);
  lexicon.clear();
  CHECK_FALSE(lexicon.find("study"));
  CHECK(lexicon.tokenize("study")[0].word == 0);
}

TEST_CASE("Cached stems are the stemmer's") {
  for (const std::string_view word :
       {"happy", "relational", "hoping", "s", "sensibility", "dying"}) {
    for (int round = 0; round < 2; ++round) {
      CHECK(stem_word(word, hash_bytes(word)).stem == porter_stem(word));
    }
  }
}

TEST_CASE("Invalid UTF-8 is reported with its line and offset") {
  CHECK_NOTHROW(require_utf8("naïve α 😀"));
  CHECK_THROWS_WITH(require_utf8("first line\ncaf\xE9 au lait"),
                    says("line 2") && says("offset 14"));
  CHECK_THROWS(require_utf8("\xED\xA0\x80"));
  CHECK_THROWS(require_utf8("cut \xE2\x82"));
}

TEST_CASE("Positions count characters, and convert back") {
  std::string text;
  for (int count = 0; count < 30; ++count) text += count % 9 == 0 ? std::string(70, 'a') : "é€😀x";
  const Positions positions(text);
  int64_t characters = 0;
  for (uint32_t offset = 0; offset < text.size(); offset += character_at(text, offset).size) {
    const Span rest{offset, static_cast<uint32_t>(text.size())};
    REQUIRE(positions.of(rest).start == ++characters);
    REQUIRE(positions.bytes(positions.of(rest)) == rest);
  }
  CHECK_FALSE(positions.bytes({0, 1}));
  CHECK_FALSE(positions.bytes({characters, 2}));
  CHECK_FALSE(positions.bytes({2, INT64_MAX}));
}

TEST_CASE("Abbreviations and initials end no sentence") {
  check_sentences("Lee et al. (2003) saw E. coli in Fig. 2 after i.v. dosing. | It grew.");
  check_sentences("It was 8% vs. 4%, e.g. in St. Louis. | Dr. J. Smith gave lot no. 5.");
  check_sentences("S. Typhimurium and rice-M. oryzae were used (Acme Inc. Boston. USA) as before.");
  check_sentences("The criteria were 1. age under 18, 2. admission at night.");
  check_sentences("Both groups improved. (p = 0.42). | None withdrew.");
  check_sentences("\"... it was good ... we talked.\" | She left.");
}

TEST_CASE("Sentences end after units, labels and citation marks") {
  check_sentences(
      "They took vitamin D. | The dose was 5 mg/L. | Cells were kept at 37°C. | RNA fell.");
  check_sentences("This was shown by Lee et al. | However, it was rare.");
  check_sentences("It is mutated. | p53 binds DNA. | mRNA fell. | β-catenin rose. | 12 mice died.");
  check_sentences("It is common. [1,4-6] | It is costly [2]. | It is rare.12,13 | Is it? | Yes.");
  check_sentences("He said “stop.” | We did (100 mg/kg i.p.). | Kidneys were removed.");
}

TEST_CASE("Lower-cased, tokenised text has sentences too") {
  check_sentences(
      "we saw e. coli , e.g. in fig . 2 , as did lee et al . in 2003 . | the p value was 0 . 05 . "
      "| "
      "it grew .");
}

TEST_CASE("A megabyte without a stop is cut into sentences of bounded size") {
  const std::string unit = GENERATE("word ", "é", "(", ". a", "e.g. ", ".)");
  std::string text;
  while (text.size() < 1'000'000) text += unit;
  std::vector<Span> spans;
  split_sentences(text, whole(text), spans);
  CHECK(spans.back().end == trim(text).size());
  CHECK(std::ranges::all_of(spans, [&](Span span) {
    return span.size() <= kMaxSentenceBytes && !is_continuation(text[span.begin]);
  }));
}

TEST_CASE("Definitions are found in either order") {
  CHECK(definitions("We gave an angiotensin converting enzyme (ACE) inhibitor.") ==
        "ACE=angiotensin converting enzyme");
  CHECK(definitions("The BMI (body mass index) rose.") == "BMI=body mass index");
  CHECK(definitions("It fell (odds ratio [OR] 0.5) in randomized trials (RTs; n = 4).") ==
        "RTs=randomized trials; OR=odds ratio");
  CHECK(definitions("Add 2,4-dinitrophenol (DNP).") == "DNP=2,4-dinitrophenol");
  CHECK(definitions("They had type 2 diabetes mellitus (T2DM).") ==
        "T2DM=type 2 diabetes mellitus");
}

TEST_CASE("Initials are preferred to the shortest match") {
  CHECK(definitions("We ran a polymerase chain reaction (PCR).") ==
        "PCR=polymerase chain reaction");
  CHECK(definitions("It was an acute attack (AA).") == "AA=acute attack");
}

TEST_CASE("Other parentheses define nothing") {
  CHECK(definitions("The final group (Fig. 2) and the table (Table 1) had power (p < 0.05).")
            .empty());
  CHECK(definitions("It was made in Boston (USA) in the first phase (2003).").empty());
}

TEST_CASE("A list of abbreviations may use any common separator") {
  CHECK(definitions("BMI: body mass index; CI, confidence interval; HR = hazard ratio.",
                    read_definition_list) ==
        "BMI=body mass index; CI=confidence interval; HR=hazard ratio");
  CHECK(definitions("RR relative risk\nSD\tstandard deviation\nNot applicable",
                    read_definition_list) == "RR=relative risk; SD=standard deviation");
}

}  // namespace
}  // namespace medsum
