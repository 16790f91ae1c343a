#include "support/archives.h"

#include <zlib.h>

#include <cstdint>
#include <cstdio>
#include <numeric>

#include "base/strings.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

constexpr size_t kTarBlock = 512;

std::string tar_member(const std::string& name, char type, std::string content) {
  std::string header(kTarBlock, '\0');
  name.copy(header.data(), 100);
  std::snprintf(&header[124], 12, "%011o", static_cast<unsigned>(content.size()));
  header.replace(148, 8, 8, ' ');
  header[156] = type;
  header.replace(257, 5, "ustar");
  const auto add = [](unsigned sum, char byte) { return sum + static_cast<unsigned char>(byte); };
  std::snprintf(&header[148], 7, "%06o", std::accumulate(header.begin(), header.end(), 0U, add));
  content.resize((content.size() + kTarBlock - 1) / kTarBlock * kTarBlock);
  return header + content;
}

// Pairs of a number and its width in bytes, little-endian.
std::string numbers(const std::vector<std::pair<uint64_t, int>>& fields) {
  std::string bytes;
  for (auto [value, width] : fields) {
    for (; width > 0; --width, value >>= 8) bytes += static_cast<char>(value & 0xFF);
  }
  return bytes;
}

}  // namespace

std::string gzip(const std::string& bytes) {
  const ScratchFolder folder;
  gzFile file = gzopen(folder.path("file.gz").c_str(), "wb");
  gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
  gzclose(file);
  return read_file(folder.path("file.gz"));
}

std::string zip(const Members& members, ZipStyle style) {
  const bool is_wide = style == ZipStyle::Zip64;
  const auto narrow = [&](uint64_t value) { return std::pair{is_wide ? 0xFFFFFFFF : value, 4}; };
  std::string bytes;
  std::string directory;
  for (const auto& [name, content] : members) {
    // A gzip file is a 10-byte header, deflate data, the checksum and the size.
    const std::string packed = gzip(content);
    const bool is_stored = style == ZipStyle::Stored;
    const std::string data = is_stored ? content : packed.substr(10, packed.size() - 18);
    const std::string extra =
        is_wide
            ? numbers({{1, 2}, {24, 2}, {content.size(), 8}, {data.size(), 8}, {bytes.size(), 8}})
            : "";
    std::string common = numbers({{45, 2}, {0, 2}, {is_stored ? 0 : Z_DEFLATED, 2}, {0, 4}});
    common += packed.substr(packed.size() - 8, 4);
    common +=
        numbers({narrow(data.size()), narrow(content.size()), {name.size(), 2}, {extra.size(), 2}});
    const std::string place = numbers({{0, 10}, narrow(bytes.size())});
    directory += concat("PK\x01\x02", numbers({{45, 2}}), common, place, name, extra);
    bytes += concat("PK\x03\x04", common, name, extra, data);
  }
  const uint64_t start = bytes.size();
  const uint64_t count = members.size();
  bytes += directory;
  if (is_wide) {
    bytes += concat("PK\x06\x06",
                    numbers({{44, 8},
                             {45, 2},
                             {45, 2},
                             {0, 8},
                             {count, 8},
                             {count, 8},
                             {directory.size(), 8},
                             {start, 8}}),
                    "PK\x06\x07", numbers({{0, 4}, {bytes.size(), 8}, {1, 4}}));
  }
  return concat(
      bytes, "PK\x05\x06",
      numbers({{0, 4}, {count, 2}, {count, 2}, narrow(directory.size()), narrow(start), {0, 2}}));
}

std::string tar(const Members& members, TarStyle style) {
  std::string bytes;
  for (const auto& [name, content] : members) {
    if (name.size() > 100 && style == TarStyle::Gnu) {
      bytes += tar_member("././@LongLink", 'L', name + '\0');
    } else if (name.size() > 100) {
      const std::string record = " path=" + name + '\n';
      bytes += tar_member("PaxHeader", 'x', std::to_string(record.size() + 3) + record);
    }
    bytes += tar_member(name, name.ends_with('/') ? '5' : '0', content);
  }
  return bytes + std::string(2 * kTarBlock, '\0');
}

}  // namespace medsum::test
