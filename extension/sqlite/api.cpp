#include "sqlite/api.h"

#include <new>

#include "sqlite/database.h"

namespace medsum::sqlite {

SQLITE_EXTENSION_INIT1

void check(sqlite3* connection, int result) {
  if (result == SQLITE_OK) return;
  if (result == SQLITE_INTERRUPT) throw Interrupted();
  if (result == SQLITE_NOMEM) throw std::bad_alloc();
  throw DatabaseError(result, sqlite3_errmsg(connection));
}

Failure current_failure(const char* function) noexcept {
  try {
    throw;
  } catch (const Interrupted& error) {
    return {SQLITE_INTERRUPT, sqlite3_mprintf("%s", error.what())};
  } catch (const DatabaseError& error) {
    return {error.code(), sqlite3_mprintf("%s: %s", function, error.what())};
  } catch (const std::bad_alloc&) {
    return {SQLITE_NOMEM, nullptr};
  } catch (const std::exception& error) {
    return {SQLITE_ERROR, sqlite3_mprintf("%s: %s", function, error.what())};
  } catch (...) {
    return {SQLITE_ERROR, sqlite3_mprintf("%s: unknown failure", function)};
  }
}

void set_result(sqlite3_context* context, const Cell& cell) {
  constexpr unsigned kJsonSubtype = 'J';
  switch (cell.type) {
    case Type::Null:
      return sqlite3_result_null(context);
    case Type::Integer:
      return sqlite3_result_int64(context, cell.integer);
    case Type::Real:
      return sqlite3_result_double(context, cell.real);
    case Type::Blob:
      return sqlite3_result_blob64(context, cell.data(), cell.bytes.size(), SQLITE_TRANSIENT);
    case Type::Text:
    case Type::Json:
      sqlite3_result_text64(context, cell.data(), cell.bytes.size(), SQLITE_TRANSIENT, SQLITE_UTF8);
      if (cell.type == Type::Json) sqlite3_result_subtype(context, kJsonSubtype);
  }
}

}  // namespace medsum::sqlite
