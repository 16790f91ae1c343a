#include "vocabulary/vocabulary.h"

#include <algorithm>

#include "base/large_vector.h"
#include "vocabulary/loaded_index.h"
#include "vocabulary/term_entry.h"

namespace medsum {
namespace {

std::string_view as_text(std::span<const char> record) { return {record.data(), record.size()}; }

// Removes the text up to the first '|' and returns it.
std::string_view take_field(std::string_view& text) {
  const std::string_view field = text.substr(0, text.find('|'));
  text.remove_prefix(std::min(field.size() + 1, text.size()));
  return field;
}

// The entries of `key` in a section of hash buckets.
template <class Entry>
std::span<const Entry> find_entries(PageCache& pages, const PageReader& reader, Section section,
                                    Hash key) {
  const auto bucket =
      pages.record<Entry>(section, bucket_of(key, pages.record_count(section)), reader);
  const auto has_key = [&](const Entry& entry) {
    return entry.check == static_cast<uint32_t>(key);
  };
  const auto first = std::ranges::find_if(bucket, has_key);
  return {first, std::find_if_not(first, bucket.end(), has_key)};
}

struct WholeGraph {
  LargeVector<uint32_t> first_edge{0};
  LargeVector<ConceptId> targets;
};

}  // namespace

Vocabulary::Vocabulary(std::shared_ptr<LoadedIndex> index, PageReader read_page)
    : index_(std::move(index)), read_page_(std::move(read_page)) {}

std::string_view Vocabulary::digest() const { return index_->digest(); }

uint32_t Vocabulary::concept_count() const { return index_->pages().record_count(Section::Cuis); }

std::optional<ConceptId> Vocabulary::find(std::string_view cui) const {
  for (const CuiEntry& entry :
       find_entries<CuiEntry>(index_->pages(), read_page_, Section::CuiBuckets, hash_bytes(cui))) {
    if (this->cui(entry.id) == cui) return entry.id;
  }
  return std::nullopt;
}

std::string_view Vocabulary::cui(ConceptId id) const {
  return as_text(index_->pages().record<char>(Section::Cuis, id, read_page_));
}

std::string_view Vocabulary::name(ConceptId id) const {
  return as_text(index_->pages().record<char>(Section::Names, id, read_page_));
}

std::span<const SemanticType> Vocabulary::semantic_types() const {
  using Types = std::vector<SemanticType>;
  static const char key = 0;
  return *static_cast<const Types*>(derive(&key, [this] {
    PageCache& pages = index_->pages();
    auto types = std::make_shared<Types>(pages.record_count(Section::TypeLabels));
    for (uint32_t id = 0; id < types->size(); ++id) {
      SemanticType& type = (*types)[id];
      type.name = as_text(pages.record<char>(Section::TypeLabels, id, read_page_));
      type.tui = take_field(type.name);
      type.abbreviation = take_field(type.name);
      for (const TypeId other : pages.record<TypeId>(Section::TypeLinks, id, read_page_)) {
        type.associated_with.set(other);
        (*types)[other].associated_with.set(id);
      }
    }
    return types;
  }));
}

std::span<const TypeId> Vocabulary::types(ConceptId id) const {
  return index_->pages().record<TypeId>(Section::Types, id, read_page_);
}

std::span<const ConceptId> Vocabulary::hypernyms(ConceptId id) const {
  return index_->pages().record<ConceptId>(Section::Hypernyms, id, read_page_);
}

std::span<const ConceptId> Vocabulary::parents(ConceptId id) const {
  return index_->pages().record<ConceptId>(Section::Parents, id, read_page_);
}

std::span<const ConceptId> Vocabulary::other_related(ConceptId id) const {
  return index_->pages().record<ConceptId>(Section::OtherRelated, id, read_page_);
}

std::span<const ConceptId> Vocabulary::neighbours(ConceptId id) const {
  return index_->pages().record<ConceptId>(Section::Neighbours, id, read_page_);
}

RelationGraph Vocabulary::relation_graph() const {
  static const char key = 0;
  const auto& graph = *static_cast<const WholeGraph*>(derive(&key, [this] {
    auto whole = std::make_shared<WholeGraph>();
    whole->first_edge.reserve(concept_count() + 1);
    // Until the pages are read, their size is only the manifest's word.
    constexpr uint64_t kMostReservedBytes = uint64_t{256} << 20;
    const uint64_t bytes = index_->pages().stored_bytes(Section::Neighbours);
    whole->targets.reserve(std::min(bytes, kMostReservedBytes) / sizeof(ConceptId));
    index_->pages().scan(Section::Neighbours, read_page_, [&](const char* page, uint32_t records) {
      for (uint32_t i = 0; i < records; ++i) {
        const size_t edges = page_record<ConceptId>(page, i).size();
        whole->first_edge.push_back(whole->first_edge.back() + edges);
      }
      const auto targets = page_elements<ConceptId>(page, records);
      whole->targets.insert(whole->targets.end(), targets.begin(), targets.end());
    });
    return whole;
  }));
  return {graph.first_edge, graph.targets};
}

std::span<const ProfileWord> Vocabulary::profile(ConceptId id) const {
  return index_->pages().record<ProfileWord>(Section::Profiles, id, read_page_);
}

std::span<const uint32_t> Vocabulary::type_words(TypeId type) const {
  return index_->pages().record<uint32_t>(Section::TypeWords, type, read_page_);
}

std::span<const TermEntry> Vocabulary::term_entries(uint64_t key) const {
  return find_entries<TermEntry>(index_->pages(), read_page_, Section::TermBuckets, key);
}

void Vocabulary::prefetch_terms(std::span<const uint64_t> keys) const {
  const uint32_t buckets = index_->pages().record_count(Section::TermBuckets);
  const auto bucket = [buckets](uint64_t key) { return bucket_of(key, buckets); };
  index_->pages().prefetch(Section::TermBuckets, keys, bucket, read_page_);
}

void Vocabulary::prefetch_labels(std::span<const ConceptId> ids) const {
  for (const Section section : {Section::Cuis, Section::Names, Section::Types}) {
    index_->pages().prefetch(section, ids, std::identity(), read_page_);
  }
}

const void* Vocabulary::derive(const void* key,
                               const std::function<std::shared_ptr<const void>()>& compute) const {
  const void* known = index_->find_derived(key);
  return known != nullptr ? known : index_->keep_derived(key, compute());
}

}  // namespace medsum
