// JSON results, built without putting the JSON library into every translation unit.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace medsum {

// Json::Object{{"articles", 12}, {"skipped", Json::Array{"a.xml"}}}
class Json {
 public:
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>;  // Keeps its order.
  using Value = std::variant<std::monostate, bool, int64_t, double, std::string, Array, Object>;

  Json() = default;  // null
  Json(bool flag) : value_(flag) {}
  Json(std::integral auto number) : value_(static_cast<int64_t>(number)) {}
  Json(double number) : value_(number) {}
  Json(const char* text) : value_(std::string(text)) {}
  Json(std::string_view text) : value_(std::string(text)) {}
  Json(std::string text) : value_(std::move(text)) {}
  Json(Array array) : value_(std::move(array)) {}
  Json(Object object) : value_(std::move(object)) {}

  Json(const Json& other);
  Json(Json&&) noexcept;
  Json& operator=(Json other) noexcept;
  ~Json();

  // Throws InputError, with the line and column, if `text` is not JSON or nests too deeply.
  static Json parse(std::string_view text);
  std::string dump() const;

  bool is_null() const { return value_.index() == 0; }
  // The value if it has that type, else null.
  template <class Type>
  const Type* get() const {
    return std::get_if<Type>(&value_);
  }
  // An object's member, or null.
  const Json* find(std::string_view key) const;
  const Value& value() const { return value_; }

 private:
  Value value_;
};

}  // namespace medsum
