#include "text/word_set.h"

#include <algorithm>
#include <bit>

#include "base/hash.h"
#include "base/strings.h"

namespace medsum {

WordSet::WordSet(std::string_view words, char separator) {
  const std::vector<std::string_view> members = split(words, separator);
  slots_.resize(std::bit_ceil(members.size() * 4));
  for (const std::string_view word : members) slots_[locate(word)] = word;
}

size_t WordSet::locate(std::string_view word) const {
  const size_t mask = slots_.size() - 1;
  size_t slot = hash_bytes(word) & mask;
  while (!slots_[slot].empty() && slots_[slot] != word) slot = (slot + 1) & mask;
  return slot;
}

WordTable::WordTable(std::string_view lines) : rows_(split(trim(lines), '\n')) {}

std::string_view WordTable::operator[](std::string_view word) const {
  const auto word_in = [](std::string_view row) { return row.substr(0, row.find(' ')); };
  const auto row = std::ranges::lower_bound(rows_, word, {}, word_in);
  return row != rows_.end() && word_in(*row) == word ? trim(row->substr(word.size())) : "";
}

}  // namespace medsum
