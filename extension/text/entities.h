#pragma once

#include <string>
#include <string_view>

namespace medsum {

// The text of the character reference "&name;", where `name` is "alpha", "#945" or "#x3b1".
// Empty if there is no such character.
std::string entity_text(std::string_view name);

}  // namespace medsum
