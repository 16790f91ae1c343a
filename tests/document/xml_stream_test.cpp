// A set of records that is parsed in pieces reads as the whole does.
#include "document/support.h"
#include "support/catch.h"
#include "support/xml_reading.h"

namespace medsum::test {
namespace {

std::string citation(int pmid, std::string_view text = "Mice lived.") {
  return concat("<PubmedArticle><MedlineCitation>\n<PMID>", pmid,
                "</PMID><Article><Abstract><AbstractText>", text,
                "</AbstractText></Abstract></Article></MedlineCitation></PubmedArticle>\n");
}

std::string citations_around(std::string_view middle) {
  std::string xml =
      "<?xml version='1.0'?>\n<!DOCTYPE PubmedArticleSet SYSTEM "
      "'pubmed.dtd'>\n<PubmedArticleSet>\n";
  for (int pmid = 1; pmid <= 20; ++pmid) xml += concat(citation(pmid), pmid == 10 ? middle : "");
  return xml + "</PubmedArticleSet>\n";
}

TEST_CASE("pieces give the records, faults, lines and offsets of the whole") {
  const auto [middle, records, error] = GENERATE(table<std::string, size_t, std::string>({
      {"", 20, ""},
      {"<!--" + citation(90) + citation(91) + citation(92) + "-->", 20, ""},
      {"<?note " + citation(90) + citation(91) + citation(92) + "?>", 20, ""},
      {citation(90, "<![CDATA[" + citation(91) + citation(92) + "]]>"), 21, ""},
      {citation(90, "An &unknown; entity."), 21, ""},
      {citation(90, "A stray < sign."), 10, "line 25: malformed XML at offset"},
      {"</PubmedArticleSet><PubmedArticleSet>", 10, "line 24: malformed XML"},
  }));
  const std::string xml = replaced(citations_around(middle), "\n", GENERATE("\n", "\r\n", "\r"));
  const XmlReading whole(xml, 0);
  REQUIRE(whole.records.size() == records);
  REQUIRE(whole.error.starts_with(error));
  for (const size_t piece_bytes : {130, 171, 400, 1000}) {
    const XmlReading pieces(xml, piece_bytes);
    CHECK(pieces.records == whole.records);
    CHECK(pieces.error == whole.error);
  }
}

TEST_CASE("the records before a fault in the file's compression are kept") {
  const std::string xml = citations_around("");
  bool is_first = true;
  const NextPart next = [&] {
    if (!std::exchange(is_first, false)) throw InputError("the gzip data is damaged");
    return std::string_view(xml).substr(0, xml.find("<PMID>8"));
  };
  size_t articles = 0;
  const ArticleReceiver count = [&](const Article&) { ++articles; };
  CHECK_THROWS_WITH(read_xml_stream(next, count, {}, 200), "the gzip data is damaged");
  CHECK(articles == 7);
}

}  // namespace
}  // namespace medsum::test
