#include "sqlite/rows.h"

#include <bit>
#include <limits>

#include "base/error.h"
#include "base/interrupt.h"

namespace medsum::sqlite {

void Rows::append(const Cell& cell) {
  if (cell_count_ == blocks_.size() * kCellsInBlock) {
    if (cell_count_ > 0) check_interrupt();
    blocks_.emplace_back().cells.reserve(cell_count_ > 0 ? kCellsInBlock : 0);
  }
  auto& [cells, text] = blocks_.back();
  if (cell.type == Type::Integer) {
    cells.push_back({cell.type, 0, std::bit_cast<uint64_t>(cell.integer)});
  } else if (cell.type == Type::Real) {
    cells.push_back({cell.type, 0, std::bit_cast<uint64_t>(cell.real)});
  } else {
    if (cell.bytes.size() > std::numeric_limits<int32_t>::max()) {
      throw InputError("the result is larger than SQLite's limit of 2 GB");
    }
    cells.push_back({cell.type, static_cast<uint32_t>(cell.bytes.size()), text.size()});
    text += cell.bytes;
  }
  ++cell_count_;
}

Cell Rows::cell(size_t index) const {
  const Block& block = blocks_[index / kCellsInBlock];
  const Stored& stored = block.cells[index % kCellsInBlock];
  if (stored.type == Type::Integer) return std::bit_cast<int64_t>(stored.bits);
  if (stored.type == Type::Real) return std::bit_cast<double>(stored.bits);
  Cell cell = std::string_view(block.text.data() + stored.bits, stored.size);
  cell.type = stored.type;
  return cell;
}

void Rows::clear() {
  blocks_.clear();
  cell_count_ = 0;
}

}  // namespace medsum::sqlite
