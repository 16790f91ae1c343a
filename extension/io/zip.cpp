// Offsets and names are those of PKWARE's APPNOTE, section 4.3.
#include "io/zip.h"

#include <zlib.h>

#include <algorithm>
#include <string>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"

namespace medsum::io {
namespace {

struct RecordKind {
  std::string_view signature;
  size_t size;  // Of its fixed part.
};
constexpr RecordKind kLocalHeader{"PK\x03\x04", 30};
constexpr RecordKind kDirectoryHeader{"PK\x01\x02", 46};
constexpr RecordKind kEnd{"PK\x05\x06", 22};
constexpr RecordKind kEnd64Locator{"PK\x06\x07", 20};
constexpr RecordKind kEnd64{"PK\x06\x06", 56};

constexpr uint64_t kMaxCommentBytes = 0xFFFF;
constexpr uint64_t kMaxDirectoryBytes = uint64_t{1} << 30;
constexpr uint64_t kSeeZip64 = 0xFFFFFFFF;
constexpr uint64_t kZip64FieldId = 1;
constexpr uint64_t kEncryptedFlag = 1;
constexpr uint64_t kStored = 0;

[[noreturn]] void fail_damaged_zip() {
  throw InputError("the zip is cut off or damaged: download it again");
}

// Removes the first `size` bytes and returns them.
std::string_view take(std::string_view& bytes, size_t size) {
  if (size > bytes.size()) fail_damaged_zip();
  const std::string_view front = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return front;
}

uint64_t little_endian(std::string_view bytes) {
  uint64_t value = 0;
  for (size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

class Record {
 public:
  Record(std::string_view bytes, RecordKind kind) : bytes_(take(bytes, kind.size)) {
    if (!bytes_.starts_with(kind.signature)) fail_damaged_zip();
  }
  uint64_t number(size_t offset, size_t size) const {
    return little_endian(std::string_view(bytes_).substr(offset, size));
  }

 private:
  std::string bytes_;
};

using Archive = std::shared_ptr<RandomAccess>;

std::string read_bytes(const Archive& archive, uint64_t offset, uint64_t size) {
  if (offset > archive->size() || size > archive->size() - offset) fail_damaged_zip();
  std::string bytes(size, '\0');
  read_in_order(slice(archive, offset, size))->fill(bytes);
  return bytes;
}

Record read_record(const Archive& archive, uint64_t offset, RecordKind kind) {
  return {read_bytes(archive, offset, kind.size), kind};
}

std::string read_directory(const Archive& archive) {
  const uint64_t tail_size =
      std::min(archive->size(), kEnd64Locator.size + kEnd.size + kMaxCommentBytes);
  const std::string tail = read_bytes(archive, archive->size() - tail_size, tail_size);
  const size_t at = tail.rfind(kEnd.signature);
  if (at == std::string::npos) fail_damaged_zip();
  const Record end(std::string_view(tail).substr(at), kEnd);
  uint64_t size = end.number(12, 4);
  uint64_t offset = end.number(16, 4);

  const std::string_view locator =
      std::string_view(tail).substr(at - std::min(at, kEnd64Locator.size));
  if (locator.starts_with(kEnd64Locator.signature)) {
    const Record end64 = read_record(archive, Record(locator, kEnd64Locator).number(8, 8), kEnd64);
    size = end64.number(40, 8);
    offset = end64.number(48, 8);
  }
  if (size > kMaxDirectoryBytes) fail_damaged_zip();
  return read_bytes(archive, offset, size);
}

struct Member {
  uint64_t flags, method, checksum, stored_size, size, header_offset;

  // The fields that did not fit in 32 bits are there, in this order.
  void read_extra_fields(std::string_view extra) {
    while (extra.size() >= 4) {
      const uint64_t id = little_endian(take(extra, 2));
      const uint64_t length = little_endian(take(extra, 2));
      std::string_view data = take(extra, std::min<size_t>(length, extra.size()));
      if (id != kZip64FieldId) continue;
      for (uint64_t* field : {&size, &stored_size, &header_offset}) {
        if (*field == kSeeZip64) *field = little_endian(take(data, 8));
      }
    }
  }
};

// Checks a member's checksum when its end is reached.
class CheckedStream final : public Stream {
 public:
  CheckedStream(std::unique_ptr<Stream> source, uint64_t expected)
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
  uint64_t expected_;
  uLong checksum_ = 0;
};

std::unique_ptr<Stream> open(const Archive& archive, const Member& member, const Budget& budget) {
  if ((member.flags & kEncryptedFlag) != 0) throw InputError("it is encrypted: unpack it first");
  if (member.method != kStored && member.method != Z_DEFLATED) {
    throw InputError(concat("it uses zip compression method ", member.method,
                            ", and only deflate is read: unpack it first"));
  }
  const Record local = read_record(archive, member.header_offset, kLocalHeader);
  const uint64_t start =
      member.header_offset + kLocalHeader.size + local.number(26, 2) + local.number(28, 2);
  if (member.stored_size > archive->size()) fail_damaged_zip();
  budget->spend(member.stored_size);  // Members can overlap.
  auto data = slice(archive, start, member.stored_size);
  return std::make_unique<CheckedStream>(
      member.method == kStored ? read_in_order(data) : inflate_raw(data, member.size, budget),
      member.checksum);
}

}  // namespace

std::vector<Entry> list_zip(const std::shared_ptr<RandomAccess>& archive, const Budget& budget) {
  const std::string directory = read_directory(archive);
  std::vector<Entry> entries;
  for (std::string_view rest = directory; !rest.empty();) {
    check_interrupt();
    const Record header(take(rest, kDirectoryHeader.size), kDirectoryHeader);
    Member member{.flags = header.number(8, 2),
                  .method = header.number(10, 2),
                  .checksum = header.number(16, 4),
                  .stored_size = header.number(20, 4),
                  .size = header.number(24, 4),
                  .header_offset = header.number(42, 4)};
    std::string name(take(rest, header.number(28, 2)));
    member.read_extra_fields(take(rest, header.number(30, 2)));
    take(rest, header.number(32, 2));  // Its comment.
    std::ranges::replace(name, '\\', '/');
    if (name.empty() || name.ends_with('/')) continue;
    entries.push_back({std::move(name), member.size,
                       [archive, member, budget] { return open(archive, member, budget); }});
  }
  return entries;
}

}  // namespace medsum::io
