#include "io/files.h"

#include <filesystem>

#include "base/error.h"
#include "base/hash.h"
#include "base/strings.h"
#include "io/lines.h"
#include "io/progress.h"
#include "support/archives.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum::test {
namespace {

constexpr size_t kNoLimit = size_t{1} << 30;

// "path=content" for each file, or "path!cause", with paths from below `root`.
struct Recorder {
  std::string root;
  Lines seen;

  void operator()(File& file) {
    const std::string name = file.path().substr(root.size());
    try {
      seen.push_back(name + '=' + file.read_all(kNoLimit));
    } catch (const InputError& error) {
      seen.push_back(name + '!' + error.what());
    }
  }
};

Lines files_in(const std::string& archive, const std::string& name = "a") {
  Recorder recorder{name + '/'};
  const bool is_collection = for_each_file_in(archive, name, std::ref(recorder));
  CHECK(is_collection);
  return recorder.seen;
}

Lines files_under(const ScratchFolder& folder, const std::string& name = "") {
  Recorder recorder{std::filesystem::canonical(folder.path()).string() + '/'};
  for_each_file(folder.path(name), std::ref(recorder));
  return recorder.seen;
}

std::string noise(size_t size, uint64_t seed) {
  std::string bytes;
  while (bytes.size() < size) bytes += std::to_string(hash_pair(seed, bytes.size())) + '\n';
  return bytes;
}

TEST_CASE("a folder gives its files in name order, without clutter") {
  const ScratchFolder folder;
  for (const char* name : {"z.txt", "données récentes/b c.txt", "a.txt", ".DS_Store", "._a.txt",
                           "__MACOSX/a.txt", ".git/config", "Thumbs.db"}) {
    folder.write(name, "x");
  }
  CHECK(files_under(folder) == Lines{"a.txt=x", "données récentes/b c.txt=x", "z.txt=x"});
  CHECK(files_under(folder, "données récentes/../a.txt") == Lines{"a.txt=x"});
  CHECK(for_each_file(folder.path(), [](File& file) { CHECK(file.is_in_collection()); }));
  CHECK_FALSE(
      for_each_file(folder.path("a.txt"), [](File& file) { CHECK(!file.is_in_collection()); }));
  CHECK_THROWS_WITH(files_under(folder, "absent"), says("absent: no such file or folder"));
}

TEST_CASE("links are followed, and a loop of them is listed once") {
  const ScratchFolder folder;
  folder.write("real/a.txt", "x");
  std::filesystem::create_directory_symlink(folder.path(), folder.path("real/up"));
  std::filesystem::create_directory_symlink(folder.path("real"), folder.path("alias"));
  std::filesystem::create_symlink(folder.path("gone"), folder.path("broken.txt"));
  const Lines seen = files_under(folder);
  REQUIRE(seen.size() == 2);
  CHECK_THAT(seen[0], says("broken.txt!cannot open it"));
  CHECK(seen[1] == "real/a.txt=x");
}

TEST_CASE("gzip is opened by its content, with all its members") {
  const ScratchFolder folder;
  const std::string path =
      folder.write("Notes.TXT.gz", gzip("one ") + gzip("two") + std::string(9, '\0'));
  CHECK_FALSE(for_each_file(path, [](File& file) {
    CHECK(file.name() == "notes.txt");
    CHECK(file.read_all(kNoLimit) == "one two");
    CHECK(file.head() == "one two");
    CHECK_THROWS_WITH(file.reopener()()->read_all(3), says("limit of 3 bytes"));
  }));
}

TEST_CASE("a zip gives its files in name order") {
  const ZipStyle style = GENERATE(ZipStyle::Deflated, ZipStyle::Stored, ZipStyle::Zip64);
  const Members members{
      {"d\\b", "2"},           {"d/", ""},       {"./a", "1"},       {"empty", ""},
      {"__MACOSX/d/._b", "x"}, {"caf\xE9", "3"}, {"g.gz", gzip("4")}};
  CHECK(files_in(zip(members, style)) == Lines{"a=1", "caf%E9=3", "d/b=2", "empty=", "g.gz=4"});
}

TEST_CASE("a tar gives its files in stored order, under their long names") {
  const TarStyle style = GENERATE(TarStyle::Gnu, TarStyle::Pax);
  const std::string long_name = std::string(150, 'n') + "/é";
  const std::string archive = tar(
      {{"./", ""}, {"./z", "1"}, {"./._z", "x"}, {long_name, "2"}, {"a", std::string(512, '3')}},
      style);
  const Lines expected{"z=1", long_name + "=2", "a=" + std::string(512, '3')};
  CHECK(files_in(archive) == expected);
  CHECK(files_in(gzip(archive)) == expected);
}

TEST_CASE("a file in a tar can be read again after the walk") {
  std::vector<File::Reopen> later;
  for_each_file_in(gzip(tar({{"a", "1"}, {"b.gz", gzip("2")}})), "t",
                   [&](File& file) { later.push_back(file.reopener()); });
  CHECK(later[1]()->read_all(kNoLimit) == "2");
  CHECK(later[0]()->read_all(kNoLimit) == "1");
}

TEST_CASE("archives open inside each other, up to a limit") {
  const std::string inner = zip({{"x", "1"}});
  CHECK(files_in(zip({{"t.tgz", gzip(tar({{"i.zip", inner}}))}})) == Lines{"t.tgz/i.zip/x=1"});
  CHECK(files_in(zip({{"w.docx", inner}})) == Lines{"w.docx=" + inner});

  std::string nested = inner;
  std::string gzipped = "x";
  for (int i = 0; i < 9; ++i) {
    nested = zip({{"z", nested}});
    gzipped = gzip(gzipped);
  }
  CHECK_THROWS_WITH(files_in(nested), says("nest more than 8 deep"));
  CHECK(files_in(zip({{"g", gzipped}})) == Lines{"g!it is gzipped too many times over"});
}

TEST_CASE("a large zip in a zip is read out of its stored order") {
  const ZipStyle outer = GENERATE(ZipStyle::Deflated, ZipStyle::Stored);
  const Members members{
      {"c", noise(1'500'000, 1)}, {"a", noise(900'000, 2)}, {"b", noise(1'200'000, 3)}};
  const Lines seen = files_in(zip({{"i.nlm", zip(members, ZipStyle::Stored)}}, outer));
  const bool is_intact =
      seen == Lines{"i.nlm/a=" + members[1].second, "i.nlm/b=" + members[2].second,
                    "i.nlm/c=" + members[0].second};
  CHECK(is_intact);
}

TEST_CASE("the parts of a split file are joined in order") {
  const Members parts{
      {"T.RRF.ab.gz", gzip("lo wo")}, {"T.RRF.ac.gz", gzip("rld")}, {"T.RRF.aa.gz", gzip("hel")}};
  const Lines whole{"T.RRF=hello world"};
  CHECK(files_in(zip(parts)) == whole);
  CHECK(files_in(gzip(tar(parts))) == whole);
  CHECK(files_in(zip({{"1.nlm", zip({parts[2], parts[0]})}, {"2.nlm", zip({parts[1]})}})) ==
        Lines{"1.nlm/T.RRF=hello world"});

  const ScratchFolder folder;
  for (const auto& [name, content] : parts) folder.write(name, content);
  CHECK(files_under(folder) == whole);
  CHECK(files_under(folder, "T.RRF.aa.gz") == whole);

  const std::string archive = zip({{"x", "1"}});
  CHECK(files_in(tar({{"s.zip.002", archive.substr(30)}, {"s.zip.001", archive.substr(0, 30)}})) ==
        Lines{"s.zip/x=1"});
  CHECK(files_in(zip({{"note.001", "1"}, {"note.002", "2"}})) == Lines{"note.001=1", "note.002=2"});
  CHECK_THROWS_WITH(files_in(zip({parts[1], parts[2]})),
                    says("T.RRF.ac.gz: the part before it is missing"));
  CHECK_THROWS_WITH(files_in(zip({parts[0]})), says("T.RRF.ab.gz: the part before it is missing"));
}

TEST_CASE("an archive that is cut off anywhere is an error that names it") {
  const Members members{{"a", noise(9000, 1)}, {"b", noise(9000, 2)}};
  const std::string archive = GENERATE_COPY(zip(members), gzip(tar(members)), tar(members));
  const size_t end =
      archive.ends_with(std::string(1024, '\0')) ? archive.size() - 513 : archive.size() - 1;
  for (size_t size = end; size > 600; size -= std::min<size_t>(size, 499)) {
    const auto read_everything = [](File& file) {
      if (!file.is_in_collection()) throw InputError("cut.bin: " + file.read_all(kNoLimit));
    };
    INFO(size);
    CHECK_THROWS_WITH(for_each_file_in(archive.substr(0, size), "cut.bin", read_everything),
                      says("cut off"));
  }
}

TEST_CASE("a damaged member fails alone") {
  std::string archive = zip({{"a", "first"},
                             {"b", "second"},
                             {"c.gz", gzip("third").substr(0, 12)},
                             {"d.xz", std::string("\xFD"
                                                  "7zXZ\0",
                                                  6)}},
                            ZipStyle::Stored);
  archive[archive.find("first")] = 'F';
  const Lines seen = files_in(archive);
  REQUIRE(seen.size() == 4);
  CHECK_THAT(seen[0], says("a!the zip member is damaged"));
  CHECK(seen[1] == "b=second");
  CHECK_THAT(seen[2], says("c.gz!the compressed data is cut off"));
  CHECK_THAT(seen[3], says("d.xz!it is compressed with xz"));

  const std::string cut = archive.substr(0, 60);
  CHECK(files_in(tar({{"a.zip", cut}, {"b", "2"}})) ==
        Lines{"a.zip!the zip is cut off or damaged: download it again", "b=2"});
  // Half a release must not load.
  CHECK_THROWS_WITH(files_in(zip({{"1.nlm", cut}})), says("1.nlm: the zip is cut off"));
}

TEST_CASE("a decompression bomb is refused") {
  const std::string member = gzip(std::string(size_t{8} << 20, ' '));
  std::string bomb;
  for (int i = 0; i < 1000; ++i) bomb += member;
  const auto drain = [](File& file) {
    std::string buffer(size_t{1} << 20, '\0');
    while (file.read(buffer) > 0) {
    }
  };
  CHECK_THROWS_WITH(for_each_file_in(gzip(bomb), "bomb", drain), says("more than 200 times"));
}

TEST_CASE("line chunks hold whole lines, numbered and in order") {
  const std::string text = noise(2'000'000, 1) + std::string(600'000, 'x');
  const auto read = [](const std::string& bytes) {
    std::string joined;
    uint64_t next_line = 1;
    for_each_file_in(bytes, "t", [&](File& file) {
      for_each_line_chunk(file, [&](LineChunk chunk) -> Workers::Completion {
        return [&, lines = std::move(chunk)] {
          CHECK(lines.first_line == next_line);
          CHECK(lines.text.back() == '\n');
          next_line += std::ranges::count(lines.text, '\n');
          joined += lines.text;
        };
      });
    });
    return joined;
  };
  const bool is_intact = read("\xEF\xBB\xBF" + text) == text + '\n';
  CHECK(is_intact);
  CHECK_THROWS_WITH(
      read(text + "\n\xE9\n"),
      says(concat("line ", std::ranges::count(text, '\n') + 2, ": the text is not UTF-8")));
  CHECK_THROWS_WITH(read("a\n" + join(Lines(17, std::string(1'000'000, 'x')), "")),
                    says("line 2: the line is longer"));
}

TEST_CASE("the progress bar shows the rate and the time left") {
  Progress bytes("Importing", 4'000'000'000, Progress::kBytes);
  bytes.advance(1'000'000'000);
  CHECK(bytes.line(40) == "Importing [#####---------------] 25%  25 MB/s  2 min 0 s left");
  Progress rows("Reading", 0, "rows");
  rows.advance(12'345);
  CHECK(rows.line(10) == "Reading  12.3k rows  1.2k rows/s");
}

}  // namespace
}  // namespace medsum::test
