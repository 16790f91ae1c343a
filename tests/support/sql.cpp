#include "support/sql.h"

#include <sqlite3.h>

#include <filesystem>
#include <fstream>
#include <memory>
#include <random>
#include <sstream>

namespace medsum::test {
namespace {

std::string current_row(sqlite3_stmt* statement) {
  std::string row;
  for (int column = 0; column < sqlite3_column_count(statement); ++column) {
    if (column > 0) row += '|';
    const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
    if (text == nullptr && sqlite3_errcode(sqlite3_db_handle(statement)) == SQLITE_NOMEM) {
      throw std::bad_alloc();
    }
    row += text == nullptr ? "NULL" : std::string(text, sqlite3_column_bytes(statement, column));
  }
  return row;
}

// As the sqlite3 shell has it.
void readfile(sqlite3_context* context, int /*count*/, sqlite3_value** arguments) {
  const auto* path = reinterpret_cast<const char*>(sqlite3_value_text(arguments[0]));
  if (path == nullptr || !std::filesystem::is_regular_file(path)) return;
  const std::string content = read_file(path);
  sqlite3_result_blob64(context, content.data(), content.size(), SQLITE_TRANSIENT);
}

}  // namespace

Sql::Sql(const std::string& location, const char* entry_point) {
  sqlite3_open_v2(location.c_str(), &handle_,
                  SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI, nullptr);
  sqlite3_create_function(handle_, "readfile", 1, SQLITE_UTF8, nullptr, readfile, nullptr, nullptr);
  if (entry_point == nullptr) return;
  sqlite3_db_config(handle_, SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION, 1, nullptr);
  char* message = nullptr;
  const int result = sqlite3_load_extension(handle_, MEDSUM_LIBRARY, entry_point, &message);
  const std::unique_ptr<char, void (*)(void*)> owner(message, sqlite3_free);
  if (result != SQLITE_OK) {
    sqlite3_close(handle_);
    throw SqlError(result, message == nullptr ? "out of memory" : message);
  }
}

// A statement that the extension failed to finalize would keep users' connections open.
Sql::~Sql() {
  if (sqlite3_close(handle_) != SQLITE_OK) std::terminate();
}

Lines Sql::rows(const std::string& sql, const Lines& parameters) {
  Lines lines;
  for (const char* rest = sql.c_str(); *rest != '\0';) {
    sqlite3_stmt* statement = nullptr;
    int result = sqlite3_prepare_v2(handle_, rest, -1, &statement, &rest);
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> owner(statement, sqlite3_finalize);
    if (result != SQLITE_OK) throw SqlError(result, sqlite3_errmsg(handle_));
    if (statement == nullptr) continue;
    int index = 0;
    for (const std::string& parameter : parameters) {
      if (++index > sqlite3_bind_parameter_count(statement)) break;
      sqlite3_bind_text64(statement, index, parameter.data(), parameter.size(), SQLITE_STATIC,
                          SQLITE_UTF8);
    }
    while ((result = sqlite3_step(statement)) == SQLITE_ROW) {
      lines.push_back(current_row(statement));
    }
    if (result != SQLITE_DONE) throw SqlError(result, sqlite3_errmsg(handle_));
  }
  return lines;
}

std::string Sql::value(const std::string& sql, const Lines& parameters) {
  const Lines lines = rows(sql, parameters);
  if (lines.size() != 1) throw std::logic_error(std::to_string(lines.size()) + " rows: " + sql);
  return lines.front();
}

double Sql::number(const std::string& sql, const Lines& parameters) {
  return std::stod(value(sql, parameters));
}

std::string Sql::import(const std::string& path, const std::string& options) {
  return value("SELECT medsum_import(?1, ?2)", {path, options});
}

void Sql::import_fixtures() {
  import(fixture_path("vocabulary"));
  import(fixture_path("articles"));
}

std::string source_path(const std::string& relative) { return MEDSUM_SOURCE_DIR "/" + relative; }

std::string fixture_path(const std::string& relative) {
  return source_path("fixtures/" + relative);
}

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

WorkingFolder::WorkingFolder(const std::string& path)
    : previous_(std::filesystem::current_path().string()) {
  std::filesystem::current_path(path);
}

WorkingFolder::~WorkingFolder() {
  std::error_code ignored;
  std::filesystem::current_path(previous_, ignored);
}

ScratchFolder::ScratchFolder() {
  const auto name = "medsum-test-" + std::to_string(std::random_device()());
  root_ = (std::filesystem::canonical(std::filesystem::temp_directory_path()) / name).string();
  std::filesystem::create_directory(root_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string ScratchFolder::path(const std::string& name) const {
  return name.empty() ? root_ : root_ + "/" + name;
}

std::string ScratchFolder::write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << content;
  return path(name);
}

}  // namespace medsum::test
