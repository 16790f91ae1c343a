#include "io/parts.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/strings.h"
#include "io/names.h"

namespace medsum::io {
namespace {

using Parts = std::map<uint32_t, Entry>;  // By number.

// The parts' bytes as they are stored: gzip members in a row are themselves a gzip file.
class JoinedStream final : public Stream {
 public:
  explicit JoinedStream(std::shared_ptr<const Parts> parts)
      : parts_(std::move(parts)), next_(parts_->begin()) {}

  size_t read(std::span<char> buffer) override {
    while (!buffer.empty()) {
      if (const size_t count = current_ ? current_->read(buffer) : 0) return count;
      if (next_ == parts_->end()) break;
      current_ = next_->second.open();
      ++next_;
    }
    return 0;
  }

 private:
  std::shared_ptr<const Parts> parts_;
  Parts::const_iterator next_;
  std::unique_ptr<Stream> current_;
};

// "a/1-meta.nlm/META/MRREL.RRF" is "a/META/MRREL.RRF".
std::string without_nlm(std::string_view path) {
  const size_t at = path.rfind(".nlm/");
  if (at == std::string_view::npos) return std::string(path);
  return concat(folder_of(path.substr(0, at)), path.substr(at + 5));
}

struct SplitFile {
  std::string path;
  Parts parts;
  bool is_gzipped = false;

  void add(const Part& part, const Entry& entry) {
    if (parts.empty() || part.number < parts.begin()->first) path = part.whole;
    if (parts.empty()) is_gzipped = part.is_gzipped;
    if (is_gzipped != part.is_gzipped || !parts.emplace(part.number, entry).second) {
      throw InputError(concat(path, ": only some of its parts are gzipped, or one is there twice"));
    }
  }

  Entry join() const {
    uint32_t expected = std::min(1U, parts.begin()->first);
    uint64_t size = 0;
    for (const auto& [number, part] : parts) {
      if (number != expected++) throw InputError(part.path + ": the part before it is missing");
      size += part.size;
    }
    return {path, size, [shared = std::make_shared<const Parts>(parts)] {
              return std::make_unique<JoinedStream>(shared);
            }};
  }
};

}  // namespace

std::vector<Entry> sort_and_join(std::vector<Entry> entries) {
  std::vector<Entry> joined;
  std::map<std::string, SplitFile> split_files;
  for (Entry& entry : entries) {
    if (const std::optional<Part> part = part_in(entry.path)) {
      split_files[without_nlm(part->whole)].add(*part, entry);
    } else {
      joined.push_back(std::move(entry));
    }
  }
  for (const auto& [key, file] : split_files) joined.push_back(file.join());
  std::ranges::stable_sort(joined, {}, &Entry::path);
  return joined;
}

}  // namespace medsum::io
