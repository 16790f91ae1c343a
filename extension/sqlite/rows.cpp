#include "sqlite/rows.h"

#include <bit>
#include <limits>

#include "base/error.h"

namespace medsum::sqlite {

void Rows::append(const Cell& cell) {
  if (cell.type == Type::Integer) {
    cells_.push_back({cell.type, 0, std::bit_cast<uint64_t>(cell.integer)});
  } else if (cell.type == Type::Real) {
    cells_.push_back({cell.type, 0, std::bit_cast<uint64_t>(cell.real)});
  } else {
    if (cell.bytes.size() > std::numeric_limits<int32_t>::max()) {
      throw InputError("the result is larger than SQLite's limit of 2 GB");
    }
    cells_.push_back({cell.type, static_cast<uint32_t>(cell.bytes.size()), text_.size()});
    text_ += cell.bytes;
  }
}

Cell Rows::cell(size_t index) const {
  const Stored& stored = cells_[index];
  if (stored.type == Type::Integer) return std::bit_cast<int64_t>(stored.bits);
  if (stored.type == Type::Real) return std::bit_cast<double>(stored.bits);
  Cell cell = std::string_view(text_.data() + stored.bits, stored.size);
  cell.type = stored.type;
  return cell;
}

void Rows::clear() {
  cells_.clear();
  text_.clear();
}

}  // namespace medsum::sqlite
