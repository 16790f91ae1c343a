// Builds archives in memory, as common tools write them.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace medsum::test {

using Members = std::vector<std::pair<std::string, std::string>>;  // Names and contents.

std::string gzip(const std::string& bytes);

// Zip64 keeps every size and offset in its wide fields, as for files over 4 GB.
enum class ZipStyle { Deflated, Stored, Zip64 };
std::string zip(const Members& members, ZipStyle style = ZipStyle::Deflated);

enum class TarStyle { Gnu, Pax };  // How names of over 100 bytes are kept.
std::string tar(const Members& members, TarStyle style = TarStyle::Gnu);

}  // namespace medsum::test
