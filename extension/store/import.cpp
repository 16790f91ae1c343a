#include "store/import.h"

#include "store/article_importer.h"

namespace medsum {

Json::Object import_path(sqlite::Database& database, const std::string& path,
                         const ImportSettings& settings) {
  const std::unique_ptr<Importer> vocabularies = make_vocabulary_importer(database, settings);
  const std::unique_ptr<Importer> mappings = make_metamap_importer(database, settings);
  ArticleImporter articles(database, settings);

  bool only_articles = true;
  const bool is_collection = for_each_file(path, [&](File& file) {
    if (vocabularies->try_import(file) || mappings->try_import(file)) {
      only_articles = false;
    } else {
      articles.import(file);
    }
  });

  // Mappings come last, because they attach to articles.
  Json::Object counts;
  articles.finish(counts);
  if (only_articles) articles.require_some(path, is_collection);
  vocabularies->finish(counts);
  mappings->finish(counts);
  return counts;
}

}  // namespace medsum
