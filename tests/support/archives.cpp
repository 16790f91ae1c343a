#include "support/archives.h"

#include <minizip/zip.h>

#include <cstdio>
#include <numeric>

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

}  // namespace

std::string gzip(const std::string& bytes) {
  const ScratchFolder folder;
  gzFile file = gzopen(folder.path("file.gz").c_str(), "wb");
  gzwrite(file, bytes.data(), static_cast<unsigned>(bytes.size()));
  gzclose(file);
  return read_file(folder.path("file.gz"));
}

std::string zip(const Members& members, ZipStyle style) {
  const ScratchFolder folder;
  zipFile file = zipOpen64(folder.path("file.zip").c_str(), APPEND_STATUS_CREATE);
  for (const auto& [name, content] : members) {
    zipOpenNewFileInZip64(file, name.c_str(), nullptr, nullptr, 0, nullptr, 0, nullptr,
                          style == ZipStyle::Stored ? 0 : Z_DEFLATED, Z_BEST_SPEED,
                          static_cast<int>(style == ZipStyle::Zip64));
    zipWriteInFileInZip(file, content.data(), static_cast<unsigned>(content.size()));
    zipCloseFileInZip(file);
  }
  zipClose(file, nullptr);
  return read_file(folder.path("file.zip"));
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
