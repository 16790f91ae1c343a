// JATS, PubMed XML, MEDLINE and RIS, and what is none of them.
#include "document/support.h"
#include "io/files.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

std::string jats(std::string_view body, std::string_view metadata = "",
                 std::string_view rest = "") {
  return concat("<article><front><article-meta>", metadata, "</article-meta></front><body>", body,
                "</body>", rest, "</article>");
}

// "{1}" stands for a link to reference 1.
std::string flattened(const std::string& paragraph) {
  const std::string linked =
      replaced(replaced(paragraph, "{", "<xref ref-type='bibr'>"), "}", "</xref>");
  return read_article(jats(concat("<p>", linked, "</p>"))).text;
}

struct Collection {
  explicit Collection(const std::string& bytes) {
    for_each_file_in(bytes, "records", [&](File& file) {
      read_articles(
          file, [&](Article article) { articles.push_back(std::move(article)); },
          [&](const InputError& fault) { faults.emplace_back(fault.what()); });
    });
  }
  std::vector<Article> articles;
  Lines faults;
};

TEST_CASE("A JATS article gives its metadata, body and abbreviations") {
  const Document document(read_article(fixture("articles/hypertension-trial.xml")));
  const Article& article = document.article();
  CHECK(join(Lines{article.pmcid, article.pmid, article.doi, article.year, article.article_type},
             " ") == "PMC0000001 99000001 10.5555/invented.0001 2021 research-article");
  CHECK(article.journal == "Invented Journal of Cardiology");
  CHECK(article.abstract.starts_with("Background: It is uncertain"));
  CHECK(article.keywords.size() == 5);
  CHECK(document.sentence_count() == 45);
  CHECK(document.section(7) == "Methods > Participants");
  CHECK(document.role(7) == SectionRole::Methods);
  CHECK(document.role(44) == SectionRole::Conclusions);
  for (const char* absent : {"Baseline char", "Cumulative", "competing", "We thank", "burden of"}) {
    CHECK_FALSE(contains(article.text, absent));
  }
  CHECK(article.abbreviations.back().long_form == "electrocardiogram");
  CHECK(article.abbreviations.back().span.empty());
}

TEST_CASE("Flattening changes no number") {
  CHECK(flattened("5 × 10<sup>6</sup>cells, 10<sup>&minus;</sup><sup>3</sup> M") ==
        "5 × 10^6 cells, 10^−3 M");
  CHECK(flattened("30 kg/m<sup>2 </sup>and 2<sup>n+1</sup>, 37<sup>o</sup>C") ==
        "30 kg/m^2 and 2^(n+1), 37°C");
  CHECK(flattened("log<sub>10</sub>5, CO<sub>2</sub>, 101<sub>2</sub>") == "log10 5, CO2, 101_2");
  CHECK(flattened("Ca<sup>2+</sup>, CD4<sup>+</sup>, 2<sup>nd</sup> <sup>18</sup>F") ==
        "Ca2+, CD4+, 2nd 18F");
  CHECK(flattened("3 × 10<sup>{5}</sup> in 20<xref ref-type='fn'>1</xref> mice") ==
        "3 × 10^5 in 20 mice");
  CHECK(flattened("p &amp;lt; 0.05 at R&amp;D") == "p < 0.05 at R&D");
}

TEST_CASE("Numeric citations become one kind of mark") {
  CHECK(flattened("In 2011<sup>{9}</sup> and 2012{10}.") == "In 2011 [9] and 2012 [10].");
  CHECK(flattened("As shown [{1}, {4}&ndash;{6}].") == "As shown [1,4-6].");
  CHECK(flattened("As shown {[1]}, {[4]}–{[6]}.") == "As shown [1,4-6].");
  CHECK(flattened("As shown ({2}, {3}) (see {7}) [and {8}].") ==
        "As shown [2,3] (see [7]) [and 8].");
  CHECK(flattened("Shown.{<sup>1</sup>}<sup>,</sup>{<sup>2</sup>}Next") == "Shown. [1,2] Next");
  CHECK(flattened("It is common.<sup>12,13</sup> In adults<sup>4</sup>") ==
        "It is common. [12,13] In adults [4]");
  CHECK(flattened("As shown (Lee {2003}) [{11••}].") == "As shown (Lee 2003) [11].");
}

TEST_CASE("Formulas are written on one line") {
  CHECK(flattened("So <inline-formula><math><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow>"
                  "<msup><mn>10</mn><mn>2</mn></msup></mfrac></math></inline-formula>.") ==
        "So (a+1)/(10^2).");
  CHECK(
      read_article(jats(R"(<p>So <inline-formula><tex-math>\usepackage{x}\begin{document}$$\alpha )"
                        R"(= \frac{1}{2}$$\end{document}</tex-math></inline-formula>.</p>)"))
          .text == "So α = (1)/(2).");
  CHECK(flattened("So <inline-formula><inline-graphic/></inline-formula>.") == "So [formula].");
}

TEST_CASE("Sections nest, and lists, quotations and boxes are prose") {
  CHECK(outline(
            jats("<p>Lead.</p><sec><title>2. Methods</title><sec><title>Mice</title><p>We "
                 "used:<list><list-item><label>a</label><p>• males</p></list-item></list>as "
                 "before.</p></sec><disp-quote><p>Quoted.</p></disp-quote><p><bold>Diet</bold></p>"
                 "<boxed-text><p>Boxed.</p></boxed-text></sec>")) ==
        "Lead. | Methods > Mice: We used: | males | as before. | Methods: Quoted. | "
        "Methods > Diet: Boxed.");
}

TEST_CASE("Back matter and peer reviews are left out, but ethics in the methods is not") {
  CHECK(outline(
            jats("<sec><title>Methods</title><sec><title>Ethics approval</title><p>Kept.</p></sec>"
                 "</sec><sec><title>Funding</title><p>Out.</p></sec><sec><title>Authors’ "
                 "contributions</title><sec><title>Design</title><p>Out.</p></sec></sec>",
                 "", "<sub-article><body><p>Out.</p></body></sub-article>")) ==
        "Methods > Ethics approval: Kept.");
}

TEST_CASE("The abstract is the text only of a record with no body") {
  const std::string metadata =
      "<article-id pub-id-type='pmc'>0</article-id><abstract abstract-type='teaser'><p>Teaser.</p>"
      "</abstract><abstract><sec><title>Results</title><p>It fell.</p></sec></abstract>";
  CHECK(outline(jats("<p>Body.</p>", metadata)) == "Body.");
  const Article article = read_article(jats("", metadata));
  CHECK_FALSE(article.has_body);
  CHECK(article.pmcid.empty());
  CHECK(outline(article) == "Results: It fell.");
  CHECK(read_article(jats("")).sentences.empty());
}

TEST_CASE("Short forms are matched in their case, singular or plural") {
  const Document document(
      read_article("Randomized controlled trials (RCTs) of interleukin 6 (IL-6) ran. One RCT, no "
                   "rct, used IL–6."));
  Lines uses;
  for (const auto& use : document.abbreviation_uses()) {
    const Span bytes{document.tokens()[use.tokens.begin].span.begin,
                     document.tokens()[use.tokens.end - 1].span.end};
    uses.push_back(concat(bytes.in(document.text()), '=', use.abbreviation));
  }
  CHECK(join(uses, " ") == "RCTs=0 IL-6=1 RCT=0 IL–6=1");
}

TEST_CASE("In a set of articles a bad one is reported and the others go on") {
  const std::string set = concat("<pmc-articleset>", jats("<p>One.</p>"), '\n',
                                 jats("<p>&bad;</p>"), jats("<p>Three.</p>"), "</pmc-articleset>");
  const Collection read(set);
  REQUIRE(read.articles.size() == 2);
  CHECK(read.articles[1].text == "Three.");
  CHECK(read.faults == Lines{"line 2: the XML uses the unknown entity &bad;"});
  CHECK_THROWS_WITH(read_articles(set, [](const Article&) {}), says("&bad;"));
  CHECK_THROWS_WITH(read_article(replaced(set, "&bad;", "")), says("several articles"));
}

TEST_CASE("PubMed XML, MEDLINE and RIS give the same record") {
  const std::string record = GENERATE(
      "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>12</PMID><Article><Journal>"
      "<JournalIssue><PubDate><MedlineDate>2015 Aug-Sep</MedlineDate></PubDate></JournalIssue>"
      "<Title>Invented</Title></Journal><ArticleTitle>On <i>gout</i></ArticleTitle><Abstract>"
      "<AbstractText Label='METHODS'>We gave 10<sup>6</sup> units.</AbstractText><AbstractText "
      "Label='RESULTS'>Pain fell.</AbstractText></Abstract></Article><KeywordList><Keyword>gout"
      "</Keyword></KeywordList></MedlineCitation><PubmedData><ArticleIdList><ArticleId "
      "IdType='doi'>"
      "10.5555/AB</ArticleId><ArticleId IdType='pmc'>PMC34</ArticleId></ArticleIdList></PubmedData>"
      "</PubmedArticle><DeleteCitation><PMID>9</PMID></DeleteCitation></PubmedArticleSet>",
      "\nPMID- 12\nDP  - 2015 Aug\nTI  - On gout\nLID - 10.5555/AB [doi]\nAB  - METHODS: We gave\n"
      "      10^6 units. RESULTS: Pain fell.\nJT  - Invented\nOT  - gout\nPMC - PMC34",
      "TY  - JOUR\nTI  - On gout\nT2  - Invented\nPY  - 2015/08\nAB  - METHODS: We gave "
      "10<sup>6</sup>\n"
      "units. RESULTS: Pain fell.\nKW  - gout\nDO  - https://doi.org/10.5555/AB\nC2  - PMC34\n"
      "UR  - https://pubmed.ncbi.nlm.nih.gov/12/\nER  - \n");
  for (const std::string& saved :
       {record, "\uFEFF" + replaced(record, "\n", "\r\n"), replaced(record, "\n", "\r"),
        replaced(record, " - ", "\u00A0– ")}) {
    const Article article = read_article(saved);
    CHECK(join(Lines{article.pmid, article.pmcid, article.doi, article.title, article.journal,
                     article.year, join(article.keywords, ",")},
               "|") == "12|PMC34|10.5555/ab|On gout|Invented|2015|gout");
    CHECK(outline(article) == "METHODS: We gave 10^6 units. | RESULTS: Pain fell.");
  }
}

TEST_CASE("A large MEDLINE file is streamed past a record in a legacy encoding") {
  std::string records = "PMID- 1\nAB  - Caf\xE9.\n\n";
  for (int id = 2; id <= 12'000; ++id)
    records += concat("PMID- ", id, "\nAB  - Record ", id, ".\n\n");
  const Collection read(records);
  REQUIRE(read.faults.size() == 1);
  CHECK_THAT(read.faults[0], says("line 2") && says("offset 17"));
  CHECK(read.articles.size() == 11'999);
  CHECK(std::ranges::all_of(read.articles, [](const Article& article) {
    return article.text == concat("Record ", article.pmid, '.');
  }));
}

TEST_CASE("Other files get a message that names the cause") {
  CHECK_THROWS_WITH(read_article("%PDF-1.7\n\xE2\xE3"), says("PDF"));
  CHECK_THROWS_WITH(read_article("<!doctype html><title>A</title><p>B."), says("web page"));
  CHECK_THROWS_WITH(read_article("<?xml version='1.0'?><html><p>B.</p></html>"), says("web page"));
  CHECK_THROWS_WITH(read_article("<TEI><text><p>B.</p></text></TEI>"), says("<TEI>"));
  CHECK_THROWS_WITH(read_article("<article><para>B.</para></article>"), says("not JATS"));
  CHECK_THROWS_WITH(read_article("It is na\xEFve."), says("legacy encoding"));
  CHECK_THROWS_WITH(read_article(std::string("\xFF\xFEI\0t\0", 6)), says("UTF-16"));
  CHECK_THROWS_WITH(read_article("\x1F\x8B\x08"), says("gzip"));
  CHECK_THROWS_WITH(read_article("<article><body><p>Cut"), says("cut off"));
  CHECK_THROWS_WITH(read_article(std::string(kMaxDocumentBytes + 1, 'a')), says("64 MB"));
}

TEST_CASE("A path, a URL or an identifier is not a document") {
  for (const char* path :
       {"PMC1.xml", "data/a.nxml", "/tmp/my paper.txt", "C:\\papers\\a", "articles/"}) {
    CHECK_THROWS_WITH(read_article(path), says("readfile("));
  }
  for (const char* id : {"PMC3846239", " 25903304\n", "PMID: 25903304", "doi:10.1002/cncr.29409"}) {
    CHECK_THROWS_WITH(read_article(id), says("article('"));
  }
  CHECK_THROWS_WITH(read_article("https://example.org/a"), says("URL"));
  for (const char* text : {"cold", "mg/dL", "PMC42 cells", "Data are in the file results.txt"}) {
    CHECK(outline(text) == text);
  }
}

TEST_CASE("In a collection, only files that promise an article are candidates") {
  CHECK(is_article_candidate("a/b.nxml", "<article>"));
  CHECK(is_article_candidate("a/b.XML.gz", "<!-- a long comment"));
  CHECK(is_article_candidate("a/notes.md", "# Title"));
  CHECK(is_article_candidate("export", "PMID- 1\n"));
  CHECK_FALSE(is_article_candidate("a/b.pdf", "%PDF-1.7"));
  CHECK_FALSE(is_article_candidate("a/table.csv", "a,b"));
  CHECK_FALSE(is_article_candidate("a/model.xml", "<?xml version='1.0'?><sbml>"));
  CHECK_FALSE(is_article_candidate("a/README.md", "# About"));
  CHECK_FALSE(is_article_candidate("a/._b.xml", "x"));
}

}  // namespace
}  // namespace medsum::test
