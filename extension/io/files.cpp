#include "io/files.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "io/disk.h"
#include "io/inflate.h"
#include "io/names.h"
#include "io/parts.h"
#include "io/progress.h"
#include "io/tar.h"
#include "io/zip.h"

namespace medsum {
namespace io {
namespace {

constexpr unsigned kMaxNesting = 8;  // Of archives in archives, and of gzip in gzip.
constexpr size_t kMaxBufferedZipBytes = size_t{1} << 30;  // A zip that is in a tar, or split.

// Runs `work`, and names `path` in its error.
template <class Work>
auto naming(const std::string& path, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError(concat(path, ": ", error.what()));
  }
}

uint64_t total_size(const std::vector<Entry>& entries) {
  return std::accumulate(entries.begin(), entries.end(), uint64_t{0},
                         [](uint64_t sum, const Entry& entry) { return sum + entry.size; });
}

// Passes reads on to a stream that something else owns, and reports their sizes.
class Tap final : public Stream {
 public:
  explicit Tap(std::shared_ptr<Stream> source, std::function<void(size_t)> on_read = {})
      : source_(std::move(source)), on_read_(std::move(on_read)) {}

  size_t read(std::span<char> buffer) override {
    const size_t count = source_->read(buffer);
    if (on_read_) on_read_(count);
    return count;
  }
  std::shared_ptr<RandomAccess> random_access() override { return source_->random_access(); }

 private:
  std::shared_ptr<Stream> source_;
  std::function<void(size_t)> on_read_;
};

void refuse_other_compression(std::string_view head) {
  using namespace std::string_view_literals;
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSignatures{
      {{"\xFD\x37zXZ\0"sv, "xz"},
       {"\x28\xB5\x2F\xFD", "zstd"},
       {"7z\xBC\xAF\x27\x1C", "7-Zip"},
       {"Rar!\x1A\x07", "RAR"},
       {"BZh91AY&SY", "bzip2"}}};
  for (const auto& [signature, program] : kSignatures) {
    if (head.starts_with(signature)) {
      throw InputError(concat("it is compressed with ", program,
                              ", and only zip, tar and gzip are read: unpack it first"));
    }
  }
}

std::unique_ptr<Lookahead> decompress(std::unique_ptr<Stream> stored, const Budget& budget) {
  auto content = std::make_unique<Lookahead>(std::move(stored));
  for (unsigned layers = 0; is_gzip(content->head()); ++layers) {
    if (layers == kMaxNesting) throw InputError("it is gzipped too many times over");
    content = std::make_unique<Lookahead>(gunzip(std::move(content), budget));
  }
  refuse_other_compression(content->head());
  return content;
}

// An entry, opened and out of its gzip.
class OpenFile final : public File {
 public:
  OpenFile(Entry entry, Budget budget, bool is_in_collection,
           const std::function<std::unique_ptr<Stream>()>& open)
      : entry_(std::move(entry)), budget_(std::move(budget)), is_in_collection_(is_in_collection) {
    try {
      content_ = decompress(open(), budget_);
    } catch (const InputError& error) {
      mark_unreadable(error.what());
    }
  }

  const std::string& path() const override { return entry_.path; }
  bool is_in_collection() const override { return is_in_collection_; }
  std::string_view head() const override { return content_ ? content_->head() : ""; }
  bool is_readable() const override { return content_ != nullptr; }
  size_t read(std::span<char> buffer) override {
    if (!content_) throw InputError(fault_);
    return content_->read(buffer);
  }
  Reopen reopener() const override {
    return [entry = entry_, budget = budget_, is_in_collection = is_in_collection_] {
      return std::make_unique<OpenFile>(entry, budget, is_in_collection, entry.open);
    };
  }

  void mark_unreadable(std::string cause) { fault_ = std::move(cause); }
  std::unique_ptr<Stream> take_content() { return std::move(content_); }

 private:
  Entry entry_;
  Budget budget_;
  bool is_in_collection_;
  std::unique_ptr<Lookahead> content_;
  std::string fault_;
};

// The path of an archive's member, unless it is to be passed over.
std::optional<std::string> member_path(const std::string& archive, std::string_view name) {
  if (is_clutter(name) || name.ends_with('/')) return std::nullopt;
  while (name.starts_with("./") || name.starts_with('/')) name.remove_prefix(name.find('/') + 1);
  return concat(archive, '/', printable_name(std::string(name)));
}

std::vector<Entry> zip_members(const std::string& path, Stream& zip, const Budget& budget) {
  std::shared_ptr<RandomAccess> bytes = zip.random_access();
  if (!bytes) {
    bytes =
        in_memory(read_to_end([&](auto buffer) { return zip.read(buffer); }, kMaxBufferedZipBytes));
  }
  std::vector<Entry> members;
  for (Entry& member : list_zip(bytes, budget)) {
    if (std::optional<std::string> full = member_path(path, member.path)) {
      members.push_back({std::move(*full), member.size, std::move(member.open)});
    }
  }
  return members;
}

// Opens a tar's member by reading the archive again from its start.
std::unique_ptr<Stream> find_in_tar(const Entry& archive, const Budget& budget, size_t number) {
  auto tar = std::make_unique<TarReader>(decompress(archive.open(), budget));
  for (size_t i = 0; i <= number; ++i) {
    if (!tar->next()) throw InputError("the archive changed while it was being read");
  }
  return tar;
}

class Walk {
 public:
  Walk(const std::function<void(File&)>& visit, Listing listing)
      : visit_(visit),
        is_collection_(listing.is_folder),
        progress_("Importing", total_size(listing.entries), Progress::kBytes),
        total_(static_cast<double>(total_size(listing.entries))) {
    visit_all(std::move(listing.entries), {.weight = total_});
  }

  bool is_collection() const { return is_collection_; }

 private:
  struct Place {
    Budget budget;       // That of the file on disk; null above it.
    unsigned depth = 0;  // How many archives lie around it.
    double weight = 0;   // The bytes on disk that it stands for in the progress bar.

    Budget budget_for(const Entry& entry) const {
      return budget ? budget : std::make_shared<ExpansionBudget>(entry.size);
    }
  };

  void visit_all(std::vector<Entry> listed, const Place& place) {
    const std::vector<Entry> entries = sort_and_join(open_nlm_files(std::move(listed), place));
    const double weight_per_byte = place.weight / std::max<double>(1, total_size(entries));
    for (const Entry& entry : entries) {
      const Place own{place.budget_for(entry), place.depth, weight_per_byte * entry.size};
      const double end = position_ + own.weight;
      visit_one(entry, own, [&] {
        return std::make_unique<Tap>(entry.open(), [this, weight_per_byte, end](size_t bytes) {
          move_to(std::min(end, position_ + weight_per_byte * bytes));
        });
      });
      move_to(end);
    }
  }

  // Puts the members of .nlm files in their place, so that parts are joined across them.
  std::vector<Entry> open_nlm_files(std::vector<Entry> listed, const Place& place) {
    std::vector<Entry> entries;
    for (Entry& entry : listed) {
      if (!entry.path.ends_with(".nlm")) {
        entries.push_back(std::move(entry));
        continue;
      }
      is_collection_ = true;
      naming(entry.path, [&] {
        std::ranges::move(zip_members(entry.path, *entry.open(), place.budget_for(entry)),
                          std::back_inserter(entries));
      });
    }
    return entries;
  }

  void visit_one(const Entry& entry, const Place& place,
                 const std::function<std::unique_ptr<Stream>()>& open) {
    check_interrupt();
    OpenFile file(entry, place.budget, is_collection_, open);
    const bool zip = is_zip(file.head()) && !is_packaged_document(entry.path);
    if (!zip && !is_tar(file.head())) return visit_(file);

    if (place.depth == kMaxNesting) {
      throw InputError(concat(entry.path, ": archives nest more than ", kMaxNesting, " deep"));
    }
    is_collection_ = true;
    const Place inside{place.budget, place.depth + 1, zip ? place.weight : 0};
    if (!zip) return visit_tar(entry, file.take_content(), inside);
    std::vector<Entry> members;
    try {
      members = zip_members(entry.path, *file.take_content(), place.budget);
    } catch (const InputError& error) {
      if (!file.is_in_collection()) throw InputError(concat(entry.path, ": ", error.what()));
      file.mark_unreadable(error.what());
      return visit_(file);
    }
    visit_all(std::move(members), inside);
  }

  void visit_tar(const Entry& archive, std::unique_ptr<Stream> content, const Place& place) {
    const auto tar = std::make_shared<TarReader>(std::move(content));
    std::vector<Entry> parts;  // They come in any order, so they are read at the end.
    for (size_t number = 0;; ++number) {
      const std::optional<std::string> name = naming(archive.path, [&] { return tar->next(); });
      if (!name) break;
      std::optional<std::string> path = member_path(archive.path, *name);
      if (!path) continue;
      Entry member{std::move(*path), 0, [archive, budget = place.budget, number] {
                     return find_in_tar(archive, budget, number);
                   }};
      if (part_in(member.path)) {
        parts.push_back(std::move(member));
      } else {
        visit_one(member, place, [&] { return std::make_unique<Tap>(tar); });
      }
    }
    visit_all(std::move(parts), place);
  }

  void move_to(double position) {
    position = std::min(position, total_);  // An archive can misstate its members' sizes.
    if (position <= position_) return;
    progress_.advance(static_cast<uint64_t>(position) - static_cast<uint64_t>(position_));
    position_ = position;
  }

  const std::function<void(File&)>& visit_;
  bool is_collection_;
  Progress progress_;
  double total_;
  double position_ = 0;
};

}  // namespace
}  // namespace io

std::string File::name() const {
  std::string name = to_lower(io::base_name(path()));
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  return name;
}

std::string File::read_all(size_t limit) {
  return io::read_to_end([this](std::span<char> buffer) { return read(buffer); }, limit);
}

bool for_each_file(const std::string& path, const std::function<void(File&)>& visit) {
  return io::Walk(visit, io::list_disk(path)).is_collection();
}

bool for_each_file_in(std::string bytes, const std::string& name,
                      const std::function<void(File&)>& visit) {
  const std::shared_ptr<io::RandomAccess> content = io::in_memory(std::move(bytes));
  const io::Entry entry{name, content->size(), [content] { return io::read_in_order(content); }};
  return io::Walk(visit, {.entries = {entry}}).is_collection();
}

}  // namespace medsum
