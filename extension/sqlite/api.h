// The host's SQLite, reached through the table of functions that it passes to an extension.
// Only this folder includes it.
#pragma once

#include <sqlite3ext.h>

#include <new>
#include <string>

#include "sqlite/value.h"

namespace medsum::sqlite {

SQLITE_EXTENSION_INIT3

// Throws what a result code other than SQLITE_OK stands for.
void check(sqlite3* connection, int result);

// The exception being handled, as SQLite wants it. `message` is from sqlite3_mprintf, or null.
struct Failure {
  int code;
  char* message;
};
Failure current_failure(const char* function) noexcept;

// Run a callback's body and report its exception, which would otherwise abort the host.
template <class Body>
void guard(sqlite3_context* context, const char* function, const Body& body) noexcept {
  try {
    body();
  } catch (...) {
    const Failure failure = current_failure(function);
    if (failure.message == nullptr) return sqlite3_result_error_nomem(context);
    sqlite3_result_error(context, failure.message, -1);
    sqlite3_result_error_code(context, failure.code);
    sqlite3_free(failure.message);
  }
}

template <class Body>
int guard(sqlite3_vtab* table, const char* function, const Body& body) noexcept {
  try {
    body();
    return SQLITE_OK;
  } catch (...) {
    const Failure failure = current_failure(function);
    sqlite3_free(table->zErrMsg);
    table->zErrMsg = failure.message;
    return failure.code;
  }
}

void set_result(sqlite3_context* context, const Cell& cell);

// A virtual table's xOpen and xClose.
template <class Cursor>
int open_cursor(sqlite3_vtab* /*table*/, sqlite3_vtab_cursor** cursor) {
  *cursor = new (std::nothrow) Cursor();
  return *cursor == nullptr ? SQLITE_NOMEM : SQLITE_OK;
}

template <class Cursor>
int close_cursor(sqlite3_vtab_cursor* cursor) {
  delete static_cast<Cursor*>(cursor);
  return SQLITE_OK;
}

template <class Object>
void destroy(void* object) {
  delete static_cast<Object*>(object);
}

}  // namespace medsum::sqlite
