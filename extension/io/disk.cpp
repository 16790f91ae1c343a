#include "io/disk.h"

#ifndef _WIN32
#include <dirent.h>
#endif

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <set>
#include <system_error>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "io/names.h"

namespace medsum::io {
namespace {

namespace fs = std::filesystem;

// Stands for the size of a pipe, in the limit on expansion.
constexpr uint64_t kAssumedPipeBytes = uint64_t{1} << 30;

std::string text_of(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return printable_name({text.begin(), text.end()});
}

std::string last_error() { return std::generic_category().message(errno); }

class DiskFile final : public RandomAccess {
 public:
  DiskFile(const fs::path& path, uint64_t size) : file_(path, std::ios::binary), size_(size) {
    if (!file_) throw InputError("cannot open it: " + last_error());
  }

  uint64_t size() const override { return size_; }
  size_t read_at(uint64_t offset, std::span<char> buffer) override {
    file_.clear();
    if (offset != offset_ && !file_.seekg(static_cast<std::streamoff>(offset))) {
      throw InputError("cannot move within it: " + last_error());
    }
    file_.read(buffer.data(), static_cast<std::streamsize>(buffer.size()));
    if (file_.bad()) throw InputError("cannot read it: " + last_error());
    offset_ = offset + file_.gcount();
    return file_.gcount();
  }

 private:
  std::ifstream file_;
  uint64_t size_;
  uint64_t offset_ = 0;
};

Entry entry_for(const fs::path& path) {
  std::error_code error;
  uint64_t size = fs::file_size(path, error);
  if (error) size = fs::is_fifo(path, error) ? kAssumedPipeBytes : 0;
  return {text_of(path), size, [native = path.native(), size] {
            return read_in_order(std::make_shared<DiskFile>(native, size));
          }};
}

// Not directory_iterator where it can be avoided: libstdc++'s ends the process if memory runs out.
std::vector<fs::path> children_of(const fs::path& folder) {
#ifdef _WIN32
  return {fs::directory_iterator(folder), fs::directory_iterator()};
#else
  const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir(folder.c_str()), closedir);
  std::vector<fs::path> children;
  while (listing) {
    check_interrupt();
    errno = 0;
    const dirent* child = readdir(listing.get());
    if (child == nullptr) break;
    const std::string_view name = child->d_name;
    if (name != "." && name != "..") children.push_back(folder / name);
  }
  if (errno == 0) return children;
  const std::string cause = last_error();
  throw InputError(concat(text_of(folder), ": cannot list it: ", cause));
#endif
}

std::vector<Entry> list_folder(const fs::path& root) {
  std::vector<Entry> entries;
  std::set<fs::path> seen;
  // Real folders come before links, so that a file's path does not depend on the listing's order.
  std::set<std::pair<bool, fs::path>> pending{{false, root}};
  while (!pending.empty()) {
    const auto [is_linked, folder] = pending.extract(pending.begin()).value();
    if (!seen.insert(fs::canonical(folder)).second) continue;
    for (const fs::path& child : children_of(folder)) {
      check_interrupt();
      if (is_clutter(text_of(child.filename()))) continue;
      std::error_code broken_link;  // Listed, so that it is reported as unreadable.
      const fs::file_status status = fs::status(child, broken_link);
      if (fs::is_directory(status)) {
        pending.emplace(is_linked || fs::is_symlink(child), child);
      } else if (broken_link || fs::is_regular_file(status)) {
        entries.push_back(entry_for(child));
      }
    }
  }
  return entries;
}

std::vector<Entry> list_parts(const fs::path& folder, std::string_view whole) {
  std::vector<Entry> entries;
  for (const fs::path& child : children_of(folder)) {
    const std::string path = text_of(child);
    const std::optional<Part> part = part_in(path);
    if (part && part->whole == whole) entries.push_back(entry_for(child));
  }
  return entries;
}

// Absolute and without "." or "..". A file keeps its own name, even if it is a link.
fs::path full_path(const fs::path& path) {
  if (fs::is_directory(path)) return fs::canonical(path);
  return fs::canonical(fs::absolute(path).parent_path()) / path.filename();
}

}  // namespace

Listing list_disk(const std::string& path) try {
  const fs::path given(std::u8string(path.begin(), path.end()));
  if (contains(path, {"\0", 1}) || !fs::exists(given)) {
    throw InputError(concat(printable_name(path), ": no such file or folder"));
  }
  const fs::path root = full_path(given);
  if (fs::is_directory(root)) return {true, list_folder(root)};
  const std::string text = text_of(root);
  if (const std::optional<Part> part = part_in(text)) {
    return {false, list_parts(root.parent_path(), part->whole)};
  }
  return {false, {entry_for(root)}};
} catch (const fs::filesystem_error& error) {
  throw InputError(concat(text_of(error.path1()), ": ", error.code().message()));
}

}  // namespace medsum::io
