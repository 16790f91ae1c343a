#include "io/tar.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "base/error.h"
#include "base/strings.h"

namespace medsum::io {
namespace {

constexpr size_t kBlockBytes = 512;
constexpr size_t kMaxMetadataBytes = size_t{1} << 20;
constexpr uint64_t kMaxSize = uint64_t{1} << 55;

struct Field {
  size_t offset;
  size_t size;
  std::string_view in(std::string_view header) const { return header.substr(offset, size); }
};
constexpr Field kName{0, 100};
constexpr Field kSize{124, 12};
constexpr Field kChecksum{148, 8};
constexpr size_t kTypeOffset = 156;
constexpr Field kMagic{257, 6};
constexpr Field kPrefix{345, 155};

[[noreturn]] void fail_cut_off() {
  throw InputError("the tar archive is cut off: download it again");
}
[[noreturn]] void fail_damaged_tar() { throw InputError("the tar archive has a damaged header"); }

std::string_view before_nul(std::string_view field) { return field.substr(0, field.find('\0')); }

std::optional<uint64_t> parse_number(std::string_view text, int base) {
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc() || end != text.data() + text.size() || value > kMaxSize) return {};
  return value;
}

// Octal, or big-endian binary after a first byte of 0x80.
std::optional<uint64_t> number_in(std::string_view field) {
  if (field.front() != '\x80') return parse_number(trim(before_nul(field)), 8);
  uint64_t value = 0;
  for (const char byte : field.substr(1)) {
    value = value << 8 | static_cast<unsigned char>(byte);
    if (value > kMaxSize) return {};
  }
  return value;
}

std::string name_in(std::string_view header) {
  const bool is_posix = before_nul(kMagic.in(header)) == "ustar";
  const std::string_view prefix = is_posix ? before_nul(kPrefix.in(header)) : "";
  return concat(prefix, prefix.empty() ? "" : "/", before_nul(kName.in(header)));
}

// What the headers before a member say in place of its own.
struct Overrides {
  std::optional<std::string> name;
  std::optional<uint64_t> size;

  // Each record is "LENGTH key=value\n".
  void read_pax(std::string_view records) {
    while (!records.empty() && records.front() != '\0') {
      const size_t space = records.find(' ');
      const std::optional<uint64_t> length = parse_number(records.substr(0, space), 10);
      if (!length || *length > records.size() || space >= *length - 1 || *length == 0)
        fail_damaged_tar();
      const std::string_view record = records.substr(space + 1, *length - space - 2);
      if (record.starts_with("path=")) name = record.substr(5);
      if (record.starts_with("size=")) size = parse_number(record.substr(5), 10);
      records.remove_prefix(*length);
    }
  }
};

}  // namespace

// By the header's checksum, which even the oldest archives have.
bool is_tar(std::string_view head) {
  if (head.size() < kBlockBytes || !contains(head.substr(0, kBlockBytes), {"\0", 1})) return false;
  uint64_t sum = ' ' * kChecksum.size;
  for (const char byte : head.substr(0, kBlockBytes)) sum += static_cast<unsigned char>(byte);
  for (const char byte : kChecksum.in(head)) sum -= static_cast<unsigned char>(byte);
  return number_in(kChecksum.in(head)) == sum;
}

std::optional<std::string> TarReader::next() {
  Overrides overrides;
  std::string header(kBlockBytes, '\0');
  while (true) {
    if (archive_->skip(left_ + padding_) < left_ + padding_) fail_cut_off();
    start_member(0);
    if (archive_->fill(header) < kBlockBytes) fail_cut_off();
    if (header.find_first_not_of('\0') == std::string::npos) {
      archive_->skip(std::numeric_limits<uint64_t>::max());  // Reaches gzip's checksum.
      return std::nullopt;
    }
    const std::optional<uint64_t> size = number_in(kSize.in(header));
    if (!size || !is_tar(header)) fail_damaged_tar();
    start_member(*size);
    switch (header[kTypeOffset]) {
      case 'L':
        overrides.name = before_nul(read_metadata());
        break;
      case 'x':
        overrides.read_pax(read_metadata());
        break;
      case '\0':
      case '0':
      case '7':
        start_member(overrides.size.value_or(*size));
        return overrides.name.value_or(name_in(header));
      default:  // Folders, links and devices.
        overrides = {};
    }
  }
}

size_t TarReader::read(std::span<char> buffer) {
  if (left_ == 0 || buffer.empty()) return 0;
  const size_t count = archive_->read(buffer.first(std::min<uint64_t>(buffer.size(), left_)));
  if (count == 0) fail_cut_off();
  left_ -= count;
  return count;
}

void TarReader::start_member(uint64_t size) {
  left_ = size;
  padding_ = (kBlockBytes - size % kBlockBytes) % kBlockBytes;
}

std::string TarReader::read_metadata() {
  if (left_ > kMaxMetadataBytes) fail_damaged_tar();
  std::string bytes(left_, '\0');
  fill(bytes);
  return bytes;
}

}  // namespace medsum::io
