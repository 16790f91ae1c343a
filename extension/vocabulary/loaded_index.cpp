#include "vocabulary/loaded_index.h"

#include <algorithm>

#include "text/unicode.h"
#include "vocabulary/term_entry.h"
#include "vocabulary/vocabulary.h"

namespace medsum {
namespace {

constexpr std::string_view kOutOfRange = "a record holds a value out of range";

// Checks that each record is a whole number of elements, and that `is_valid(record)`.
template <class Element, class Predicate>
void check_records(const char* page, uint32_t records, const Predicate& is_valid) {
  const auto* offsets = reinterpret_cast<const uint32_t*>(page);
  for (uint32_t i = 0; i < records; ++i) {
    if ((offsets[i + 1] - offsets[i]) % sizeof(Element) != 0 ||
        !is_valid(page_record<Element>(page, i))) {
      throw DamagedIndex(kOutOfRange);
    }
  }
}

// The same for a rule on single elements, in one pass over the page with no branch to mispredict.
template <class Element, class Predicate>
void check_elements(const char* page, uint32_t records, const Predicate& is_valid) {
  check_records<Element>(page, records, [](auto /*record*/) { return true; });
  const std::span<const Element> all = page_elements<Element>(page, records);
  size_t valid = 0;
  for (const Element& element : all) valid += is_valid(element) ? 1 : 0;
  if (valid != all.size()) throw DamagedIndex(kOutOfRange);
}

// Checks that each record is a set of ids below `limit`, in ascending order.
template <class Id>
void check_id_sets(const char* page, uint32_t records, uint32_t limit) {
  check_records<Id>(page, records, [&](std::span<const Id> ids) {
    return ids.empty() || (ids.back() < limit &&
                           std::ranges::adjacent_find(ids, std::greater_equal()) == ids.end());
  });
}

void check_text(const char* page, uint32_t records) {
  check_records<char>(page, records, [](std::span<const char> text) {
    return text.empty() || !is_continuation(text.front());
  });
  const std::span<const char> all = page_elements<char>(page, records);
  try {
    require_utf8({all.data(), all.size()});
  } catch (const InputError&) {
    throw DamagedIndex("a name is not UTF-8");
  }
}

bool is_profile(std::span<const ProfileWord> words) {
  const auto has_weight = [](ProfileWord word) { return word.weight > 0 && word.weight <= 1; };
  return std::ranges::all_of(words, has_weight) &&
         std::ranges::is_sorted(words, {}, &ProfileWord::stem);
}

}  // namespace

LoadedIndex::LoadedIndex(std::string_view manifest)
    : digest_(content_digest(manifest)),
      pages_(manifest, [this](Section section, const char* page, uint32_t records) {
        validate(section, page, records);
      }) {
  const auto agree = [&](Section first, std::initializer_list<Section> others) {
    return std::ranges::all_of(others, [&](Section other) {
      return pages_.record_count(other) == pages_.record_count(first);
    });
  };
  using enum Section;
  if (!agree(Cuis, {Names, Types, Hypernyms, Parents, OtherRelated, Neighbours, Profiles}) ||
      !agree(TypeLabels, {TypeLinks, TypeWords}) ||
      pages_.record_count(TypeLabels) > TypeSet().size()) {
    throw DamagedIndex("its sections disagree");
  }
}

void LoadedIndex::validate(Section section, const char* page, uint32_t records) const {
  const uint32_t concepts = pages_.record_count(Section::Cuis);
  switch (section) {
    case Section::Cuis:
    case Section::Names:
    case Section::TypeLabels:
      return check_text(page, records);
    case Section::Types:
    case Section::TypeLinks:
      return check_id_sets<TypeId>(page, records, pages_.record_count(Section::TypeLabels));
    case Section::Hypernyms:
      return check_records<ConceptId>(page, records, [&](std::span<const ConceptId> path) {
        return path.size() <= kMaxHypernyms &&
               std::ranges::all_of(path, [&](ConceptId id) { return id < concepts; });
      });
    case Section::Parents:
    case Section::OtherRelated:
    case Section::Neighbours:
      return check_id_sets<ConceptId>(page, records, concepts);
    case Section::Profiles:
      return check_records<ProfileWord>(page, records, is_profile);
    case Section::TypeWords:
      return check_records<uint32_t>(page, records, std::ranges::is_sorted);
    case Section::CuiBuckets:
      return check_elements<CuiEntry>(page, records,
                                      [&](CuiEntry entry) { return entry.id < concepts; });
    case Section::TermBuckets:
      return check_elements<TermEntry>(page, records, [&](TermEntry entry) {
        const uint32_t id = entry.is(TermEntry::kPrefix) ? 0 : entry.value;
        return id < concepts;
      });
  }
}

const void* LoadedIndex::find_derived(const void* key) {
  const std::lock_guard lock(mutex_);
  const auto found = derived_.find(key);
  return found == derived_.end() ? nullptr : found->second.get();
}

const void* LoadedIndex::keep_derived(const void* key, const std::shared_ptr<const void>& value) {
  const std::lock_guard lock(mutex_);
  return derived_.try_emplace(key, value).first->second.get();
}

}  // namespace medsum
