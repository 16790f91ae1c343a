#include "sqlite/definitions.h"

#include <mutex>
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

// All calls into SQLite go through one global table, but a process can hold two copies of SQLite,
// as Python does with sqlite3 and APSW. The table may change only while no connection uses it.
// Returns what a connection holds to say so, or null if another copy's connections are open.
std::shared_ptr<void> adopt(const sqlite3_api_routines* api) {
  struct Host {
    std::mutex mutex;
    const sqlite3_api_routines* api = nullptr;
    std::weak_ptr<void> users;
  };
  static Host& host = *new Host;  // Never destroyed: threads outlive main().
  const std::lock_guard lock(host.mutex);
#ifdef SQLITE_CORE
  api = nullptr;  // Linked to one copy, whether or not the caller passes its table.
#endif
  if (std::shared_ptr<void> users = host.users.lock()) return api == host.api ? users : nullptr;
  if (api != host.api) {
    host.api = api;
    SQLITE_EXTENSION_INIT2(api)
  }
  std::shared_ptr<void> users = std::make_shared<char>();
  host.users = users;
  return users;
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

int initialize(sqlite3* connection, char** error, const sqlite3_api_routines* api,
               void (*define)(const std::shared_ptr<Database>&)) noexcept {
  try {
    const std::shared_ptr<void> use = adopt(api);
    if (!use) {
      if (error == nullptr || api == nullptr) return SQLITE_ERROR;
      *error = api->mprintf(
          "medsum is in use by another copy of SQLite in this process, such as Python's sqlite3 "
          "beside APSW: close its connections first, or load a copy of the library's file");
      return SQLITE_ERROR;
    }
    if (sqlite3_libversion_number() < kOldestVersion) {
      throw UsageError(concat("SQLite 3.35 or later is needed; this is ", sqlite3_libversion()));
    }
    const std::shared_ptr<Database> database(new Database(connection),
                                             [use](Database* closed) { delete closed; });
    SessionTable::define(database);
    BulkInsert::define(*database);
    define(database);
    return SQLITE_OK;
  } catch (const std::bad_alloc&) {
    return SQLITE_NOMEM;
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
