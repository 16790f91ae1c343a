#include "functions/connection.h"

#include "base/strings.h"
#include "functions/catalog.h"

namespace medsum {
namespace {

constexpr size_t kKeptDocuments = 4;
constexpr size_t kLargestKeptText = size_t{2} << 20;

// A bare number is a length: below 1 a share of the words, otherwise whole sentences.
Json as_length(double number) { return Json::Object{{number < 1 ? "ratio" : "sentences", number}}; }

Json parse_options(std::string_view text) {
  try {
    Json parsed = Json::parse(text);
    if (const auto* real = parsed.get<double>()) return as_length(*real);
    if (const auto* integer = parsed.get<int64_t>())
      return as_length(static_cast<double>(*integer));
    return parsed;
  } catch (const InputError& error) {
    throw UsageError(
        concat("options must be a JSON object such as {\"words\":200}: ", error.what()));
  }
}

}  // namespace

std::shared_ptr<const Options> Connection::options(sqlite::Value argument) {
  if (argument.is_number()) {
    return std::make_shared<const Options>(as_length(argument.real()), the_catalog().options());
  }
  const std::string_view text = argument.text();
  if (!options_ || text != options_text_) {
    options_ = nullptr;
    options_text_ = text;
    options_ = std::make_shared<const Options>(parse_options(text), the_catalog().options());
  }
  return options_;
}

std::shared_ptr<const Document> Connection::document(const std::string& digest,
                                                     const std::function<Article()>& read) {
  for (const auto& [kept_digest, kept] : documents_) {
    if (kept_digest == digest) return kept;
  }
  if (documents_.size() == kKeptDocuments) documents_.pop_back();
  auto document = std::make_shared<const Document>(read());
  if (document->text().size() <= kLargestKeptText) documents_.emplace_front(digest, document);
  return document;
}

}  // namespace medsum
