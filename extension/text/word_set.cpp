#include "text/word_set.h"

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

}  // namespace medsum
