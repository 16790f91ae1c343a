// The vocabulary side of medsum_import: sends each file to its reader, then merges and compiles.
#include <algorithm>
#include <map>
#include <utility>

#include "base/error.h"
#include "base/strings.h"
#include "store/importer.h"
#include "store/index_store.h"
#include "store/schema.h"
#include "store/vocabulary_load.h"
#include "store/vocabulary_merge.h"
#include "vocabulary/readers/recognise.h"
#include "vocabulary/readers/rrf.h"
#include "vocabulary/readers/subset.h"
#include "vocabulary/readers/terminology.h"

namespace medsum {
namespace {

// A bad vocabulary file ends the import, so its error is not one that collections skip.
template <class Work>
void reading(const File& file, Work work) {
  try {
    work();
  } catch (const InputError& error) {
    const std::string_view cause = error.what();
    throw Error(concat(file.path(), cause.starts_with("line ") ? ", " : ": ", cause));
  }
}

[[noreturn]] void fail_twice(const std::string& first, const std::string& second) {
  throw UsageError(
      concat(first, " and ", second,
             " would replace each other: import the one that you want by its own path"));
}

Subset::Names name_set(const std::vector<std::string>& names) {
  Subset::Names set;
  for (const std::string& name : names) set.insert(upper_case(name));
  return set;
}

std::string as_json(const Subset::Names& names) {
  return names.empty() ? "" : Json(Json::Array(names.begin(), names.end())).dump();
}

void require_seen(std::string_view option, const Subset::Names& chosen, const Subset::Names& seen) {
  for (const std::string& name : chosen) {
    if (seen.empty() || seen.contains(name)) continue;
    throw UsageError(concat("option \"", option, "\" names ", name,
                            ", and the vocabulary has only ", join(seen, ", ")));
  }
}

// The tables of the UMLS, of MedGen or of the Semantic Network, which come as several files.
class Release {
 public:
  Release(std::unique_ptr<VocabularyLoad> load, Subset::Names sources, Subset::Names languages)
      : load_(std::move(load)), subset_(std::move(sources), std::move(languages)) {}

  void add(File& file, Table table) {
    const auto [earlier, is_first] = paths_.emplace(table, file.path());
    if (!is_first) fail_twice(earlier->second, file.path());
    if (table == Table::Mrconso) {
      reopen_atoms_ = file.reopener();
      is_download_ = file.is_in_collection();
    } else if (!subset_.keeps_all() && !reopen_atoms_) {
      waiting_.emplace_back(table, file.reopener());  // Until it is known which concepts stay.
      return;
    }
    read(file, table);
  }

  Json::Object finish() {
    for (const auto& [table, reopen] : waiting_) read(*reopen(), table);
    if (!reopen_atoms_) return load_->finish(false);

    TableWriter& atoms = load_->writer(Table::Mrconso);
    if (atoms.rows_written() == 0) {
      throw UsageError(concat(paths_[Table::Mrconso], " has no rows",
                              subset_.keeps_all() ? "" : " of those sources and languages"));
    }
    if (subset_.lacks_path_atoms()) {
      const std::unique_ptr<File> file = reopen_atoms_();
      const auto select = [&](RowBlock& rows) { subset_.select_path_atoms(rows); };
      const auto write = [&](const RowBlock& rows) { atoms.write(rows); };
      reading(*file, [&] { read_rrf(*file, Table::Mrconso, select, write); });
    }
    atoms.finish();
    // A download with other names is another release, and the old one's tables do not fit it.
    return load_->finish(is_download_ && atoms.replaced_rows());
  }

  const Subset& subset() const { return subset_; }

 private:
  void read(File& file, Table table) {
    TableWriter& writer = load_->writer(table);
    const auto select = [&](RowBlock& rows) { subset_.select(rows); };
    const auto write = [&](const RowBlock& rows) {
      subset_.record(rows);
      writer.write(rows);
    };
    reading(file, [&] { read_rrf(file, table, select, write); });
  }

  std::unique_ptr<VocabularyLoad> load_;
  Subset subset_;
  std::map<Table, std::string> paths_;
  std::vector<std::pair<Table, File::Reopen>> waiting_;
  File::Reopen reopen_atoms_;
  bool is_download_ = false;
};

class VocabularyImporter final : public Importer {
 public:
  VocabularyImporter(sqlite::Database& database, const ImportSettings& settings)
      : database_(database),
        schema_(settings.schema),
        sources_(name_set(settings.sources)),
        languages_(name_set(settings.languages)) {}

  bool try_import(File& file) override {
    const std::optional<VocabularyFile> kind = recognise_vocabulary(file);
    if (!kind) return false;
    switch (kind->format) {
      case VocabularyFormat::Umls:
      case VocabularyFormat::MedGen:
        release_for(file, *kind).add(file, kind->table);
        break;
      case VocabularyFormat::MeshXml:
        reading(file, [&] { load(file, read_mesh_xml(file), "mesh"); });
        break;
      case VocabularyFormat::Obo:
        reading(file, [&] { load(file, read_obo(file), "obo"); });
        break;
      case VocabularyFormat::Unused:
        if (!file.is_in_collection()) {
          throw UsageError(concat(file.path(), ": medsum reads no such file of a vocabulary. ",
                                  "Import the whole release, or MRCONSO.RRF"));
        }
        ++unused_files_;
    }
    return true;
  }

  void finish(Json::Object& counts) override {
    check_options();
    for (auto& [name, release] : releases_) reports_.emplace_back(release.finish());
    if (unused_files_ > 0) counts.emplace_back("unused_files", unused_files_);
    if (reports_.empty()) return;
    counts.emplace_back("vocabularies", std::move(reports_));

    if (database_.has_table(schema_, "medsum_merged") && changed_) {
      const auto [merged, moved] = merge_vocabularies(database_, schema_);
      if (merged > 0) counts.emplace_back("merged_concepts", merged);
      if (moved > 0) counts.emplace_back("updated_mappings", moved);
    }
    if (!has_names()) {
      counts.emplace_back("note", "this database has no concept names yet: import MRCONSO.RRF");
    } else if (changed_ || !has_current_index()) {
      counts.emplace_back("index", compile_index(database_, schema_));
    }
  }

 private:
  std::unique_ptr<VocabularyLoad> start(VocabularyLoad::Description description) {
    return std::make_unique<VocabularyLoad>(database_, schema_, std::move(description), [this] {
      if (!std::exchange(changed_, true)) unwatch_vocabulary(database_, schema_);
    });
  }

  Release& release_for(const File& file, VocabularyFile kind) {
    const bool is_network = layout_of(kind.table).is_network();
    const bool is_medgen = kind.format == VocabularyFormat::MedGen;
    const std::string name(is_network ? kSemanticNetworkName : is_medgen ? "MedGen" : "UMLS");
    if (const auto found = releases_.find(name); found != releases_.end()) return found->second;
    const Subset::Names sources = is_network ? Subset::Names() : sources_;
    const Subset::Names languages = is_network ? Subset::Names() : languages_;
    auto load = start({name, is_medgen ? "medgen" : "rrf", umls_release_in(file.path()),
                       as_json(sources), as_json(languages)});
    return releases_.try_emplace(name, std::move(load), sources, languages).first->second;
  }

  void load(const File& file, const Terminology& terminology, const std::string& format) {
    const auto [earlier, is_first] = terminology_paths_.emplace(terminology.name, file.path());
    if (!is_first) fail_twice(earlier->second, file.path());
    const auto load = start({terminology.name, format, terminology.version});
    write_rows(terminology, [&](const RowBlock& rows) { load->writer(rows.table).write(rows); });
    reports_.emplace_back(load->finish(true));
  }

  void check_options() const {
    Subset::Names sources;
    Subset::Names languages;
    for (const auto& [name, release] : releases_) {
      const Subset& subset = release.subset();
      sources.insert(subset.sources_seen().begin(), subset.sources_seen().end());
      languages.insert(subset.languages_seen().begin(), subset.languages_seen().end());
    }
    require_seen("sources", sources_, sources);
    require_seen("languages", languages_, languages);
  }

  bool has_names() {
    return database_.has_table(schema_, "umls_mrconso") &&
           database_.prepare("SELECT 1 FROM " + sqlite::qualified(schema_, "umls_mrconso")).step();
  }

  bool has_current_index() {
    try {
      return IndexStore(database_).open(schema_) != nullptr;
    } catch (const UsageError&) {
      return false;
    }
  }

  sqlite::Database& database_;
  std::string schema_;
  Subset::Names sources_;
  Subset::Names languages_;
  std::map<std::string, Release> releases_;
  std::map<std::string, std::string> terminology_paths_;  // By name.
  Json::Array reports_;
  uint64_t unused_files_ = 0;
  bool changed_ = false;
};

}  // namespace

std::unique_ptr<Importer> make_vocabulary_importer(sqlite::Database& database,
                                                   const ImportSettings& settings) {
  return std::make_unique<VocabularyImporter>(database, settings);
}

}  // namespace medsum
