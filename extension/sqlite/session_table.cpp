#include "sqlite/session_table.h"

#include <exception>
#include <new>
#include <utility>

#include "sqlite/api.h"

namespace medsum::sqlite {
namespace {

constexpr const char* kSessionTable = "medsum_session";

struct Session : sqlite3_vtab {
  std::shared_ptr<Database> database;
};

// Inserts by the work would otherwise change what the caller's last_insert_rowid() returns.
class LastRowidKeeper {
 public:
  explicit LastRowidKeeper(sqlite3* connection)
      : connection_(connection), rowid_(sqlite3_last_insert_rowid(connection)) {}
  ~LastRowidKeeper() { sqlite3_set_last_insert_rowid(connection_, rowid_); }
  LastRowidKeeper(const LastRowidKeeper&) = delete;
  LastRowidKeeper& operator=(const LastRowidKeeper&) = delete;

 private:
  sqlite3* connection_;
  sqlite3_int64 rowid_;
};

}  // namespace

void SessionTable::define(const std::shared_ptr<Database>& database) {
  static const sqlite3_module kModule = {
      .xConnect =
          [](sqlite3* connection, void* owner, int, const char* const*, sqlite3_vtab** table,
             char**) {
            const int result = sqlite3_declare_vtab(connection, "CREATE TABLE x(unused)");
            if (result != SQLITE_OK) return result;
            sqlite3_vtab_config(connection, SQLITE_VTAB_DIRECTONLY);
            const auto& connected = *static_cast<std::shared_ptr<Database>*>(owner);
            *table = new (std::nothrow) Session{{}, connected};
            connected->session_connected_ = *table != nullptr;
            return *table == nullptr ? SQLITE_NOMEM : SQLITE_OK;
          },
      .xBestIndex = [](sqlite3_vtab*, sqlite3_index_info*) { return SQLITE_OK; },
      .xDisconnect =
          [](sqlite3_vtab* base) {
            const std::unique_ptr<Session> table(static_cast<Session*>(base));
            table->database->session_connected_ = false;
            table->database->clear_cache();
            return SQLITE_OK;
          },
      .xOpen =
          [](sqlite3_vtab* table, sqlite3_vtab_cursor**) {
            return guard(table, kSessionTable, [] { throw UsageError("this table is internal"); });
          },
      .xUpdate =
          [](sqlite3_vtab* table, int, sqlite3_value**, sqlite3_int64*) {
            return guard(table, kSessionTable, [table] {
              const std::function<void()> work =
                  std::exchange(static_cast<Session*>(table)->database->pending_work_, nullptr);
              if (!work) throw UsageError("this table is internal");
              work();
            });
          },
  };
  check(database->handle(), sqlite3_create_module_v2(database->handle(), kSessionTable, &kModule,
                                                     new std::shared_ptr<Database>(database),
                                                     destroy<std::shared_ptr<Database>>));
}

void SessionTable::connect(Database& database) {
  // If a host's authorizer forbids this, statements are simply not cached.
  sqlite3_stmt* statement = nullptr;
  sqlite3_prepare_v2(database.handle(), "SELECT 1 FROM medsum_session", -1, &statement, nullptr);
  sqlite3_finalize(statement);
}

void SessionTable::run(Database& database, const std::function<void()>& work) {
  for (const std::string& schema : database.schemas()) {
    if (database.has_table(schema, kSessionTable)) {
      throw UsageError("the name medsum_session is reserved: rename that table or view");
    }
  }
  const LastRowidKeeper keeper(database.handle());
  // Not cached: a statement that names this table would keep it connected.
  Statement statement = database.prepare("INSERT INTO medsum_session SELECT NULL");
  std::exception_ptr failure;
  database.pending_work_ = [&] {
    try {
      work();
    } catch (...) {
      failure = std::current_exception();
      throw;
    }
  };
  try {
    statement.run();
  } catch (...) {
    database.pending_work_ = nullptr;
    if (failure) std::rethrow_exception(failure);
    throw;
  }
}

}  // namespace medsum::sqlite
