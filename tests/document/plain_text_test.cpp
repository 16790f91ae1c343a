#include "document/support.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

// The folded words of each sentence, with its section and its length.
Lines analysed(const std::string& bytes) {
  const Document document(read_article(bytes));
  Lines lines = {fold(document.article().title)};
  for (uint32_t index = 0; index < document.sentence_count(); ++index) {
    lines.push_back(concat(fold(document.section(index)), ' ', document.word_count(index)));
    for (const Token& token : document.tokens(index)) {
      lines.back() += concat(' ', document.lexicon().word(token).text);
    }
  }
  lines.push_back(concat(document.abbreviation_uses().size()));
  return lines;
}

TEST_CASE("Text without markup is unchanged, and only its prose gives sentences") {
  const std::string text = fixture("articles/aspirin-cohort.txt");
  const Article article = read_article(text);
  CHECK(article.text == text);
  CHECK(article.title == "Aspirin after a minor stroke: an invented cohort study");
  CHECK(join(article.sections, ",") == "Introduction,Methods,Results,Discussion,Conclusions");
  CHECK(article.sentences.size() == 18);
  for (const char* plain :
       {"If p<0.05 and q>1, R&D uses <LOD> & 2*3*4.", "a <b and c> d", " x \r\n"}) {
    CHECK(read_article(plain).text == plain);
  }
}

TEST_CASE("Files as people save them give the same result") {
  const std::string name = GENERATE("aspirin-cohort.txt", "hypertension-trial.xml");
  const std::string clean = fixture("articles/" + name);
  const Lines expected = analysed(clean);
  CHECK(analysed("\uFEFF" + replaced(clean, "\n", "\r\n")) == expected);
  CHECK(analysed(concat("\n\n", trim(clean))) == expected);
  CHECK(analysed(replaced(replaced(clean, ". ", ".\u00A0"), " mg", "\u202Fmg")) == expected);
  CHECK(analysed(replaced(replaced(clean, "first", "ﬁrst"), "stroke", "stro\u0301ke")) == expected);
}

TEST_CASE("Headings may be bare, numbered or Markdown") {
  const std::string expected = "Methods > Mice: We fed the mice daily. | Results: They grew.";
  CHECK(outline("Methods\n\nMice\n\nWe fed the mice daily.\n\nResults:\nThey grew.") == expected);
  CHECK(outline("2. Methods\n2.1 Mice\nWe fed the mice daily.\n3 Results\nThey grew.") == expected);
  CHECK(outline("# Title\n## Methods\n### Mice ###\nWe fed the mice daily.\n\nResults\n---\nThey "
                "grew.") == expected);
  CHECK(outline("Methods\n\nI.") == "Methods: I.");
  CHECK(outline("# Only\n## Headings").empty());
}

TEST_CASE("Short notes and lists are not mistaken for headings") {
  CHECK(outline("heart failure") == "heart failure");
  CHECK(outline("Fever\nNo cough\nDose: 5 mg") == "Fever | No cough | Dose: 5 mg");
  CHECK(outline("We excluded:\n- Smokers\n- Children\n\nThe rest were enrolled in the trial.") ==
        "We excluded: | Smokers | Children | The rest were enrolled in the trial.");
  CHECK(outline("We treated all the patients in\nBoston with aspirin.") ==
        "We treated all the patients in Boston with aspirin.");
}

TEST_CASE("A first line that no stop ends is the title") {
  const Article article = read_article("Aspirin and gout\nWe gave aspirin to 40 men. Pain fell.");
  CHECK(article.title == "Aspirin and gout");
  CHECK(outline(article) == "We gave aspirin to 40 men. | Pain fell.");
}

TEST_CASE("An abstract is set aside if a body follows it") {
  const std::string front = "On gout\n\nDepartment of Tests\n\nAbstract\n\n";
  const std::string body = "\n\nKeywords: gout; pain\n\nBackground\n\nGout hurts.";
  const Article plain = read_article(front + "Pain fell." + body);
  CHECK(plain.abstract == "Pain fell.");
  CHECK(plain.keywords == Lines{"gout", "pain"});
  CHECK(outline(plain) == "Background: Gout hurts.");

  const Article structured = read_article(
      front + "Background\n\nIt hurts.\n\nResults\n\nPain fell.\n\nBackground\n\nGout hurts.");
  CHECK(structured.abstract == "Background: It hurts.\n\nResults: Pain fell.");
  CHECK(outline(structured) == "Background: Gout hurts.");

  CHECK(outline(front + "Pain fell.\n\nKeywords: gout") == "Pain fell.");
  CHECK(outline("OBJECTIVE: To test it. MAIN RESULTS: Pain fell. Note: it was mild.") ==
        "OBJECTIVE: To test it. | MAIN RESULTS: Pain fell. | Note: it was mild.");
}

TEST_CASE("Captions, back matter and a closing reference list are left out") {
  CHECK(outline("Pain fell.\n\nFigure 1. Pain by week.\n\nTable 1 shows it.\n\nFunding: None.\n\n"
                "1. On gout. Invented 2003;4:5.\n2. On pain. Invented 2004;5:6.") ==
        "Pain fell. | Table 1 shows it.");
  CHECK(outline("We did this:\n1. Enrolled men in 2003.\n2. Gave aspirin in 2004.") ==
        "We did this: | 1. Enrolled men in 2003. | 2. Gave aspirin in 2004.");
  CHECK(read_article("The BP fell.\n\nAbbreviations\nBP, blood pressure; HR, heart rate")
            .abbreviations.size() == 2);
}

TEST_CASE("Text copied from a PDF is rejoined") {
  const std::string copied =
      "Results\nPatients with severe hyper-\ntension took a safe long-\nterm drug, as in Lee et "
      "al.\n"
      "[4] and in both of the other\n\ntrials. Their blood pres\u00AD\nsure fell.";
  const std::string clean =
      "Results\n\nPatients with severe hypertension took a safe long-term drug, as in Lee et al. "
      "[4] and in both of the other trials. Their blood pressure fell.";
  CHECK(outline(copied) == outline(clean));
  CHECK(analysed(replaced(copied, "long-\n", "long\n")) ==
        analysed(replaced(clean, "long-", "long ")));
}

TEST_CASE("Page numbers and running heads are not prose") {
  std::string text;
  for (int page = 1; page <= 3; ++page) {
    text += concat("Invented Journal of Tests, page ", page, "\n\n");
    for (int line = 0; line < 25; ++line)
      text += "This line is as wide as all\nof the other lines here are.\n";
    text += concat('\n', page, "\n\f");
  }
  CHECK(read_article(text).sentences.size() == 75);
}

TEST_CASE("Simple markup is flattened, well formed or not") {
  CHECK(
      outline("<jats:title>Abstract</jats:title><jats:sec><jats:title>Results</jats:title><jats:p>"
              "We saw 10<jats:sup>6</jats:sup> <jats:italic>E. "
              "coli</jats:italic>.</jats:p></jats:sec>") == "Results: We saw 10^6 E. coli.");
  CHECK(outline("<h2>Results</h2><P class=x>It fell (p<0.05)<p>It&nbsp;rose<br>again</i>") ==
        "Results: It fell (p<0.05) | It rose again");
  CHECK(outline("Results\n\n<i>Mice</i> grew &amp; bred.<table><tr><td>5</td></tr></table>") ==
        "Results: Mice grew & bred.");
  std::string deep;
  for (int depth = 0; depth < 300; ++depth) deep += "<b>";
  CHECK_THROWS_WITH(read_article(deep), says("nest"));
}

TEST_CASE("Markdown gives its prose without its marks") {
  const Article article = read_article(
      "---\ntitle: \"On gout\"\n---\n## Results\n\n**Pain** fell in *most* of the "
      "[men](https://example.org/a_(b))[^1] with `gene_a`. ![A plot](plot.png)\n\n"
      "| a | b |\n|---|---|\n\n```\ncode();\n```\n\n> It was 2*3 times [lower].\n\n[^1]: A note.");
  CHECK(article.title == "On gout");
  CHECK(outline(article) ==
        "Results: Pain fell in most of the men with gene_a. | It was 2*3 times [lower].");
}

TEST_CASE("SQL positions slice the article's text") {
  Sql sql;
  const std::string doc = GENERATE(fixture("articles/metformin-review.xml"),
                                   std::string("\uFEFFÉtude 😀 of heart rate (HR). It\r\nfell."));
  CHECK(sql.value("SELECT min(text = substr(article_text(?1), start, length)), max(sentence_no) = "
                  "count(*) FROM split_sentences(?1)",
                  {doc}) == "1|1");
  CHECK(sql.value("SELECT min(short = substr(article_text(?1), start, length(short))) "
                  "FROM find_abbreviations(?1)",
                  {doc}) == "1");
  CHECK(sql.value("SELECT article_text(' '), article_text(NULL)") == "NULL|NULL");
}

}  // namespace
}  // namespace medsum::test
