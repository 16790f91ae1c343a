#include "vocabulary/readers/rrf.h"

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>

#include "base/strings.h"
#include "io/lines.h"
#include "text/unicode.h"

namespace medsum {
namespace {

constexpr size_t kMaxFields = 63;
constexpr size_t kAbsent = kMaxFields;

// Where a file keeps each column of its table.
struct FileLayout {
  size_t field_count = 0;
  std::vector<size_t> field_of;  // By column; kAbsent if the file lacks it.
  uint64_t header_line = 0;      // 0 without a header.
};

FileLayout read_header(const TableLayout& table, std::string_view header, uint64_t line) {
  std::vector<std::string_view> names = split(header, '|');
  if (names.back().empty()) names.pop_back();
  if (names.empty() || names.size() > kMaxFields) fail_at_line(line, "this is not a header");
  FileLayout layout{names.size(), std::vector(table.columns.size(), kAbsent), line};
  for (size_t column = 0; column < table.columns.size(); ++column) {
    const std::string wanted = to_lower(table.columns[column]);
    const auto found = std::ranges::find_if(names, [&](std::string_view name) {
      const std::string given = to_lower(trim(name));
      return given == wanted || (wanted == "sab" && given == "source");
    });
    if (found != names.end()) layout.field_of[column] = found - names.begin();
  }
  for (const std::string_view needed : {"CUI", "CUI1", "CUI2", "STR", "REL", "TUI", "PTR", "DEF"}) {
    const std::optional<size_t> column = table.find(needed);
    if (column && layout.field_of[*column] == kAbsent) {
      fail_at_line(line, concat("the header has no column ", needed));
    }
  }
  return layout;
}

FileLayout find_layout(const TableLayout& table, std::string_view head) {
  for (uint64_t line = 1; !head.empty(); ++line) {
    std::string_view text = take_line(head);
    text = trim_blanks(text.substr(0, text.find('\r')));
    if (text.empty()) continue;
    if (text.starts_with('#')) return read_header(table, text.substr(1), line);
    if (text.starts_with(concat(table.columns[0], '|'))) return read_header(table, text, line);
    break;
  }
  FileLayout layout{table.columns.size(), std::vector<size_t>(table.columns.size())};
  std::iota(layout.field_of.begin(), layout.field_of.end(), 0);
  return layout;
}

class ChunkParser {
 public:
  ChunkParser(const FileLayout& layout, RowBlock& rows) : layout_(layout), rows_(rows) {}

  void parse(LineChunk chunk) {
    rows_.text = std::move(chunk.text);
    const size_t size = rows_.text.size();
    // MedGen, which is all in English, has no column for the language.
    if (const std::optional<size_t> language = layout_of(rows_.table).find("LAT")) {
      defaults_[*language] = rows_.store("ENG");
    }
    rows_.fields.reserve(size / 4);
    std::string_view rest(rows_.text.data(), size);
    for (uint64_t line = chunk.first_line; !rest.empty(); ++line) {
      const std::string_view text = take_line(rest);
      if (line != layout_.header_line) parse_row(text, line);
    }
  }

 private:
  void parse_row(std::string_view text, uint64_t line) {
    // Without branches, since fields are too short for them to be predicted.
    std::array<uint32_t, kMaxFields + 1> ends;
    size_t count = 0;
    for (uint32_t i = 0; i < text.size(); ++i) {
      ends[count & kMaxFields] = i;
      count += static_cast<size_t>(text[i] == '|');
    }
    if (count != layout_.field_count) {
      if (trim_blanks(text).empty()) return;
      fail_at_line(line, concat("found ", count, " fields that end with '|', and expected ",
                                layout_.field_count));
    }
    if (text.back() != '|' && !trim_blanks(text.substr(ends[count - 1] + 1)).empty()) {
      fail_at_line(line, concat("there is text after the last of the ", count, " fields"));
    }

    const auto line_start = static_cast<uint32_t>(text.data() - rows_.text.data());
    const size_t first = rows_.fields.size();
    rows_.fields.resize(first + rows_.width);
    RowBlock::Field* const row = &rows_.fields[first];
    for (size_t column = 0; column < rows_.width; ++column) {
      const size_t field = layout_.field_of[column];
      if (field == kAbsent) {
        row[column] = defaults_[column];
      } else {
        const uint32_t start = field == 0 ? 0 : ends[field - 1] + 1;
        row[column] = {line_start + start, ends[field] - start};
      }
    }
    trim_key(row[0], line);
  }

  // A space or a byte-order mark before a row would make a different identifier.
  void trim_key(RowBlock::Field& key, uint64_t line) const {
    if (key.size > 0 && is_alphanumeric(rows_.text[key.offset])) return;
    const auto blanks = static_cast<uint32_t>(skip_blanks(rows_.view(key), 0));
    key = {key.offset + blanks, key.size - blanks};
    if (key.size == 0) fail_at_line(line, concat(layout_of(rows_.table).columns[0], " is empty"));
  }

  const FileLayout& layout_;
  RowBlock& rows_;
  std::array<RowBlock::Field, kMaxFields> defaults_{};
};

}  // namespace

void read_rrf(File& file, Table table, const std::function<void(RowBlock&)>& select,
              const RowSink& sink) {
  const FileLayout layout = find_layout(layout_of(table), file.head());
  for_each_line_chunk(file, [&](LineChunk chunk) -> Workers::Completion {
    auto rows = std::make_shared<RowBlock>(table);
    ChunkParser(layout, *rows).parse(std::move(chunk));
    if (select) select(*rows);
    return [rows, &sink] { sink(*rows); };
  });
}

}  // namespace medsum
