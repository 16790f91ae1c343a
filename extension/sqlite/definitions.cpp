#include "sqlite/definitions.h"

#include <utility>

#include "base/strings.h"
#include "sqlite/api.h"
#include "sqlite/bulk_insert.h"
#include "sqlite/session_table.h"

namespace medsum::sqlite {
namespace {

constexpr int kOldestVersion = 3'035'000;
constexpr int kResultSubtype = 0x001000000;  // SQLITE_RESULT_SUBTYPE; older hosts ignore it.

template <class Callable>
struct Defined {
  std::string name;
  Callable callable;

  static const Defined& of(sqlite3_context* context) {
    return *static_cast<const Defined*>(sqlite3_user_data(context));
  }
};
using Scalar = Defined<ScalarFunction>;
using Aggregate = Defined<std::function<std::unique_ptr<Group>()>>;

void return_first_cell(sqlite3_context* context, const Rows& rows) {
  set_result(context, rows.cell_count() == 0 ? Cell() : rows.cell(0));
}

void call_scalar(sqlite3_context* context, int count, sqlite3_value** values) {
  const Scalar& scalar = Scalar::of(context);
  guard(context, scalar.name.c_str(), [&] {
    Rows result;
    scalar.callable(std::vector<Value>(values, values + count), result);
    return_first_cell(context, result);
  });
}

void step_group(sqlite3_context* context, int count, sqlite3_value** values) {
  const Aggregate& aggregate = Aggregate::of(context);
  guard(context, aggregate.name.c_str(), [&] {
    auto** group = static_cast<Group**>(sqlite3_aggregate_context(context, sizeof(void*)));
    if (group == nullptr) throw std::bad_alloc();
    if (*group == nullptr) *group = aggregate.callable().release();
    try {
      (*group)->step(std::vector<Value>(values, values + count));
    } catch (...) {
      delete std::exchange(*group, nullptr);  // SQLite finishes failed groups too.
      throw;
    }
  });
}

void finish_group(sqlite3_context* context) {
  auto** slot = static_cast<Group**>(sqlite3_aggregate_context(context, 0));
  const std::unique_ptr<Group> group(slot == nullptr ? nullptr : *slot);
  guard(context, Aggregate::of(context).name.c_str(), [&] {
    Rows result;
    if (group) group->finish(result);
    return_first_cell(context, result);
  });
}

using Callback = void (*)(sqlite3_context*, int, sqlite3_value**);

// Registers the function with and without its optional argument.
template <class Function>
void define_function(Database& database, const Definition& definition, const Function& function,
                     Callback call, Callback step, void (*finish)(sqlite3_context*)) {
  const int flags = SQLITE_UTF8 | kResultSubtype |
                    (definition.direct_only ? SQLITE_DIRECTONLY : SQLITE_INNOCUOUS);
  const int most = static_cast<int>(definition.arguments.size());
  for (const int count : {most - 1, most}) {
    check(database.handle(), sqlite3_create_function_v2(database.handle(), definition.name.c_str(),
                                                        count, flags, new Function(function), call,
                                                        step, finish, destroy<Function>));
  }
}

}  // namespace

void define_scalar(Database& database, const Definition& definition, ScalarFunction function) {
  define_function(database, definition, Scalar{definition.name, std::move(function)}, call_scalar,
                  nullptr, nullptr);
}

void define_aggregate(Database& database, const Definition& definition,
                      std::function<std::unique_ptr<Group>()> start) {
  define_function(database, definition, Aggregate{definition.name, std::move(start)}, nullptr,
                  step_group, finish_group);
}

int initialize(sqlite3* connection, char** error, [[maybe_unused]] const sqlite3_api_routines* api,
               void (*define)(const std::shared_ptr<Database>&)) noexcept {
  SQLITE_EXTENSION_INIT2(api)
  try {
    if (sqlite3_libversion_number() < kOldestVersion) {
      throw UsageError(concat("SQLite 3.35 or later is needed; this is ", sqlite3_libversion()));
    }
    const auto database = std::make_shared<Database>(connection);
    SessionTable::define(database);
    BulkInsert::define(*database);
    define(database);
    return SQLITE_OK;
  } catch (...) {
    const Failure failure = current_failure("medsum");
    if (error != nullptr) {
      *error = failure.message;
    } else {
      sqlite3_free(failure.message);
    }
    return failure.code;
  }
}

}  // namespace medsum::sqlite
