// Running SQL on the host's connection. Failures throw DatabaseError or Interrupted.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "sqlite/value.h"

struct sqlite3;
struct sqlite3_stmt;

namespace medsum::sqlite {

// Keeps SQLite's result code, so that the caller still sees SQLITE_BUSY or SQLITE_FULL.
class DatabaseError : public Error {
 public:
  DatabaseError(int code, const std::string& message) : Error(message), code_(code) {}
  int code() const { return code_; }

 private:
  int code_;
};

struct Attachment {
  std::string schema;
  std::string file;  // Empty for a database in memory.
};

class Database;

class Statement {
 public:
  // Starts over with these parameters, which are copied.
  template <class... Parameters>
  Statement& with(const Parameters&... parameters) {
    reset();
    [[maybe_unused]] int index = 0;
    (bind(++index, Cell(parameters)), ...);
    return *this;
  }
  void bind(int index, const Cell& cell);           // From 1.
  void bind_borrowed(int index, const Cell& cell);  // The text must outlive the next step().

  bool step();  // Whether there is a row.
  void run();   // Steps to the end and resets.
  void reset();
  Value operator[](int column) const;  // From 0.
  int column_count() const;

 private:
  friend class BulkInsert;
  friend class Database;
  struct Release {
    Database* cache;  // Takes the statement back; null finalizes it.
    void operator()(sqlite3_stmt* handle) const;
  };
  Statement(sqlite3_stmt* handle, Database* cache) : handle_(handle, Release{cache}) {}
  std::unique_ptr<sqlite3_stmt, Release> handle_;
};

// A borrowed connection. Use it on the calling thread only: see on_calling_thread().
class Database {
 public:
  explicit Database(sqlite3* handle) : handle_(handle) {}
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  Statement prepare(std::string_view sql);  // Exactly one statement.
  // The same, compiled once per connection. For short statements that every call runs.
  Statement cached(const std::string& sql);
  void execute(std::string_view script);

  // The first column of the first row, unless there is no row or that is NULL.
  template <class... Parameters>
  std::optional<std::string> text(const std::string& sql, const Parameters&... parameters) {
    Statement query = cached(sql);
    if (!query.with(parameters...).step() || query[0].is_null()) return std::nullopt;
    return std::string(query[0].text());
  }
  template <class... Parameters>
  std::optional<int64_t> integer(const std::string& sql, const Parameters&... parameters) {
    Statement query = cached(sql);
    if (!query.with(parameters...).step() || query[0].is_null()) return std::nullopt;
    return query[0].integer();
  }

  // In the order in which SQLite resolves a bare name: temp, main, then those attached.
  std::vector<Attachment> attachments();
  std::vector<std::string> schemas();                                // Their names.
  bool has_table(const std::string& schema, std::string_view name);  // A view counts.
  bool is_writable(const std::string& schema);  // False under PRAGMA query_only too.
  int64_t last_insert_rowid() const;
  int64_t changes() const;

  sqlite3* handle() const { return handle_; }

  // Runs `work` so that an exception undoes all its writes, however the function was called and
  // whether or not a transaction is open.
  void atomically(const std::function<void()>& work);

 private:
  friend class Statement;
  friend struct SessionTable;
  sqlite3_stmt* compile(std::string_view& sql);
  void take_back(sqlite3_stmt* statement) noexcept;
  void clear_cache() noexcept;

  sqlite3* handle_;
  // Statements are kept only while the session table is connected, because SQLite disconnects it
  // just before it refuses to close a connection that has statements left.
  bool session_connected_ = false;
  std::map<std::string, sqlite3_stmt*, std::less<>> idle_statements_;  // Null while lent out.
  std::function<void()> pending_work_;
};

std::string quote_name(std::string_view name);
// "schema".table. Qualify every table: an empty one in main would hide an attached one.
std::string qualified(std::string_view schema, std::string_view table);

}  // namespace medsum::sqlite
