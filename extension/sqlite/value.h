// SQL values on their way in (Value) and out (Cell).
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

struct sqlite3_value;

namespace medsum::sqlite {

enum class Type : uint8_t { Null, Integer, Real, Text, Blob, Json };

// An argument or a column, borrowed from SQLite until the call ends or the statement moves on.
class Value {
 public:
  explicit Value(sqlite3_value* handle) : handle_(handle) {}

  Type type() const;  // Never Json.
  bool is_null() const { return type() == Type::Null; }
  bool is_number() const { return type() == Type::Integer || type() == Type::Real; }
  int64_t integer() const;
  double real() const;
  std::string_view text() const;  // UTF-8 whatever the database's encoding; a BLOB's own bytes.

 private:
  sqlite3_value* handle_;
};

// A value to bind or return. It borrows its text; whatever receives it makes the copy.
struct Cell {
  Type type = Type::Null;
  int64_t integer = 0;
  double real = 0;
  std::string_view bytes;

  Cell() = default;
  Cell(std::nullopt_t /*null*/) {}
  Cell(std::integral auto number) : type(Type::Integer), integer(static_cast<int64_t>(number)) {}
  Cell(double number) : type(Type::Real), real(number) {}
  Cell(std::string_view text) : type(Type::Text), bytes(text) {}
  Cell(const std::string& text) : Cell(std::string_view(text)) {}
  Cell(const char* text) : Cell(std::string_view(text)) {}
  Cell(Value value);
  template <class Inner>
  Cell(const std::optional<Inner>& value) : Cell(value ? Cell(*value) : Cell()) {}

  // Never null, which SQLite would take for NULL.
  const char* data() const { return bytes.empty() ? "" : bytes.data(); }

  static Cell blob(std::string_view bytes) { return {Type::Blob, bytes}; }
  static Cell json(std::string_view text) { return {Type::Json, text}; }
  static Cell text_or_null(std::string_view text) { return text.empty() ? Cell() : Cell(text); }

 private:
  Cell(Type kind, std::string_view content) : type(kind), bytes(content) {}
};

}  // namespace medsum::sqlite
