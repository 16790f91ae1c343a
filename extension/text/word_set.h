#pragma once

#include <string_view>
#include <vector>

namespace medsum {

// A fixed set of words: static const WordSet kUnits("mg kg ml");
class WordSet {
 public:
  // `words` must outlive the set.
  explicit WordSet(std::string_view words, char separator = ' ');

  bool contains(std::string_view word) const { return !slots_[locate(word)].empty(); }

 private:
  size_t locate(std::string_view word) const;
  std::vector<std::string_view> slots_;
};

// A data file of "word value" lines, sorted by word after any "#" comments.
class WordTable {
 public:
  explicit WordTable(std::string_view lines);  // They must outlive the table.

  std::string_view operator[](std::string_view word) const;  // Empty if absent.

 private:
  std::vector<std::string_view> rows_;
};

}  // namespace medsum
