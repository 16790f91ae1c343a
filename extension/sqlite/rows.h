// A function's result: one value for a scalar, any number of rows for a table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "sqlite/value.h"

namespace medsum::sqlite {

class Rows {
 public:
  // Adds a row, copying its text. A scalar function that adds none returns NULL.
  template <class... Columns>
  void add(const Columns&... columns) {
    (append(Cell(columns)), ...);
  }

  size_t cell_count() const { return cells_.size(); }
  Cell cell(size_t index) const;  // Row by row. Valid until the next add().
  void clear();

 private:
  struct Stored {
    Type type;
    uint32_t size;
    uint64_t bits;  // An integer, a real, or an offset into text_.
  };
  void append(const Cell& cell);
  std::vector<Stored> cells_;
  std::string text_;
};

}  // namespace medsum::sqlite
