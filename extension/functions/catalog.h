// Every SQL function, option and summary method is declared once, here. Registration, argument
// checks, medsum_help and the tests of the docs all follow from the declarations.
//
//   catalog.table({.name = "split_sentences", .arguments = {"doc"},
//                  .columns = {"sentence_no INTEGER", "text TEXT"}, .help = "…"},
//                 [](const Request& request, sqlite::Rows& rows) { rows.add(1, "…"); });
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "functions/options.h"
#include "functions/request.h"
#include "summary/selection.h"

namespace medsum {

enum class Access : uint8_t {
  Analysis,  // Reads medsum's tables at most. Allowed in views and triggers.
  RunsSql,   // Runs the caller's SQL. Direct calls only; absent from the read-only entry point.
  Writes,    // The same, and all-or-nothing. May read files.
};

struct Signature {
  std::string name;
  std::vector<std::string> arguments;  // Without the trailing optional `options`.
  std::vector<std::string> columns;    // Table functions only: "name TYPE".
  Access access = Access::Analysis;
  std::string help;  // One line.
};

// A NULL argument gives NULL or no rows, without a call.
using Body = std::function<void(const Call&, sqlite::Rows&)>;
// For functions whose first argument is `doc`. One with no prose gives NULL or no rows.
using DocumentBody = std::function<void(const Request&, sqlite::Rows&)>;

// One group of an aggregate. It sees NULL arguments too.
class Aggregate {
 public:
  virtual ~Aggregate() = default;
  virtual void step(const Call& call) = 0;
  // `call` has the last row's options and no arguments. An empty group is NULL, without a call.
  virtual void finish(const Call& call, sqlite::Rows& result) = 0;
};

// A table function whose rows are made in batches, so that memory stays flat.
class RowStream {
 public:
  virtual ~RowStream() = default;
  // Adds the next rows, or none at the end. `call` has no arguments.
  virtual void fill(const Call& call, sqlite::Rows& rows) = 0;
};

struct SummaryMethod {
  std::string name;
  std::function<Summary(const Request&)> summarize;
};

class Catalog {
 public:
  enum class Kind : uint8_t { Scalar, Table, Aggregate };
  struct Function {
    Kind kind;
    Signature signature;
    Body body;
    std::function<std::unique_ptr<RowStream>(const Call&)> open_stream;
    std::function<std::unique_ptr<Aggregate>()> start_group;
  };

  void scalar(Signature signature, Body body);
  void scalar(Signature signature, DocumentBody body);
  void table(Signature signature, Body body);
  void table(Signature signature, DocumentBody body);
  void stream(Signature signature, std::function<std::unique_ptr<RowStream>(const Call&)> open);
  void aggregate(Signature signature, std::function<std::unique_ptr<Aggregate>()> start);
  void option(OptionDeclaration declaration) { options_.push_back(std::move(declaration)); }
  void method(SummaryMethod method) { methods_.push_back(std::move(method)); }

  const std::vector<Function>& functions() const { return functions_; }
  const std::vector<OptionDeclaration>& options() const { return options_; }
  const std::vector<SummaryMethod>& methods() const { return methods_; }

 private:
  std::vector<Function> functions_;
  std::vector<OptionDeclaration> options_;
  std::vector<SummaryMethod> methods_;
};

const Catalog& the_catalog();

// Each is defined in the file of its name.
void declare_text_functions(Catalog& catalog);
void declare_mapping_functions(Catalog& catalog);
void declare_sense_functions(Catalog& catalog);
void declare_graph_functions(Catalog& catalog);
void declare_evidence_functions(Catalog& catalog);
void declare_learned_functions(Catalog& catalog);
void declare_page_functions(Catalog& catalog);
void declare_summary_functions(Catalog& catalog);
void declare_summarize_each(Catalog& catalog);
void declare_store_functions(Catalog& catalog);
void declare_help(Catalog& catalog);

}  // namespace medsum
