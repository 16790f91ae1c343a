#include "functions/catalog.h"

#include <utility>

namespace medsum {
namespace {

Body with_document(DocumentBody body) {
  return [body = std::move(body)](const Call& call, sqlite::Rows& rows) {
    if (const std::optional<Request> request = open_document(call, 0)) body(*request, rows);
  };
}

void declare_common_options(Catalog& catalog) {
  catalog.option({.name = "title", .help = "The title of a plain-text document."});
  catalog.option({.name = "on_error",
                  .type = OptionType::Choice,
                  .choices = {"fail", "null"},
                  .help = "With null, an unreadable document gives NULL or no rows. "
                          "Default: fail."});
  catalog.option({.name = "schema",
                  .help = "The database to write to (default: main), or to take the vocabulary or "
                          "an article from (default: the first that has one)."});
}

}  // namespace

void Catalog::scalar(Signature signature, Body body) {
  functions_.push_back({Kind::Scalar, std::move(signature), std::move(body)});
}

void Catalog::scalar(Signature signature, DocumentBody body) {
  scalar(std::move(signature), with_document(std::move(body)));
}

void Catalog::table(Signature signature, Body body) {
  functions_.push_back({Kind::Table, std::move(signature), std::move(body)});
}

void Catalog::table(Signature signature, DocumentBody body) {
  table(std::move(signature), with_document(std::move(body)));
}

void Catalog::stream(Signature signature,
                     std::function<std::unique_ptr<RowStream>(const Call&)> open) {
  functions_.push_back(
      {.kind = Kind::Table, .signature = std::move(signature), .open_stream = std::move(open)});
}

void Catalog::aggregate(Signature signature, std::function<std::unique_ptr<Aggregate>()> start) {
  functions_.push_back({.kind = Kind::Aggregate,
                        .signature = std::move(signature),
                        .start_group = std::move(start)});
}

const Catalog& the_catalog() {
  // Never destroyed: other threads may still be running queries while the process exits.
  static const Catalog* const catalog = [] {
    auto declared = std::make_unique<Catalog>();
    // Summaries come after their methods, whose names option `method` lists.
    for (const auto declare :
         {declare_common_options, declare_learned_functions, declare_graph_functions,
          declare_evidence_functions, declare_summary_functions, declare_sense_functions,
          declare_mapping_functions, declare_text_functions, declare_page_functions,
          declare_store_functions, declare_help}) {
      declare(*declared);
    }
    return declared.release();
  }();
  return *catalog;
}

}  // namespace medsum
