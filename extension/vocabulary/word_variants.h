// The spellings of a word that name the same thing.
#pragma once

#include <string>

namespace medsum {

// Rewrites a folded word so that its variants come out equal: singular and plural, British and
// American, Greek letters and their names, "ii" and "2". The result need not be a word itself.
// Returns whether it was a plural.
bool normalize_word(std::string& word);

}  // namespace medsum
