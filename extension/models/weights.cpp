#include "models/weights.h"

#include <bit>
#include <cstdint>
#include <cstring>

#include "base/error.h"
#include "base/strings.h"

namespace medsum {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::string_view kMagic = "MEDSUMW1";
constexpr size_t kEntryBytes = 64;
constexpr size_t kNameBytes = 52;
constexpr size_t kTypeBytes = 4;

uint32_t integer_at(std::string_view bytes, size_t offset) {
  uint32_t value = 0;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

std::string_view unpadded(std::string_view field) { return field.substr(0, field.find('\0')); }

}  // namespace

Weights::Weights(std::string_view bytes) : bytes_(bytes) {
  if (bytes.size() < kEntryBytes || !bytes.starts_with(kMagic)) {
    throw Error(concat("a weight file does not start with ", kMagic));
  }
  const size_t directory_bytes = kEntryBytes * integer_at(bytes, kMagic.size());
  directory_ = bytes.substr(kEntryBytes, directory_bytes);
  if (directory_.size() != directory_bytes) throw Error("a weight file is cut off");
}

std::string_view Weights::find(std::string_view name, std::string_view type) const {
  for (size_t at = 0; at < directory_.size(); at += kEntryBytes) {
    const std::string_view entry = directory_.substr(at, kEntryBytes);
    if (unpadded(entry.substr(0, kNameBytes)) != name) continue;
    const std::string_view stored_type = unpadded(entry.substr(kNameBytes, kTypeBytes));
    if (stored_type != type) {
      throw Error(concat("the weights '", name, "' have type ", stored_type, ", not ", type));
    }
    const size_t offset = integer_at(entry, kNameBytes + kTypeBytes);
    const size_t size = integer_at(entry, kNameBytes + kTypeBytes + sizeof(uint32_t));
    if (offset + size > bytes_.size()) throw Error("a weight file is cut off");
    return bytes_.substr(offset, size);
  }
  throw Error(concat("a weight file has no array '", name, "'; retrain it with ./dev train"));
}

float Weights::number(std::string_view name) const {
  const std::span<const float> values = array<float>(name);
  if (values.size() != 1) throw Error(concat("the weights '", name, "' are not a single number"));
  return values.front();
}

std::vector<std::string_view> Weights::strings(std::string_view name) const {
  std::vector<std::string_view> lines = split(find(name, "text"), '\n');
  lines.pop_back();  // Each string ends with a line feed.
  return lines;
}

}  // namespace medsum
