#include "functions/options.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "base/strings.h"

namespace medsum {
namespace {

std::optional<double> as_number(const Json& value) {
  if (const auto* integer = value.get<int64_t>()) return static_cast<double>(*integer);
  if (const auto* real = value.get<double>()) return *real;
  return std::nullopt;
}

// JavaScript has only reals, so 3.0 is a whole number.
std::optional<int64_t> as_integer(const Json& value) {
  if (const auto* integer = value.get<int64_t>()) return *integer;
  const auto* real = value.get<double>();
  if (real == nullptr || std::trunc(*real) != *real || std::abs(*real) > 0x1p53) return {};
  return static_cast<int64_t>(*real);
}

// SQL has no booleans, so json_object() gives 1 and 0.
std::optional<bool> as_flag(const Json& value) {
  if (const auto* flag = value.get<bool>()) return *flag;
  const std::optional<int64_t> integer = as_integer(value);
  if (integer && (*integer == 0 || *integer == 1)) return *integer == 1;
  return std::nullopt;
}

std::string excerpt(const Json& value) {
  constexpr size_t kLength = 60;
  const std::string text = value.dump();
  size_t end = std::min(kLength, text.size());
  while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
  return text.substr(0, end) + (end < text.size() ? "…" : "");
}

bool is_listed_text(const Json& value, const std::vector<std::string>& choices) {
  const auto* text = value.get<std::string>();
  return text != nullptr && (choices.empty() || std::ranges::count(choices, *text) > 0);
}

bool is_allowed(const Json& value, const OptionDeclaration& declaration) {
  const auto in_range = [&](std::optional<double> number) {
    return number && *number >= declaration.minimum && *number <= declaration.maximum;
  };
  switch (declaration.type) {
    case OptionType::Flag:
      return as_flag(value).has_value();
    case OptionType::Integer:
      return as_integer(value) && in_range(as_number(value));
    case OptionType::Number:
      return in_range(as_number(value));
    case OptionType::Text:
    case OptionType::Choice:
      return is_listed_text(value, declaration.choices);
    case OptionType::TextList:
      return value.get<Json::Array>() != nullptr &&
             std::ranges::all_of(*value.get<Json::Array>(), [&](const Json& item) {
               return is_listed_text(item, declaration.choices);
             });
    case OptionType::Custom:
      break;
  }
  return true;
}

// A subquery loses SQLite's mark that text is JSON, and json_object() then quotes the array.
void unquote_nested_json(Json& value, const OptionDeclaration& declaration) {
  if (declaration.type != OptionType::Custom && declaration.type != OptionType::TextList) return;
  const auto* text = value.get<std::string>();
  if (text == nullptr || !(text->starts_with('[') || text->starts_with('{'))) return;
  try {
    value = Json::parse(*text);
  } catch (const InputError& error) {
    throw UsageError(concat("option \"", declaration.name, "\" is not JSON: ", error.what()));
  }
}

[[noreturn]] void reject_unknown(const std::string& key,
                                 std::span<const OptionDeclaration> declarations) {
  std::vector<std::string_view> names;
  for (const OptionDeclaration& declaration : declarations) names.push_back(declaration.name);
  std::ranges::sort(names);
  throw UsageError(
      concat("unknown option ", excerpt(key), "; the options are ", join(names, ", ")));
}

template <class Convert>
auto converted(const Json* value, Convert convert) -> decltype(convert(*value)) {
  if (value == nullptr) return std::nullopt;
  return convert(*value);
}

template <class Result>
Result required(const OptionRow& row, std::string_view member, std::optional<Result> value,
                std::string_view kind) {
  if (!value) row.reject(concat('"', member, "\" must be ", kind));
  return *value;
}

}  // namespace

std::string OptionDeclaration::allowed() const {
  const std::string range = maximum >= std::numeric_limits<int32_t>::max()
                                ? concat("from ", minimum)
                                : concat("from ", minimum, " to ", maximum);
  if (!accepts.empty()) return accepts;
  switch (type) {
    case OptionType::Flag:
      return "true or false";
    case OptionType::Integer:
      return "a whole number " + range;
    case OptionType::Number:
      return "a number " + range;
    case OptionType::Choice:
      return "one of " + join(choices, ", ");
    case OptionType::TextList:
      return choices.empty() ? "an array of strings" : "an array of " + join(choices, ", ");
    case OptionType::Text:
    case OptionType::Custom:
      break;
  }
  return "text";
}

bool OptionRow::has(std::string_view member) const {
  const Json* value = row_->find(member);
  return value != nullptr && !value->is_null();
}

int64_t OptionRow::integer(std::string_view member) const {
  return required(*this, member, converted(row_->find(member), as_integer), "a whole number");
}

double OptionRow::number(std::string_view member) const {
  return required(*this, member, converted(row_->find(member), as_number), "a number");
}

bool OptionRow::flag(std::string_view member) const {
  return required(*this, member, converted(row_->find(member), as_flag), "true or false");
}

const std::string& OptionRow::text(std::string_view member) const {
  const Json* value = row_->find(member);
  const auto* text = value == nullptr ? nullptr : value->get<std::string>();
  if (text == nullptr) reject(concat('"', member, "\" must be text"));
  return *text;
}

void OptionRow::reject(std::string_view cause) const {
  throw UsageError(concat("option \"", option_, "\", row ", index_ + 1, ": ", cause));
}

Options::Options(const Json& object, std::span<const OptionDeclaration> declarations)
    : declarations_(declarations) {
  if (object.get<Json::Object>() == nullptr) {
    throw UsageError(
        concat("options must be a JSON object such as {\"words\":200}, not ", excerpt(object)));
  }
  Json::Object members = *object.get<Json::Object>();
  for (auto& [key, value] : members) {
    const auto declaration = std::ranges::find(declarations, key, &OptionDeclaration::name);
    if (declaration == declarations.end()) reject_unknown(key, declarations);
    unquote_nested_json(value, *declaration);
    if (value.is_null() || is_allowed(value, *declaration)) continue;
    throw UsageError(
        concat("option \"", key, "\" must be ", declaration->allowed(), ", not ", excerpt(value)));
  }
  object_ = std::move(members);
}

const Json* Options::custom(std::string_view name) const {
  const Json* value = object_.find(name);
  return value == nullptr || value->is_null() ? nullptr : value;
}

std::optional<bool> Options::flag(std::string_view name) const {
  return converted(custom(name), as_flag);
}

std::optional<int64_t> Options::integer(std::string_view name) const {
  return converted(custom(name), as_integer);
}

std::optional<double> Options::number(std::string_view name) const {
  return converted(custom(name), as_number);
}

std::optional<std::string> Options::text(std::string_view name) const {
  const Json* value = custom(name);
  if (value == nullptr || value->get<std::string>() == nullptr) return std::nullopt;
  return *value->get<std::string>();
}

std::optional<std::vector<std::string>> Options::texts(std::string_view name) const {
  const auto items = rows(name);
  if (!items) return std::nullopt;
  std::vector<std::string> texts;
  for (const OptionRow& item : *items) {
    const auto* text = item.json().get<std::string>();
    if (text == nullptr) item.reject("expected text");
    texts.push_back(*text);
  }
  return texts;
}

std::optional<std::vector<OptionRow>> Options::rows(std::string_view name) const {
  const Json* value = custom(name);
  if (value == nullptr) return std::nullopt;
  const auto* array = value->get<Json::Array>();
  if (array == nullptr) {
    throw UsageError(concat("option \"", name, "\" must be ", declared(name).allowed(), ", not ",
                            excerpt(*value)));
  }
  std::vector<OptionRow> rows;
  for (const Json& row : *array) rows.emplace_back(declared(name).name, rows.size(), row);
  return rows;
}

std::optional<size_t> Options::choice_index(std::string_view name) const {
  const std::optional<std::string> chosen = text(name);
  if (!chosen) return std::nullopt;
  const std::vector<std::string>& choices = declared(name).choices;
  return std::ranges::find(choices, *chosen) - choices.begin();
}

// Only for keys that are present, and so were checked.
const OptionDeclaration& Options::declared(std::string_view name) const {
  return *std::ranges::find(declarations_, name, &OptionDeclaration::name);
}

}  // namespace medsum
