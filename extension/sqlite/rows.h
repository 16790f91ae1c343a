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

  size_t cell_count() const { return cell_count_; }
  Cell cell(size_t index) const;  // Row by row. Valid until the next add().
  void clear();

 private:
  struct Stored {
    Type type;
    uint32_t size;
    uint64_t bits;  // An integer, a real, or an offset into the block's text.
  };
  // A large result grows by blocks, and so is never copied whole.
  static constexpr size_t kCellsInBlock = 1 << 14;
  struct Block {
    std::vector<Stored> cells;
    std::string text;
  };
  void append(const Cell& cell);
  std::vector<Block> blocks_;
  size_t cell_count_ = 0;
};

}  // namespace medsum::sqlite
