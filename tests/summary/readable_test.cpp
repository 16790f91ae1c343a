#include "summary/readable.h"

#include <numeric>

#include "document/readers.h"
#include "support/catch.h"
#include "text/unicode.h"

using namespace medsum;

namespace {

// The given sentences of `text`, or all of them.
std::string readable(const std::string& text, std::vector<uint32_t> sentences = {},
                     uint32_t word_limit = Budget::kUnlimited) {
  const Document document(read_article(text));
  if (sentences.empty()) {
    sentences.resize(document.sentence_count());
    std::iota(sentences.begin(), sentences.end(), 0);
  }
  return join_sentences(ReadableWriter(document).write(sentences, word_limit));
}

struct Change {
  const char* before;
  const char* after;
};

void check_all(std::initializer_list<Change> changes) {
  for (const Change& change : changes) CHECK(readable(change.before) == change.after);
}

}  // namespace

TEST_CASE("numbered citations are dropped") {
  check_all({
      {"Stroke is common [1].", "Stroke is common."},
      {"Stroke is common [1,4-6] and costly [2, 3].", "Stroke is common and costly."},
      {"Stroke is common [1], [2], [5]–[7].", "Stroke is common."},
      {"Stroke is common[12].", "Stroke is common."},
      {"Stroke is common.[12]", "Stroke is common."},
      {"Stroke is common\u00A0[12].", "Stroke is common."},
      {"The trial ended in 2011 [9].", "The trial ended in 2011."},
      {"It raises IL-6 [12].", "It raises IL-6."},
      {"It has a wide range of uses [1,2].", "It has a wide range of uses."},
      {"We used a scale (short form; [4]) at home.", "We used a scale (short form) at home."},
      {"It affects 30% [12,13].", "It affects 30%."},
      {"Stroke is common (reviewed in [3]).", "Stroke is common."},
      {"Stroke is common (1, 2). It is costly (3).", "Stroke is common. It is costly."},
      {"It lowers mortality^12,13 in adults.", "It lowers mortality in adults."},
  });
}

TEST_CASE("author-year citations are dropped") {
  check_all({
      {"Roots sense gravity (Alpha et al., 2011).", "Roots sense gravity."},
      {"Roots sense gravity (Alpha and Beta 2011a; Gamma, 2009, 2012).", "Roots sense gravity."},
      {"Roots sense gravity (e.g., Alpha & Beta, 2011, p. 4).", "Roots sense gravity."},
      {"roots sense gravity (alpha et al., 2011; beta, 2012).", "roots sense gravity."},
      {"Roots sense gravity (A et al., 2011).", "Roots sense gravity."},
      {"Alpha et al. (2011) found no effect.", "Alpha et al. found no effect."},
      {"Roots sense gravity (Alpha et al., 2011, Beta et al., 2012).", "Roots sense gravity."},
      {"Few roots bent (12%; Alpha et al., 2011).", "Few roots bent (12%)."},
  });
}

TEST_CASE("pointers to figures and tables are dropped") {
  check_all({
      {"Pain fell (Fig. 2A, B).", "Pain fell."},
      {"Pain fell (see Tables 1 and 2).", "Pain fell."},
      {"Pain fell (see Table S5 for each scale).", "Pain fell."},
      {"Pain fell (Additional file 1: Table S2).", "Pain fell."},
      {"Pain fell (P < 0.05; Figure 3).", "Pain fell (P < 0.05)."},
      {"Pain fell (Table 2, p = 0.03).", "Pain fell (p = 0.03)."},
      {"Pain fell (Fig. 1, 0.45 points).", "Pain fell (0.45 points)."},
      {"As shown in Table 2, pain did not fall.", "Pain did not fall."},
      {"As shown in Table 2, mRNA levels fell.", "mRNA levels fell."},
      {"Pain fell by half, as shown in Fig. 1.", "Pain fell by half."},
  });
}

TEST_CASE("whatever could be data, or the grammar needs, stays") {
  const std::string text = GENERATE(
      "The odds ratio was 2.1 [1.2-3.4].", "The stay was a median 5 [3-7] days.",
      "The stay was 5 days [3-7].", "The stay was 5 days [3, 7].", "Most were aged 45 [12] years.",
      "The median stay was five days [3–7].", "The mean age was 45 years [12].",
      "Pain was rated on a scale [0-10].", "Pain was rated on a scale [1-5].",
      "Cells took up [3H] thymidine and [14]C glucose.", "The effect was large, F[1, 20] = 9.",
      "The effect was large, t(12) = 9.", "We saw fever (12) and rash (1).",
      "We aimed to (1) count falls and (2) prevent them.", "Enrolment ended early (March 2011).",
      "Enrolment ended early (in 2011).", "Few took part (n = 2011).", "Rates fell (2005-2011).",
      "We used the method described in [12].", "Table 2 shows that pain fell.",
      "Pain fell (Table 2 excludes children).", "The area was 3 m^2 with 10^6 cells.",
      "Pain did not fall (not significant).", "Each room was furnished (3 tables).");
  CHECK(readable(text) == text);
}

TEST_CASE("an abbreviation is spelled out where the summary first uses it") {
  const std::string text =
      "Chronic kidney disease (CKD) is a chronic illness. We ran a randomized controlled trial "
      "(RCT) and took each hazard ratio (HR). CKD raised the risk (HR 1.5). Anemia follows CKD. An "
      "RCT is needed. Two RCTs failed.";
  CHECK(
      readable(text, {2, 3}) ==
      "Chronic kidney disease (CKD) raised the risk (hazard ratio [HR] 1.5). Anemia follows CKD.");
  CHECK(readable(text, {3}) == "Anemia follows chronic kidney disease (CKD).");
  CHECK(readable(text, {0, 3}) ==
        "Chronic kidney disease (CKD) is a chronic illness. Anemia follows CKD.");
  CHECK(readable(text, {4}) == "An RCT (randomized controlled trial) is needed.");
  CHECK(readable(text, {5}) == "Two RCTs (randomized controlled trial) failed.");
  SECTION("unless that would break the limit") {
    CHECK(readable(text, {3}, 5) == "Anemia follows CKD.");
    CHECK(count_words(readable(text, {3}, 6)) == 6);
  }
}

TEST_CASE("hard line breaks are unwrapped") {
  const std::string line_end = GENERATE("\n", "\r\n");
  CHECK(readable("Hypertension is common, and the usual cause of stroke is hyper-" + line_end +
                 "tension that has not been given any effective and safe long-" + line_end +
                 "term treatment.") ==
        "Hypertension is common, and the usual cause of stroke is hypertension that has not been "
        "given any effective and safe long-term treatment.");
}

TEST_CASE("a sentence without a stop does not run into the next") {
  CHECK(join_sentences(std::vector<std::string>{"We saw:", "Fever (mild.)", "Rash."}) ==
        "We saw:\nFever (mild.) Rash.");
}

TEST_CASE("deeply nested brackets are left as they are") {
  const std::string text = "It " + std::string(500, '(') + std::string(500, ')') + " ends.";
  CHECK(readable(text) == text);
}
