#include "io/zip.h"

#include <minizip/unzip.h>

#include <algorithm>
#include <exception>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"

namespace medsum::io {
namespace {

constexpr unsigned kEncryptedFlag = 1;
constexpr unsigned kStored = 0;
constexpr size_t kMaxNameBytes = 0xFFFF;

struct Member {
  unz_file_info64 info{};
  unz64_file_pos place{};
};

// Checks a member's checksum when its end is reached.
class CheckedStream final : public Stream {
 public:
  CheckedStream(std::unique_ptr<Stream> source, uLong expected)
      : source_(std::move(source)), expected_(expected) {}

  size_t read(std::span<char> buffer) override {
    const size_t count = source_->read(buffer);
    if (count > 0) {
      checksum_ = crc32_z(checksum_, reinterpret_cast<const Bytef*>(buffer.data()), count);
    } else if (!buffer.empty() && checksum_ != expected_) {
      throw InputError("the zip member is damaged (its checksum is wrong)");
    }
    return count;
  }
  std::shared_ptr<RandomAccess> random_access() override { return source_->random_access(); }

 private:
  std::unique_ptr<Stream> source_;
  uLong expected_;
  uLong checksum_ = 0;
};

// minizip finds the members. We decompress them ourselves, so that several can be open at once.
class Archive {
 public:
  explicit Archive(std::shared_ptr<RandomAccess> bytes) : bytes_(std::move(bytes)) {
    zlib_filefunc64_def callbacks{
        .zopen64_file = [](voidpf self, const void* /*name*/, int /*mode*/) { return self; },
        .zread_file =
            [](voidpf self, voidpf /*stream*/, void* buffer, uLong size) {
              return static_cast<Archive*>(self)->read({static_cast<char*>(buffer), size});
            },
        .ztell64_file = [](voidpf self,
                           voidpf /*stream*/) { return static_cast<Archive*>(self)->offset_; },
        .zseek64_file =
            [](voidpf self, voidpf /*stream*/, ZPOS64_T offset, int origin) {
              static_cast<Archive*>(self)->seek(offset, origin);
              return 0L;
            },
        .zclose_file = [](voidpf /*self*/, voidpf /*stream*/) { return 0; },
        .zerror_file = [](voidpf /*self*/, voidpf /*stream*/) { return 1; },
        .opaque = this};
    handle_.reset(unzOpen2_64("", &callbacks));
    check(handle_ ? UNZ_OK : UNZ_BADZIPFILE);
  }
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;

  template <class Visit>
  void for_each_member(Visit visit) {
    unz_global_info64 totals{};
    check(unzGetGlobalInfo64(handle_.get(), &totals));
    std::string name(kMaxNameBytes, '\0');
    for (uint64_t i = 0; i < totals.number_entry; ++i) {
      check_interrupt();
      check(i == 0 ? unzGoToFirstFile(handle_.get()) : unzGoToNextFile(handle_.get()));
      Member member;
      check(unzGetCurrentFileInfo64(handle_.get(), &member.info, name.data(), kMaxNameBytes,
                                    nullptr, 0, nullptr, 0));
      check(unzGetFilePos64(handle_.get(), &member.place));
      visit(name.substr(0, member.info.size_filename), member);
    }
  }

  std::unique_ptr<Stream> open(const Member& member, const Budget& budget) {
    const unz_file_info64& info = member.info;
    if ((info.flag & kEncryptedFlag) != 0) throw InputError("it is encrypted: unpack it first");
    if (info.compression_method != kStored && info.compression_method != Z_DEFLATED) {
      throw InputError(concat("it uses zip compression method ", info.compression_method,
                              ", and only deflate is read: unpack it first"));
    }
    check(unzGoToFilePos64(handle_.get(), &member.place));
    check(unzOpenCurrentFile2(handle_.get(), nullptr, nullptr, /*raw=*/1));
    auto data = slice(bytes_, unzGetCurrentFileZStreamPos64(handle_.get()), info.compressed_size);
    unzCloseCurrentFile(handle_.get());
    budget->spend(info.compressed_size);  // Members can overlap.
    return std::make_unique<CheckedStream>(info.compression_method == kStored
                                               ? read_in_order(data)
                                               : inflate_raw(data, info.uncompressed_size, budget),
                                           info.crc);
  }

 private:
  struct Close {
    void operator()(unzFile handle) const { unzClose(handle); }
  };

  uLong read(std::span<char> buffer) noexcept {
    size_t filled = 0;
    try {
      while (filled < buffer.size() && offset_ < bytes_->size()) {
        const size_t count = bytes_->read_at(offset_, buffer.subspan(filled));
        if (count == 0) break;
        filled += count;
        offset_ += count;
      }
    } catch (...) {
      failure_ = std::current_exception();
    }
    return static_cast<uLong>(filled);
  }

  void seek(ZPOS64_T offset, int origin) {
    if (origin == ZLIB_FILEFUNC_SEEK_SET) offset_ = 0;
    if (origin == ZLIB_FILEFUNC_SEEK_END) offset_ = bytes_->size();
    offset_ += offset;
  }

  void check(int result) {
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    if (result != UNZ_OK) throw InputError("the zip is cut off or damaged: download it again");
  }

  std::shared_ptr<RandomAccess> bytes_;
  ZPOS64_T offset_ = 0;
  std::exception_ptr failure_;  // From a callback, which must not throw through C.
  std::unique_ptr<void, Close> handle_;
};

}  // namespace

std::vector<Entry> list_zip(std::shared_ptr<RandomAccess> archive, const Budget& budget) {
  const auto zip = std::make_shared<Archive>(std::move(archive));
  std::vector<Entry> entries;
  zip->for_each_member([&](std::string name, const Member& member) {
    std::ranges::replace(name, '\\', '/');
    if (name.empty() || name.ends_with('/')) return;
    entries.push_back({std::move(name), member.info.uncompressed_size,
                       [zip, member, budget] { return zip->open(member, budget); }});
  });
  return entries;
}

}  // namespace medsum::io
