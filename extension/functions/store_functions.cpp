// The functions that write, and those that look up or describe what is stored.

#include "base/hash.h"
#include "base/processor.h"
#include "base/strings.h"
#include "base/workers.h"
#include "embedded/models.h"
#include "functions/catalog.h"
#include "functions/connection.h"
#include "functions/document_argument.h"
#include "store/import.h"
#include "store/schema.h"

namespace medsum {
namespace {

using sqlite::Cell;

std::string target_schema(const Call& call) {
  return call.options().text("schema").value_or("main");
}

void return_json(sqlite::Rows& result, Json::Object object) {
  result.add(Cell::json(Json(std::move(object)).dump()));
}

std::vector<std::string> searched_schemas(const Call& call) {
  sqlite::Database& database = call.connection().database();
  const std::optional<std::string> schema = call.options().text("schema");
  if (schema) require_schema(database, *schema);
  std::vector<std::string> schemas = schema ? std::vector{*schema} : database.schemas();
  std::erase_if(schemas,
                [&](const std::string& name) { return !has_article_tables(database, name); });
  return schemas;
}

// Ids repeat between databases, so an id means the table that a bare `medsum_article` names.
ArticleReference article_by_id(const Call& call, const std::vector<std::string>& schemas,
                               const Cell& id) {
  if (!schemas.empty()) {
    const std::string query = concat(
        "SELECT id FROM ", sqlite::qualified(schemas.front(), "medsum_article"), " WHERE id = ?1");
    if (const auto found = call.connection().database().integer(query, id)) {
      return {schemas.front(), *found};
    }
  }
  throw InputError(concat("no stored article has id ",
                          id.type == sqlite::Type::Real ? concat(id.real) : concat(id.integer),
                          "; a PMID is given as text, in quotes"));
}

ArticleReference article_by_name(const Call& call, const std::vector<std::string>& schemas,
                                 std::string_view name) {
  constexpr size_t kLongestName = 4096;
  for (const std::string& schema : schemas) {
    if (const auto id = find_article(call.connection().database(), schema, name)) {
      return {schema, *id};
    }
  }
  if (name.size() > kLongestName) {
    throw InputError("expected an id, key, PMCID, PMID or DOI; pass a document without article()");
  }
  throw InputError(concat("no stored article has the key, PMCID, PMID or DOI '", name, "'"));
}

void refer_to_article(const Call& call, sqlite::Rows& result) {
  const std::vector<std::string> schemas = searched_schemas(call);
  const ArticleReference reference = call.argument(0).is_number()
                                         ? article_by_id(call, schemas, call.argument(0))
                                         : article_by_name(call, schemas, call.text(0));
  result.add(Cell::blob(reference.encode()));
}

std::optional<int64_t> article_option(const Call& call) {
  const Json* article = call.options().custom("article");
  if (article == nullptr) return std::nullopt;
  std::vector<std::string> schemas;
  if (has_article_tables(call.connection().database(), target_schema(call))) {
    schemas.push_back(target_schema(call));
  }
  if (const auto id = call.options().integer("article"))
    return article_by_id(call, schemas, *id).id;
  if (const auto* name = article->get<std::string>())
    return article_by_name(call, schemas, *name).id;
  throw UsageError(R"(option "article" must be an id, or a key, PMCID, PMID or DOI as text)");
}

void import(const Call& call, sqlite::Rows& result) {
  const Options& options = call.options();
  const std::string path(call.text(0));
  if (path.empty() || path.find_first_of(std::string_view("\n\0", 2)) != std::string::npos) {
    throw InputError("expected the path of a file, folder or archive; medsum_add() stores a text");
  }
  const ImportSettings settings{
      .schema = target_schema(call),
      .strict = options.flag("strict").value_or(false),
      .sources = options.texts("sources").value_or(std::vector<std::string>()),
      .languages = options.texts("languages").value_or(std::vector<std::string>()),
      .article = article_option(call)};
  return_json(result, import_path(call.connection().database(), path, settings));
}

void add(const Call& call, sqlite::Rows& result) {
  sqlite::Database& database = call.connection().database();
  const Article article = DocumentArgument(call, call.argument(0)).read();
  if (article.sentences.empty() && article.title.empty()) return;
  create_article_tables(database, target_schema(call));
  const std::string key = call.options().text("key").value_or("");
  result.add(save_article(database, target_schema(call), article, key, "").id);
}

void compile(const Call& call, sqlite::Rows& result) {
  return_json(result, compile_index(call.connection().database(), target_schema(call)));
}

void status(const Call& call, sqlite::Rows& result) {
  Json::Object status{{"version", MEDSUM_VERSION}, {"format", kFormatVersion}};
  int64_t articles = 0;
  for (const std::string& schema : searched_schemas(call)) {
    articles += *call.connection().database().integer("SELECT count(*) FROM " +
                                                      sqlite::qualified(schema, "medsum_article"));
  }
  status.emplace_back("articles", articles);
  for (auto& member : call.connection().index_store().status(call.options().text("schema"))) {
    status.push_back(std::move(member));
  }
  Json::Object models;
  for (const embedded::Model& model : embedded::kModels) {
    const std::string digest = content_digest(model.weights()).substr(0, 12);
    models.emplace_back(model.name,
                        Json::Object{{"bytes", model.weights().size()}, {"digest", digest}});
  }
  status.emplace_back("models", std::move(models));
  status.emplace_back("cpu",
                      Json::Object{{"path", vector_path()}, {"threads", available_threads()}});
  return_json(result, std::move(status));
}

void declare_store_options(Catalog& catalog) {
  catalog.option({.name = "key",
                  .help = "The key under which medsum_add stores the article. "
                          "Default: its PMCID, PMID or DOI, or a hash of its text."});
  catalog.option({.name = "strict",
                  .type = OptionType::Flag,
                  .help = "Whether an unreadable article in a collection stops the import. "
                          "Default: false, which skips it and lists it in medsum_skipped."});
  catalog.option({.name = "sources",
                  .type = OptionType::TextList,
                  .help = "The UMLS sources (SAB) to import. Default: all."});
  catalog.option({.name = "languages",
                  .type = OptionType::TextList,
                  .help = "The UMLS languages (LAT) to import. Default: all."});
  catalog.option({.name = "article",
                  .type = OptionType::Custom,
                  .accepts = "an id, key, PMCID, PMID or DOI",
                  .help = "The stored article that imported MetaMap output belongs to. "
                          "Default: the one that the output names."});
}

}  // namespace

void declare_store_functions(Catalog& catalog) {
  declare_store_options(catalog);
  catalog.scalar({.name = "article",
                  .arguments = {"x"},
                  .help = "A reference to a stored article, to pass as doc: by id (a number), or "
                          "by key, PMCID, PMID or DOI (text)."},
                 refer_to_article);
  catalog.scalar({.name = "medsum_import",
                  .arguments = {"path"},
                  .access = Access::Writes,
                  .help = "Loads articles, a vocabulary or MetaMap output from a file, folder or "
                          "archive, and returns counts as JSON."},
                 import);
  catalog.scalar({.name = "medsum_add",
                  .arguments = {"doc"},
                  .access = Access::Writes,
                  .help = "Stores one article and returns its id."},
                 add);
  catalog.scalar({.name = "medsum_compile",
                  .access = Access::Writes,
                  .help = "Rebuilds the vocabulary index after the umls_* tables were changed."},
                 compile);
  catalog.scalar({.name = "medsum_status",
                  .help = "JSON on the articles, vocabulary, index, models and processor."},
                 status);
  catalog.scalar({.name = "medsum_version", .help = "The version."},
                 [](const Call&, sqlite::Rows& result) { result.add(MEDSUM_VERSION); });
}

}  // namespace medsum
