#include "base/json.h"

#include <limits>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"

namespace medsum {
namespace {

constexpr int kMaxJsonDepth = 64;

Json from_library(const nlohmann::json& parsed, int depth) {
  if (depth > kMaxJsonDepth) {
    throw InputError(concat("JSON nests more than ", kMaxJsonDepth, " levels deep"));
  }
  if (parsed.is_object()) {
    Json::Object object;
    for (const auto& [key, member] : parsed.items()) {
      object.emplace_back(key, from_library(member, depth + 1));
    }
    return object;
  }
  if (parsed.is_array()) {
    Json::Array array;
    for (const auto& item : parsed) array.push_back(from_library(item, depth + 1));
    return array;
  }
  if (parsed.is_string()) return parsed.get<std::string>();
  if (parsed.is_boolean()) return parsed.get<bool>();
  const bool too_large =
      parsed.is_number_unsigned() && parsed.get<uint64_t>() > std::numeric_limits<int64_t>::max();
  if (parsed.is_number_float() || too_large) return parsed.get<double>();
  if (parsed.is_number()) return parsed.get<int64_t>();
  return {};
}

struct ToLibrary {
  nlohmann::ordered_json operator()(std::monostate /*null*/) const { return nullptr; }
  nlohmann::ordered_json operator()(const Json::Array& array) const {
    auto items = nlohmann::ordered_json::array();
    for (const Json& item : array) items.push_back(std::visit(*this, item.value()));
    return items;
  }
  nlohmann::ordered_json operator()(const Json::Object& object) const {
    auto members = nlohmann::ordered_json::object();
    for (const auto& [key, member] : object) members[key] = std::visit(*this, member.value());
    return members;
  }
  nlohmann::ordered_json operator()(const auto& scalar) const { return scalar; }
};

}  // namespace

// In GCC 12, std::variant's own copy destroys a value that it never made if memory runs out.
Json::Json(const Json& other)
    : value_(std::visit([](const auto& held) { return Value(held); }, other.value_)) {}

Json::Json(Json&&) noexcept = default;

Json& Json::operator=(Json other) noexcept {
  value_ = std::move(other.value_);
  return *this;
}

Json::~Json() = default;

Json Json::parse(std::string_view text) {
  try {
    return from_library(nlohmann::json::parse(text), 0);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view message = error.what();  // "[json.exception.<id>] <cause>"
    throw InputError(std::string(message.substr(message.find("] ") + 2)));
  }
}

std::string Json::dump() const {
  return std::visit(ToLibrary(), value_)
      .dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

const Json* Json::find(std::string_view key) const {
  if (const auto* object = get<Object>()) {
    for (const auto& [name, member] : *object) {
      if (name == key) return &member;
    }
  }
  return nullptr;
}

}  // namespace medsum
