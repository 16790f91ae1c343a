// Inserts many rows of text, without the cost of binding each value.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "sqlite/database.h"

namespace medsum::sqlite {

// It selects from an internal virtual table, which only a pointer from this class can fill.
class BulkInsert {
 public:
  static constexpr size_t kMaxWidth = 24;

  static void define(Database& database);  // Once for each connection.

  // `target` is "table(a, b, c)". Its first `width` columns come from the cells, and the rest from
  // `constants`, which is SQL.
  BulkInsert(Database& database, const std::string& target, size_t width,
             const std::string& constants);

  void run(std::span<const std::string_view> cells);  // Row by row. An empty cell is NULL.

 private:
  Statement statement_;
  size_t width_;
};

}  // namespace medsum::sqlite
