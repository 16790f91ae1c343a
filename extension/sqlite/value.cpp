#include "sqlite/value.h"

#include <new>

#include "sqlite/api.h"

namespace medsum::sqlite {

Type Value::type() const {
  switch (sqlite3_value_type(handle_)) {
    case SQLITE_INTEGER:
      return Type::Integer;
    case SQLITE_FLOAT:
      return Type::Real;
    case SQLITE_TEXT:
      return Type::Text;
    case SQLITE_BLOB:
      return Type::Blob;
    default:
      return Type::Null;
  }
}

int64_t Value::integer() const { return sqlite3_value_int64(handle_); }

double Value::real() const { return sqlite3_value_double(handle_); }

std::string_view Value::text() const {
  const int stored_as = sqlite3_value_type(handle_);
  if (stored_as == SQLITE_NULL) return {};
  const bool is_blob = stored_as == SQLITE_BLOB;
  const void* bytes = is_blob ? sqlite3_value_blob(handle_) : sqlite3_value_text(handle_);
  const auto size = static_cast<size_t>(sqlite3_value_bytes(handle_));
  if (bytes != nullptr) return {static_cast<const char*>(bytes), size};
  if (is_blob && size == 0) return {};
  throw std::bad_alloc();
}

Cell::Cell(Value value) : type(value.type()) {
  if (type == Type::Integer) {
    integer = value.integer();
  } else if (type == Type::Real) {
    real = value.real();
  } else {
    bytes = value.text();
  }
}

}  // namespace medsum::sqlite
