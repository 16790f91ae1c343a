// The stored form of the index: sections of numbered records, cut into pages that are read on
// demand. docs/index.md describes the layout.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "base/hash.h"
#include "vocabulary/page_memory.h"

namespace medsum {

static_assert(std::endian::native == std::endian::little, "pages are used in place");

// Raise it whenever the layout, the term keys, the tokens or the stems change.
inline constexpr uint32_t kIndexVersion = 1;

// A record is an array of the element named here.
enum class Section : uint8_t {
  Cuis,  // By concept: char.
  Names,
  Types,      // By concept: TypeId.
  Hypernyms,  // By concept: ConceptId.
  Parents,
  OtherRelated,
  Neighbours,
  Profiles,     // By concept: ProfileWord.
  TypeLabels,   // By type: char, as "TUI|abbreviation|name".
  TypeLinks,    // By type: TypeId.
  TypeWords,    // By type: uint32_t.
  CuiBuckets,   // By bucket_of(hash_bytes(cui)): CuiEntry.
  TermBuckets,  // By bucket_of(term key): TermEntry.
};
inline constexpr size_t kSectionCount = static_cast<size_t>(Section::TermBuckets) + 1;

// A hash's high half picks its bucket, and its low half is the `check` in the bucket's entries.
constexpr uint32_t bucket_of(Hash hash, uint32_t buckets) { return ((hash >> 32) * buckets) >> 32; }

struct CuiEntry {
  uint32_t check = 0;
  uint32_t id = 0;
};

// Compiling the index again cures it.
class UnusableIndex : public UsageError {
 public:
  UnusableIndex(const char* state, const std::string& message)
      : UsageError(message), state_(state) {}
  const char* state() const { return state_; }  // "missing", "stale" or "damaged".

 private:
  const char* state_;
};

class DamagedIndex : public UnusableIndex {
 public:
  explicit DamagedIndex(std::string_view cause);
};

using PageBytes = std::vector<char>;
using PageSink = std::function<void(uint32_t number, std::string_view bytes)>;
// Gives no bytes for a missing page. It is called through on_calling_thread().
using PageReader = std::function<PageBytes(uint32_t number)>;

inline constexpr uint32_t kManifestPage = 0;

// What the manifest says about each other page.
struct PageInfo {
  Hash checksum = 0;
  uint32_t size = 0;
  uint16_t records = 0;
  uint16_t section = 0;
};

// A page holds the offsets of its n records and of their end, and then the records.
template <class Element>
std::span<const Element> page_record(const char* page, uint32_t index) {
  const auto* offsets = reinterpret_cast<const uint32_t*>(page);
  return {reinterpret_cast<const Element*>(page + offsets[index]),
          (offsets[index + 1] - offsets[index]) / sizeof(Element)};
}

// All its records as one array.
template <class Element>
std::span<const Element> page_elements(const char* page, uint32_t records) {
  const auto* offsets = reinterpret_cast<const uint32_t*>(page);
  return {reinterpret_cast<const Element*>(page + offsets[0]),
          (offsets[records] - offsets[0]) / sizeof(Element)};
}

class PageWriter {
 public:
  explicit PageWriter(PageSink sink) : sink_(std::move(sink)) {}

  // Appends the section's next record. Sections are written one after another, in any order.
  template <class Range>
  void add(Section section, const Range& record) {
    add_bytes(section, {reinterpret_cast<const char*>(std::data(record)),
                        std::size(record) * sizeof(*std::data(record))});
  }
  // Writes the manifest and returns its digest, which stands for the whole index.
  std::string finish();
  uint64_t bytes_written() const { return bytes_written_; }

 private:
  void add_bytes(Section section, std::string_view record);
  void flush();

  PageSink sink_;
  std::vector<PageInfo> pages_;
  Section section_{};
  std::vector<uint32_t> record_sizes_;
  std::string records_;
  uint64_t bytes_written_ = 0;
};

// The pages of one index that have been read so far. Safe on any thread.
class PageCache {
 public:
  // Throws DamagedIndex if a page's records break a rule of their section.
  using Validator = std::function<void(Section, const char* page, uint32_t records)>;

  PageCache(std::string_view manifest, Validator validate);

  uint32_t record_count(Section section) const { return directory(section).records; }
  uint64_t stored_bytes() const { return stored_bytes_; }
  uint64_t stored_bytes(Section section) const { return directory(section).bytes; }
  uint64_t loaded_bytes() const { return loaded_bytes_; }

  template <class Element>
  std::span<const Element> record(Section section, uint32_t index, const PageReader& reader) {
    const auto [page, place] = locate(section, index, reader);
    return page_record<Element>(page, place);
  }

  // Starts to fetch from memory the record `index_of(item)` of each item. A record's offsets and
  // its bytes are fetched in separate loops, in each of which all the reads overlap.
  template <class Item, class IndexOf>
  void prefetch(Section section, std::span<const Item> items, const IndexOf& index_of,
                const PageReader& reader) {
    std::array<Place, 64> places;
    while (!items.empty()) {
      const size_t count = std::min(items.size(), places.size());
      for (size_t i = 0; i < count; ++i) {
        places[i] = locate(section, index_of(items[i]), reader);
        __builtin_prefetch(places[i].page + places[i].record * sizeof(uint32_t));
      }
      for (const Place& place : std::span(places).first(count)) {
        const std::span<const char> bytes = page_record<char>(place.page, place.record);
        __builtin_prefetch(bytes.data());
        __builtin_prefetch(bytes.data() + bytes.size());
      }
      items = items.subspan(count);
    }
  }

  // Visits a section's pages in order, and does not keep them.
  void scan(Section section, const PageReader& reader,
            const std::function<void(const char* page, uint32_t records)>& visit) const;

 private:
  static constexpr uint32_t kRecordsPerBlock = 32;
  struct Slot {
    std::atomic<const char*> page = nullptr;  // Null until it has been read.
    uint32_t first_record = 0;
    uint32_t end_record = 0;
  };
  // A section's pages have consecutive numbers.
  struct Directory {
    uint32_t first_page = 0;
    uint32_t end_page = 0;
    uint32_t records = 0;
    uint64_t bytes = 0;
    std::vector<uint32_t> page_of_block;  // Where each block's first record is.
  };

  struct Place {
    const char* page;
    uint32_t record;
  };

  Place locate(Section section, uint32_t index, const PageReader& reader) {
    const Directory& pages = directory(section);
    if (index >= pages.records) throw DamagedIndex("a record is missing");
    Slot* slot = &slots_[pages.page_of_block[index / kRecordsPerBlock]];
    while (slot->end_record <= index) ++slot;
    const char* page = slot->page.load(std::memory_order_acquire);
    return {page != nullptr ? page : load(*slot, reader), index - slot->first_record};
  }
  const Directory& directory(Section section) const {
    return directories_[static_cast<size_t>(section)];
  }
  PageBytes read(uint32_t number, const PageReader& reader) const;
  const char* load(Slot& slot, const PageReader& reader);

  Validator validate_;
  std::vector<PageInfo> pages_;  // By number.
  std::vector<Slot> slots_;      // By number.
  std::array<Directory, kSectionCount> directories_;
  uint64_t stored_bytes_ = 0;
  std::atomic<uint64_t> loaded_bytes_ = 0;
  std::mutex mutex_;  // Guards memory_. It is never held while a page is read.
  PageMemory memory_;
};

}  // namespace medsum
