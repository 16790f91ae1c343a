#include "sqlite/database.h"

#include <utility>

#include "base/strings.h"
#include "sqlite/api.h"
#include "sqlite/session_table.h"

namespace medsum::sqlite {
namespace {

void bind_cell(sqlite3_stmt* statement, int index, const Cell& cell,
               sqlite3_destructor_type lifetime) {
  int result = SQLITE_OK;
  switch (cell.type) {
    case Type::Null:
      result = sqlite3_bind_null(statement, index);
      break;
    case Type::Integer:
      result = sqlite3_bind_int64(statement, index, cell.integer);
      break;
    case Type::Real:
      result = sqlite3_bind_double(statement, index, cell.real);
      break;
    case Type::Blob:
      result = sqlite3_bind_blob64(statement, index, cell.data(), cell.bytes.size(), lifetime);
      break;
    case Type::Text:
    case Type::Json:
      result = sqlite3_bind_text64(statement, index, cell.data(), cell.bytes.size(), lifetime,
                                   SQLITE_UTF8);
  }
  if (result != SQLITE_OK) check(sqlite3_db_handle(statement), result);
}

}  // namespace

void Statement::bind(int index, const Cell& cell) {
  bind_cell(handle_.get(), index, cell, SQLITE_TRANSIENT);
}

void Statement::bind_borrowed(int index, const Cell& cell) {
  bind_cell(handle_.get(), index, cell, SQLITE_STATIC);
}

bool Statement::step() {
  const int result = sqlite3_step(handle_.get());
  if (result != SQLITE_ROW && result != SQLITE_DONE) {
    check(sqlite3_db_handle(handle_.get()), result);
  }
  return result == SQLITE_ROW;
}

void Statement::run() {
  while (step()) {
  }
  reset();
}

void Statement::reset() { sqlite3_reset(handle_.get()); }

Value Statement::operator[](int column) const {
  return Value(sqlite3_column_value(handle_.get(), column));
}

int Statement::column_count() const { return sqlite3_column_count(handle_.get()); }

void Statement::Release::operator()(sqlite3_stmt* handle) const {
  if (cache != nullptr) return cache->take_back(handle);
  sqlite3_finalize(handle);
}

// Compiles the first statement of `sql` and removes it. Null if only comments are left.
sqlite3_stmt* Database::compile(std::string_view& sql) {
  sqlite3_stmt* statement = nullptr;
  const char* rest = nullptr;
  check(handle_,
        sqlite3_prepare_v2(handle_, sql.data(), static_cast<int>(sql.size()), &statement, &rest));
  sql.remove_prefix(statement == nullptr ? sql.size() : rest - sql.data());
  return statement;
}

Statement Database::prepare(std::string_view sql) {
  Statement statement(compile(sql), nullptr);
  if (!statement.handle_ || !trim(sql).empty()) throw UsageError("expected one SQL statement");
  return statement;
}

Statement Database::cached(const std::string& sql) {
  constexpr size_t kMaxCachedStatements = 256;
  if (!session_connected_) SessionTable::connect(*this);
  if (idle_statements_.size() > kMaxCachedStatements) clear_cache();
  sqlite3_stmt* idle = std::exchange(idle_statements_[sql], nullptr);
  return {idle != nullptr ? idle : prepare(sql).handle_.release(), this};
}

void Database::take_back(sqlite3_stmt* statement) noexcept {
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
  const char* sql = sqlite3_sql(statement);
  const auto slot = idle_statements_.find(std::string_view(sql == nullptr ? "" : sql));
  if (session_connected_ && slot != idle_statements_.end()) std::swap(slot->second, statement);
  sqlite3_finalize(statement);
}

void Database::clear_cache() noexcept {
  for (const auto& [sql, statement] : idle_statements_) sqlite3_finalize(statement);
  idle_statements_.clear();
}

void Database::execute(std::string_view script) {
  while (!script.empty()) {
    Statement statement(compile(script), nullptr);
    if (statement.handle_) statement.run();
  }
}

std::vector<Attachment> Database::attachments() {
  std::vector<Attachment> attachments;
  Statement list = cached("PRAGMA database_list");
  while (list.step()) {
    Attachment next{std::string(list[1].text()), std::string(list[2].text())};
    // SQLite gives a file's full path. A bare name, as after sqlite3_deserialize, is no file.
    if (next.file.find_first_of("/\\") == std::string::npos) next.file.clear();
    attachments.insert(next.schema == "temp" ? attachments.begin() : attachments.end(), next);
  }
  return attachments;
}

std::vector<std::string> Database::schemas() {
  std::vector<std::string> names;
  for (Attachment& attachment : attachments()) names.push_back(std::move(attachment.schema));
  return names;
}

bool Database::has_table(const std::string& schema, std::string_view name) {
  return integer(concat("SELECT 1 FROM ", qualified(schema, "sqlite_master"),
                        " WHERE name = ?1 COLLATE NOCASE AND type IN ('table', 'view')"),
                 name)
      .has_value();
}

bool Database::is_writable(const std::string& schema) {
  Statement query_only = prepare("PRAGMA query_only");
  return sqlite3_db_readonly(handle_, schema.c_str()) != 1 && query_only.step() &&
         query_only[0].integer() == 0;
}

int64_t Database::last_insert_rowid() const { return sqlite3_last_insert_rowid(handle_); }

int64_t Database::changes() const { return sqlite3_changes(handle_); }

void Database::atomically(const std::function<void()>& work) { SessionTable::run(*this, work); }

std::string quote_name(std::string_view name) {
  return concat('"', join(split(name, '"'), "\"\""), '"');
}

std::string qualified(std::string_view schema, std::string_view table) {
  return concat(quote_name(schema), '.', table);
}

}  // namespace medsum::sqlite
