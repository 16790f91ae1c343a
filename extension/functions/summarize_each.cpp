// summarize_each(select_sql): the calling thread reads a batch of rows while workers summarize.
#include <utility>

#include "base/strings.h"
#include "base/workers.h"
#include "functions/catalog.h"
#include "functions/connection.h"
#include "functions/document_argument.h"
#include "functions/learned_functions.h"
#include "functions/summary_functions.h"

namespace medsum {
namespace {

// Batches start small, so that the first row and LIMIT are quick, and grow until the pause at
// the end of each costs little.
constexpr size_t kFirstBatchPerThread = 2;
constexpr size_t kLargestBatchPerThread = 256;

// As a subquery, nothing but a SELECT compiles: PRAGMA and ATTACH also count as read-only.
sqlite::Statement prepare_select(sqlite::Database& database, std::string_view sql) {
  while ((sql = trim(sql)).ends_with(';')) sql.remove_suffix(1);
  try {
    sqlite::Statement query = database.prepare(concat("SELECT * FROM (", sql, "\n)"));
    if (query.column_count() == 2) return query;
    throw UsageError(concat("it has ", query.column_count()));
  } catch (const Interrupted&) {
    throw;
  } catch (const Error& error) {
    throw UsageError(concat("expected one SELECT with two columns, key and doc: ", error.what()));
  }
}

struct Item {
  sqlite::Rows key;
  std::optional<DocumentArgument> document;
  std::optional<std::string> summary;
  std::optional<std::string> error;

  template <class Work>
  void attempt(const Work& work) {
    try {
      work();
    } catch (const InputError& failure) {
      error = failure.what();
    }
  }

  void summarize_document() {
    if (!document) return;
    if (const std::optional<Request> request = document->open()) {
      const Summary picks = summarize(*request);
      if (!picks.empty()) summary = summary_text(*request, picks);
    }
    document.reset();
  }
};

class SummaryStream : public RowStream {
 public:
  explicit SummaryStream(const Call& call)
      : query_(prepare_select(call.connection().database(), call.text(0))),
        threads_(call.options().integer("threads").value_or(available_threads())) {}

  void fill(const Call& call, sqlite::Rows& rows) override {
    if (finished_) return;
    Workers workers(threads_);
    for (size_t i = 0; i < batch_per_thread_ * threads_; ++i) {
      finished_ = !query_.step();
      if (finished_) break;
      const auto item = std::make_shared<Item>();
      item->key.add(query_[0]);
      if (!query_[1].is_null()) item->attempt([&] { item->document.emplace(call, query_[1]); });
      workers.submit([item, &rows] {
        item->attempt([&] { item->summarize_document(); });
        return [item, &rows] { rows.add(item->key.cell(0), item->summary, item->error); };
      });
    }
    workers.finish();
    batch_per_thread_ = std::min(batch_per_thread_ * 4, kLargestBatchPerThread);
  }

 private:
  sqlite::Statement query_;
  unsigned threads_;
  size_t batch_per_thread_ = kFirstBatchPerThread;
  bool finished_ = false;
};

}  // namespace

void declare_summarize_each(Catalog& catalog) {
  catalog.option({.name = "threads",
                  .type = OptionType::Integer,
                  .minimum = 1,
                  .maximum = 1024,
                  .help = "How many documents summarize_each works on at once. "
                          "Default: one per core."});
  catalog.stream({.name = "summarize_each",
                  .arguments = {"select_sql"},
                  .columns = {"key", "summary TEXT", "error TEXT"},
                  .access = Access::RunsSql,
                  .help = "Summarizes each (key, doc) row of a query, in order, on all cores. "
                          "A bad document fills error, and the rest go on."},
                 [](const Call& call) { return std::make_unique<SummaryStream>(call); });
}

}  // namespace medsum
