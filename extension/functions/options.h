// The `options` argument: one JSON object for all functions, checked against the declarations.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"

namespace medsum {

enum class OptionType : uint8_t {
  Flag,
  Integer,
  Number,
  Text,
  Choice,
  TextList,  // Limited to `choices`, if there are any.
  Custom,    // Its reader checks it, and `accepts` describes it.
};

struct OptionDeclaration {
  std::string name;
  OptionType type = OptionType::Text;
  double minimum = 0;  // Both bounds are inclusive.
  double maximum = std::numeric_limits<int32_t>::max();
  std::vector<std::string> choices;
  std::string accepts;
  std::string help;  // One line, with the default.

  std::string allowed() const;  // "a whole number from 1 to 100"
};

// One object of an array that feeds a step's rows back in. A missing or mistyped member is a
// UsageError that names the option, the row and the member; other members are ignored.
class OptionRow {
 public:
  OptionRow(std::string_view option, size_t index, const Json& row)
      : option_(option), index_(index), row_(&row) {}

  bool has(std::string_view member) const;  // And it is not null.
  int64_t integer(std::string_view member) const;
  double number(std::string_view member) const;
  bool flag(std::string_view member) const;  // true, false, 1 or 0.
  const std::string& text(std::string_view member) const;
  const Json& json() const { return *row_; }  // For arrays that may hold bare values.
  [[noreturn]] void reject(std::string_view cause) const;

 private:
  std::string_view option_;
  size_t index_;
  const Json* row_;
};

// Readers give nothing for a key that is absent or null.
class Options {
 public:
  Options() = default;
  Options(const Json& object, std::span<const OptionDeclaration> declarations);

  std::optional<bool> flag(std::string_view name) const;
  std::optional<int64_t> integer(std::string_view name) const;
  std::optional<double> number(std::string_view name) const;
  std::optional<std::string> text(std::string_view name) const;  // Text or Choice.
  std::optional<std::vector<std::string>> texts(std::string_view name) const;
  std::optional<std::vector<OptionRow>> rows(std::string_view name) const;
  const Json* custom(std::string_view name) const;

  // A Choice as an enum whose values follow the order of the declared choices.
  template <class Enum>
  Enum choice(std::string_view name, Enum fallback) const {
    const std::optional<size_t> index = choice_index(name);
    return index ? static_cast<Enum>(*index) : fallback;
  }

 private:
  std::optional<size_t> choice_index(std::string_view name) const;
  const OptionDeclaration& declared(std::string_view name) const;
  Json object_;
  std::span<const OptionDeclaration> declarations_;
};

}  // namespace medsum
