#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace medsum {

// The text of the character reference "&name;", where `name` is "alpha", "#945" or "#x3b1".
// Empty if there is no such character.
std::string entity_text(std::string_view name);

struct Entity {
  std::string text;
  size_t size = 0;  // Of the reference, in bytes.
};
// The character reference that `text` starts with.
std::optional<Entity> leading_entity(std::string_view text);

}  // namespace medsum
