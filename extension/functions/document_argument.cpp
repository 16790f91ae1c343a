#include "functions/document_argument.h"

#include <charconv>
#include <utility>

#include "base/hash.h"
#include "base/strings.h"
#include "functions/connection.h"

namespace medsum {
namespace {

// It starts with a byte that no document can start with.
constexpr std::string_view kReferencePrefix = "\x01medsum article ";

}  // namespace

std::string ArticleReference::encode() const { return concat(kReferencePrefix, id, ' ', schema); }

std::optional<ArticleReference> ArticleReference::decode(sqlite::Value value) {
  if (value.type() != sqlite::Type::Blob) return std::nullopt;
  const std::string_view bytes = value.text();
  if (!bytes.starts_with(kReferencePrefix)) return std::nullopt;
  ArticleReference reference;
  const char* end = bytes.data() + bytes.size();
  const auto number = std::from_chars(bytes.data() + kReferencePrefix.size(), end, reference.id);
  if (number.ec != std::errc() || number.ptr == end) return std::nullopt;
  reference.schema.assign(number.ptr + 1, end);
  return reference;
}

DocumentArgument::DocumentArgument(const Call& call, sqlite::Value value)
    : call_(call),
      encoding_(value.type() == sqlite::Type::Blob ? Encoding::Declared : Encoding::Utf8) {
  if (value.is_number()) {
    throw InputError(
        concat("the document is a number; for a stored article, pass article(", value.text(), ")"));
  }
  if (const auto reference = ArticleReference::decode(value)) {
    stored_ = load_article(call.connection().database(), reference->schema, reference->id);
    if (!stored_) throw InputError(concat("no stored article has id ", reference->id));
  } else {
    bytes_ = value.text();
  }
}

Article DocumentArgument::read() {
  Article article = stored_ ? std::move(stored_->article) : read_article(bytes_, encoding_);
  if (auto title = call_.options().text("title")) article.title = std::move(*title);
  return article;
}

std::optional<Request> DocumentArgument::open() {
  return request(std::make_shared<const Document>(read()));
}

std::optional<Request> DocumentArgument::open_through_cache() {
  return request(call_.connection().document(digest(), [this] { return read(); }));
}

std::string DocumentArgument::digest() const {
  const std::optional<std::string> title = call_.options().text("title");
  return concat(stored_ ? stored_->digest : content_digest(bytes_), static_cast<int>(encoding_),
                title ? ":" + *title : "");
}

std::optional<Request> DocumentArgument::request(std::shared_ptr<const Document> document) {
  if (document->sentence_count() == 0) return std::nullopt;
  Request request{.call = call_, .shared_document = std::move(document)};
  if (stored_) {
    request.key = std::move(stored_->key);
    request.stored_mappings = std::move(stored_->mappings);
    request.mappings_fault = std::move(stored_->mappings_fault);
  }
  return request;
}

std::optional<Request> open_document(const Call& call, size_t index) {
  if (call.argument(index).is_null()) return std::nullopt;
  return DocumentArgument(call, call.argument(index)).open_through_cache();
}

}  // namespace medsum
