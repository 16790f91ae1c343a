// A `doc` argument: the document itself, or the reference that article(x) returns.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "document/readers.h"
#include "functions/request.h"
#include "store/article_store.h"

namespace medsum {

struct ArticleReference {
  std::string schema;
  int64_t id = 0;

  // A BLOB, since a subtype or pointer would not survive a subquery.
  std::string encode() const;
  static std::optional<ArticleReference> decode(sqlite::Value value);
};

// Takes from SQLite all that the document needs, so that it can be opened on a worker.
class DocumentArgument {
 public:
  DocumentArgument(const Call& call, sqlite::Value value);

  // Each may be called once. The request is nothing if the document has no prose.
  Article read();
  std::optional<Request> open();
  std::optional<Request> open_through_cache();  // On the calling thread only.

 private:
  std::string digest() const;
  std::optional<Request> request(std::shared_ptr<const Document> document);

  const Call& call_;
  std::string bytes_;
  Encoding encoding_;
  std::optional<StoredArticle> stored_;
};

}  // namespace medsum
