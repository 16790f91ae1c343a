// Reads the lists in evidence/data. "[name]" opens a list, whose entries are separated by commas
// or line ends; a line that starts with '#' is a comment.
#pragma once

#include <string_view>

#include "base/strings.h"

namespace medsum {

// Calls visit(list name, entry).
template <class Visit>
void for_each_list_entry(std::string_view file, Visit visit) {
  std::string_view list;
  for (std::string_view line : split(file, '\n')) {
    line = trim(line);
    if (line.starts_with('[')) {
      list = line.substr(1, line.size() - 2);
    } else if (!line.starts_with('#')) {
      for (const std::string_view entry : split(line, ',')) {
        if (!trim(entry).empty()) visit(list, trim(entry));
      }
    }
  }
}

}  // namespace medsum
