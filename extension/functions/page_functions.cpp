#include "functions/catalog.h"
#include "functions/evidence_functions.h"
#include "functions/graph_functions.h"
#include "functions/learned_functions.h"
#include "functions/summary_functions.h"
#include "summary/page.h"
#include "summary/page_concepts.h"

namespace medsum {
namespace {

void write_page(const Request& request, sqlite::Rows& result) {
  PageContent content;
  content.method = request.options().text("method").value_or(the_catalog().methods()[0].name);
  content.summary = summarize(request);
  content.summary_text = summary_text(request, content.summary);
  content.keyphrases = requested_keyphrases(request);
  if (const Vocabulary* vocabulary = request.call.optional_vocabulary()) {
    // The graph method's own graph counts rejected senses too, which would mislead elsewhere.
    const Strategy senses = content.method == "graph" ? Strategy::Weighted : Strategy::Context;
    content.concept_figure = concept_figure(analyse_graph(request, senses), *vocabulary);
  }
  result.add(summary_page(request.document(), content));
}

}  // namespace

void declare_page_functions(Catalog& catalog) {
  catalog.scalar(
      {.name = "summary_html",
       .arguments = {"doc"},
       .help = "One offline web page: the summary, the article with the reasons for each "
               "choice, keyphrases and, with a vocabulary, the concept graph."},
      write_page);
}

}  // namespace medsum
