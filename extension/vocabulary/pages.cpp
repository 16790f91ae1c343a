#include "vocabulary/pages.h"

#include <algorithm>
#include <cstring>

#include "base/interrupt.h"
#include "base/strings.h"
#include "base/workers.h"

namespace medsum {
namespace {

// A page and its row header fit one database page of the default size. Only a record that is
// longer by itself makes a longer page.
constexpr size_t kPageBytes = 4040;
constexpr size_t kMaxRecordsPerPage = kPageBytes / sizeof(uint32_t);

constexpr uint32_t kMaxRecords = 1 << 30;

struct ManifestHeader {
  std::array<char, 12> magic{'m', 'e', 'd', 's', 'u', 'm', ' ', 'i', 'n', 'd', 'e', 'x'};
  uint32_t version = kIndexVersion;
};

template <class Element>
void append_raw(std::string& bytes, const Element* elements, size_t count = 1) {
  bytes.append(reinterpret_cast<const char*>(elements), count * sizeof(Element));
}

size_t offsets_size(size_t records) { return (records + 1) * sizeof(uint32_t); }

// The list of pages, with the manifest itself as page 0.
std::vector<PageInfo> parse_manifest(std::string_view manifest) {
  ManifestHeader header;
  if (manifest.size() < sizeof header || !manifest.starts_with({header.magic.data(), 12})) {
    throw DamagedIndex("its manifest is not one");
  }
  std::memcpy(&header, manifest.data(), sizeof header);
  if (header.version != kIndexVersion) {
    throw UnusableIndex("stale", concat("the vocabulary index is of version ", header.version,
                                        ", and this medsum reads version ", kIndexVersion,
                                        ": rebuild it with SELECT medsum_compile()"));
  }
  manifest.remove_prefix(sizeof header);
  if (manifest.size() % sizeof(PageInfo) != 0) throw DamagedIndex("its manifest is cut short");
  std::vector<PageInfo> pages(1 + manifest.size() / sizeof(PageInfo));
  std::memcpy(pages.data() + 1, manifest.data(), manifest.size());
  return pages;
}

bool has_valid_offsets(const PageBytes& page, uint32_t records) {
  const std::span offsets(reinterpret_cast<const uint32_t*>(page.data()), records + 1);
  return offsets.front() == offsets_size(records) && offsets.back() == page.size() &&
         std::ranges::is_sorted(offsets);
}

}  // namespace

DamagedIndex::DamagedIndex(std::string_view cause)
    : UnusableIndex("damaged", concat("the vocabulary index is damaged (", cause,
                                      "): rebuild it with SELECT medsum_compile()")) {}

void PageWriter::add_bytes(Section section, std::string_view record) {
  const size_t size = offsets_size(record_sizes_.size() + 1) + records_.size() + record.size();
  if (section != section_ || size > kPageBytes) flush();
  section_ = section;
  record_sizes_.push_back(static_cast<uint32_t>(record.size()));
  records_ += record;
}

void PageWriter::flush() {
  if (record_sizes_.empty()) return;
  check_interrupt();
  std::string page;
  auto offset = static_cast<uint32_t>(offsets_size(record_sizes_.size()));
  page.reserve(offset + records_.size());
  append_raw(page, &offset);
  for (const uint32_t size : record_sizes_) append_raw(page, &(offset += size));
  page += records_;
  pages_.push_back({.checksum = hash_bytes(page),
                    .size = offset,
                    .records = static_cast<uint16_t>(record_sizes_.size()),
                    .section = static_cast<uint16_t>(section_)});
  sink_(static_cast<uint32_t>(pages_.size()), page);
  bytes_written_ += page.size();
  record_sizes_.clear();
  records_.clear();
}

std::string PageWriter::finish() {
  flush();
  const ManifestHeader header;
  std::string manifest;
  append_raw(manifest, &header);
  append_raw(manifest, pages_.data(), pages_.size());
  sink_(kManifestPage, manifest);
  bytes_written_ += manifest.size();
  return content_digest(manifest);
}

PageCache::PageCache(std::string_view manifest, Validator validate)
    : validate_(std::move(validate)),
      pages_(parse_manifest(manifest)),
      slots_(pages_.size()),
      stored_bytes_(manifest.size()) {
  for (uint32_t number = 1; number < pages_.size(); ++number) {
    const auto misdescribed = [&] {
      return DamagedIndex(concat("its manifest misdescribes page ", number));
    };
    const PageInfo& page = pages_[number];
    if (page.section >= kSectionCount || page.records == 0 || page.records > kMaxRecordsPerPage ||
        page.size < offsets_size(page.records)) {
      throw misdescribed();
    }
    Directory& section = directories_[page.section];
    if (section.records == 0) section.first_page = section.end_page = number;
    if (section.end_page++ != number || section.records > kMaxRecords) throw misdescribed();
    slots_[number].first_record = section.records;
    slots_[number].end_record = section.records += page.records;
    section.page_of_block.resize((section.records + kRecordsPerBlock - 1) / kRecordsPerBlock,
                                 number);
    section.bytes += page.size;
    stored_bytes_ += page.size;
  }
}

PageBytes PageCache::read(uint32_t number, const PageReader& reader) const {
  PageBytes page;
  on_calling_thread([&] { page = reader(number); });
  const PageInfo& info = pages_[number];
  if (page.empty()) throw DamagedIndex(concat("page ", number, " is missing"));
  if (page.size() != info.size || hash_bytes({page.data(), page.size()}) != info.checksum) {
    throw DamagedIndex(concat("page ", number, " fails its checksum"));
  }
  if (!has_valid_offsets(page, info.records)) {
    throw DamagedIndex(concat("page ", number, " has records out of bounds"));
  }
  validate_(static_cast<Section>(info.section), page.data(), info.records);
  return page;
}

const char* PageCache::load(Slot& slot, const PageReader& reader) {
  PageBytes page = read(static_cast<uint32_t>(&slot - slots_.data()), reader);
  const std::lock_guard lock(mutex_);
  if (slot.page == nullptr) {  // Unless another thread was faster.
    loaded_bytes_ += page.size();
    slot.page = memory_.keep(std::move(page));
  }
  return slot.page;
}

void PageCache::scan(Section section, const PageReader& reader,
                     const std::function<void(const char*, uint32_t)>& visit) const {
  on_calling_thread([&] {  // One hand-over, rather than one for each page.
    const Directory& pages = directory(section);
    for (uint32_t number = pages.first_page; number < pages.end_page; ++number) {
      check_interrupt();
      visit(read(number, reader).data(), pages_[number].records);
    }
  });
}

}  // namespace medsum
