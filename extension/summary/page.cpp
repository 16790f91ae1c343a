#include "summary/page.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/interrupt.h"
#include "embedded/page_css.h"
#include "embedded/page_js.h"

namespace medsum {
namespace {

// A reason's value, which is at most a list of plain values.
std::string plain_value(const Json& value) {
  if (const auto* text = value.get<std::string>()) return *text;
  if (const auto* number = value.get<double>()) return concat(std::round(*number * 100) / 100);
  if (const auto* flag = value.get<bool>()) return *flag ? "yes" : "no";
  return value.is_null() ? "" : value.dump();
}

// "Key terms: stroke, aspirin", or for the member `reasons` the bare phrases.
std::string reason_text(std::string name, const Json& value) {
  std::vector<std::string> values;
  if (const auto* list = value.get<Json::Array>()) {
    for (const Json& item : *list) values.push_back(plain_value(item));
  } else {
    values.push_back(plain_value(value));
  }
  if (values.empty() || values[0].empty()) return {};
  std::ranges::replace(name, '_', ' ');
  const bool has_commas =
      std::ranges::any_of(values, [](const auto& v) { return contains(v, ","); });
  std::string text = name == "reasons" ? join(values, "; ")
                                       : concat(name, ": ", join(values, has_commas ? "; " : ", "));
  if (is_lower(text[0])) text[0] = static_cast<char>(text[0] - 'a' + 'A');
  return text += '.';
}

std::vector<std::string_view> headings_in(std::string_view path) {
  std::vector<std::string_view> headings;
  while (!path.empty()) {
    headings.push_back(path.substr(0, path.find(kSectionSeparator)));
    path.remove_prefix(std::min(path.size(), headings.back().size() + kSectionSeparator.size()));
  }
  return headings;
}

class PageWriter {
 public:
  PageWriter(const Document& document, const PageContent& content)
      : document_(document), content_(content), ranks_(document.sentence_count()) {
    for (uint32_t index = 0; index < content.summary.size(); ++index) {
      ranks_[content.summary[index].sentence] = index + 1;
    }
  }

  std::string write() {
    const Article& article = document_.article();
    const std::string_view title =
        article.title.empty() ? "Untitled article" : std::string_view(article.title);
    html_.add("<!DOCTYPE html>\n", R"(<html lang="en"><head><meta charset="utf-8">)",
              R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; )",
              R"(style-src 'unsafe-inline'; script-src 'unsafe-inline'">)",
              R"(<meta name="viewport" content="width=device-width, initial-scale=1"><title>)",
              title, "</title><style>\n", Html::trusted(embedded::page_css()),
              "</style></head>\n<body><header><h1>", title, "</h1>");
    write_citation();
    html_.add("</header>\n<main>");
    write_summary();
    write_topics();
    write_article();
    html_.add("</main>\n", R"(<nav id="finder" aria-label="Marked sentences" hidden>)",
              R"(<span id="found" role="status"></span>)",
              R"html(<button id="previous" aria-label="Previous sentence (p)">↑</button>)html",
              R"html(<button id="next" aria-label="Next sentence (n)">↓</button>)html",
              R"html(<button id="clear" aria-label="Clear (Escape)">×</button></nav>)html",
              "\n<script>\n", Html::trusted(embedded::page_js()), "</script></body></html>\n");
    return html_.str();
  }

 private:
  void write_citation() {
    const Article& article = document_.article();
    std::vector<std::string> parts = {article.journal, article.year, article.pmcid};
    if (!article.pmid.empty()) parts.push_back(concat("PMID ", article.pmid));
    if (!article.doi.empty()) parts.push_back(concat("doi:", article.doi));
    std::erase(parts, "");
    if (!parts.empty()) html_.add(R"(<p class="hint">)", join(parts, " · "), "</p>");
  }

  void write_summary() {
    std::vector<uint32_t> sentences;
    for (const Pick& pick : in_document_order(content_.summary)) sentences.push_back(pick.sentence);
    html_.add(R"(<section id="summary"><h2>Summary</h2><p class="text">)", content_.summary_text,
              R"(</p><p class="hint">)", sentences.size(), " of ", document_.sentence_count(),
              " sentences, chosen by medsum’s <b>", content_.method, "</b> method. ",
              R"(<button aria-pressed="false" data-name="Summary" data-jump data-sentences=")",
              sentences, R"(">Show them in the article</button></p></section>)", "\n");
  }

  void write_topics() {
    html_.add(R"(<aside id="topics">)");
    if (!content_.keyphrases.empty()) write_keyphrases();
    html_.add("<section><h2>Concepts</h2>");
    if (content_.concept_figure) {
      html_.add(*content_.concept_figure);
    } else {
      html_.add(R"(<p class="hint">To see the concept graph, load a vocabulary with )",
                "<code>medsum_import</code>.</p>");
    }
    html_.add("</section></aside>\n");
  }

  void write_keyphrases() {
    std::vector<std::vector<uint32_t>> sentences(content_.keyphrases.size());
    for (const KeyphraseUse& use : find_keyphrases(document_, content_.keyphrases)) {
      std::vector<uint32_t>& found = sentences[use.keyphrase];
      if (found.empty() || found.back() != use.sentence) found.push_back(use.sentence);
    }
    html_.add(R"(<section><h2>Keyphrases</h2><p class="phrases">)");
    for (size_t index = 0; index < sentences.size(); ++index) {
      const std::string& phrase = content_.keyphrases[index].phrase;
      html_.add(R"(<button aria-pressed="false" data-name=")", phrase, R"(" data-sentences=")",
                sentences[index], R"(">)", phrase, "</button>");
    }
    html_.add("</p></section>");
  }

  void write_article() {
    html_.add(R"(<article><h2>Article</h2><p class="hint">The summary’s sentences are marked, )",
              "each with its rank and the reasons for it.</p>\n");
    for (uint32_t first = 0, end = 0; first < document_.sentence_count(); first = end) {
      const Sentence& opening = document_.sentence(first);
      for (end = first + 1; end < document_.sentence_count(); ++end) {
        const Sentence& next = document_.sentence(end);
        if (next.paragraph != opening.paragraph || next.section != opening.section) break;
      }
      write_headings(first > 0 ? document_.section(first - 1) : "", document_.section(first));
      write_paragraph({first, end});
    }
    html_.add("</article>");
  }

  void write_headings(std::string_view previous_path, std::string_view path) {
    const std::vector<std::string_view> previous = headings_in(previous_path);
    const std::vector<std::string_view> headings = headings_in(path);
    size_t depth = std::ranges::mismatch(headings, previous).in1 - headings.begin();
    for (; depth < headings.size(); ++depth) {
      const size_t level = std::min<size_t>(depth + 3, 6);
      html_.add("<h", level, ">", headings[depth], "</h", level, ">");
    }
  }

  void write_paragraph(Span sentences) {
    Html reasons;
    html_.add("<p>");
    for (uint32_t index = sentences.begin; index < sentences.end; ++index) {
      if (index % 256 == 255) check_interrupt();
      const uint32_t rank = ranks_[index];
      if (rank == 0) {
        html_.add(R"(<span id="s)", index, R"(">)", document_.flowed_text(index), "</span> ");
        continue;
      }
      html_.add(R"(<mark id="s)", index, R"(" data-rank=")", rank, R"(" aria-describedby="why)",
                index, R"(">)", document_.flowed_text(index), "</mark> ");
      reasons.add(R"(<li id="why)", index, R"(" data-rank=")", rank, R"(">)");
      for (const auto& [name, value] : content_.summary[rank - 1].why) {
        reasons.add(reason_text(name, value), " ");
      }
      reasons.add("</li>");
    }
    html_.add("</p>\n");
    if (!reasons.str().empty()) html_.add(R"(<ul class="reasons">)", reasons, "</ul>\n");
  }

  const Document& document_;
  const PageContent& content_;
  std::vector<uint32_t> ranks_;  // By sentence; 0 if it is not in the summary.
  Html html_;
};

}  // namespace

std::string summary_page(const Document& document, const PageContent& content) {
  return PageWriter(document, content).write();
}

}  // namespace medsum
