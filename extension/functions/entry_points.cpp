// Registers the catalog with a connection, and does for every call what all functions need:
// options, NULL arguments, interrupts, `on_error`, and the rules for writing.
#include <chrono>
#include <utility>

#include "base/interrupt.h"
#include "base/strings.h"
#include "functions/catalog.h"
#include "functions/connection.h"
#include "sqlite/definitions.h"
#include "store/transaction.h"

namespace medsum {
namespace {

using sqlite::Arguments;
using sqlite::Rows;

// Marks a running call, and lets it notice sqlite3_interrupt() and the host's progress handler.
class CallScope {
 public:
  CallScope(Connection& connection, const Signature& signature)
      : connection_(connection), interrupts_([this] { return poll(); }) {
    // A view can stand in for one of our tables, and summarize_each runs any query.
    constexpr int kMaxDepth = 4;
    if (connection.call_depth >= (signature.access == Access::Analysis ? kMaxDepth : 1)) {
      throw UsageError("cannot be called from a query that medsum itself is running");
    }
    ++connection.call_depth;
  }
  ~CallScope() { --connection_.call_depth; }
  CallScope(const CallScope&) = delete;
  CallScope& operator=(const CallScope&) = delete;

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::microseconds kPollPeriod{250};

  // Any statement throws Interrupted once the connection is interrupted.
  bool poll() {
    const Clock::time_point now = Clock::now();
    if (next_poll_ == Clock::time_point()) next_poll_ = now + kPollPeriod;
    if (now < next_poll_) return false;
    next_poll_ = now + kPollPeriod;
    connection_.database().cached("SELECT 1").run();
    return false;
  }

  Connection& connection_;
  Clock::time_point next_poll_;
  InterruptScope interrupts_;
};

// One catalog entry on one connection.
class Binding {
 public:
  Binding(std::shared_ptr<Connection> connection, const Catalog::Function& function)
      : connection_(std::move(connection)), function_(function) {}

  const Catalog::Function& function() const { return function_; }

  std::shared_ptr<const Options> options(Arguments arguments) const {
    static const Options* const defaults = new Options();
    if (arguments.size() > required_count() && !arguments.back().is_null()) {
      return connection_->options(arguments.back());
    }
    return {std::shared_ptr<void>(), defaults};
  }

  bool has_null(Arguments arguments) const {
    return std::ranges::any_of(arguments.first(required_count()), &sqlite::Value::is_null);
  }

  // Returns false if an unreadable document was passed over.
  template <class Work>
  bool run(Arguments arguments, const Options& options, const Work& work) const {
    const CallScope scope(*connection_, function_.signature);
    const Call call(*connection_, arguments, options);
    try {
      if (function_.signature.access == Access::Writes) {
        write_atomically(connection_->database(), function_.signature.name,
                         options.text("schema").value_or("main"), [&] { work(call); });
      } else {
        work(call);
      }
      return true;
    } catch (const InputError&) {
      if (options.text("on_error") != "null") throw;
      return false;
    }
  }

  sqlite::MoreRows operator()(Arguments arguments, Rows& rows) const {
    const std::shared_ptr<const Options> given = options(arguments);
    if (has_null(arguments)) return nullptr;
    if (function_.body) {
      const auto work = [&](const Call& call) { function_.body(call, rows); };
      if (!run(arguments, *given, work)) rows.clear();
      return nullptr;
    }
    std::shared_ptr<RowStream> stream;
    const auto open = [&](const Call& call) { stream = function_.open_stream(call); };
    if (!run(arguments, *given, open)) return nullptr;
    return [binding = *this, given, stream](Rows& batch) {
      binding.run({}, *given, [&](const Call& call) { stream->fill(call, batch); });
    };
  }

 private:
  size_t required_count() const { return function_.signature.arguments.size(); }

  std::shared_ptr<Connection> connection_;
  const Catalog::Function& function_;
};

class BoundGroup : public sqlite::Group {
 public:
  explicit BoundGroup(const Binding& binding)
      : binding_(binding), aggregate_(binding.function().start_group()) {}

  void step(Arguments arguments) override {
    options_ = binding_.options(arguments);
    binding_.run(arguments, *options_, [&](const Call& call) { aggregate_->step(call); });
  }
  void finish(Rows& result) override {
    binding_.run({}, *options_, [&](const Call& call) { aggregate_->finish(call, result); });
  }

 private:
  Binding binding_;
  std::unique_ptr<Aggregate> aggregate_;
  std::shared_ptr<const Options> options_;
};

template <bool kReadOnly>
void define_functions(const std::shared_ptr<sqlite::Database>& database) {
  const auto connection = std::make_shared<Connection>(database);
  for (const Catalog::Function& function : the_catalog().functions()) {
    const Signature& signature = function.signature;
    sqlite::Definition definition{.name = signature.name,
                                  .arguments = signature.arguments,
                                  .direct_only = signature.access != Access::Analysis};
    if (kReadOnly && definition.direct_only) continue;
    definition.arguments.emplace_back("options");
    const Binding binding(connection, function);
    switch (function.kind) {
      case Catalog::Kind::Scalar:
        sqlite::define_scalar(*database, definition, binding);
        break;
      case Catalog::Kind::Table:
        sqlite::define_table(*database, definition, signature.columns, binding);
        break;
      case Catalog::Kind::Aggregate:
        sqlite::define_aggregate(*database, definition,
                                 [binding] { return std::make_unique<BoundGroup>(binding); });
    }
  }
}

}  // namespace
}  // namespace medsum

#ifdef _WIN32
#define MEDSUM_ENTRY_POINT extern "C" __declspec(dllexport)
#else
#define MEDSUM_ENTRY_POINT extern "C" __attribute__((visibility("default")))
#endif

MEDSUM_ENTRY_POINT int sqlite3_medsum_init(sqlite3* connection, char** error,
                                           const sqlite3_api_routines* api) {
  return medsum::sqlite::initialize(connection, error, api, medsum::define_functions<false>);
}

// Leaves out all that writes, reads files or runs SQL.
MEDSUM_ENTRY_POINT int sqlite3_medsum_readonly_init(sqlite3* connection, char** error,
                                                    const sqlite3_api_routines* api) {
  return medsum::sqlite::initialize(connection, error, api, medsum::define_functions<true>);
}
