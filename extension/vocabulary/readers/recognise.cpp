#include "vocabulary/readers/recognise.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "io/lines.h"
#include "text/unicode.h"

namespace medsum {
namespace {

constexpr size_t kReleaseNameSize = 6;

bool is_release_name(std::string_view text) {
  return text.size() == kReleaseNameSize && std::ranges::all_of(text.substr(0, 4), is_digit) &&
         to_lower(text[4]) == 'a' && is_letter(text[5]);
}

std::optional<VocabularyFile> table_named(const std::function<bool(std::string_view)>& is_name) {
  for (const TableLayout& layout : table_layouts()) {
    if (!layout.umls_file.empty() && is_name(layout.umls_file)) {
      return VocabularyFile{VocabularyFormat::Umls, layout.table};
    }
    if (!layout.medgen_file.empty() && is_name(layout.medgen_file)) {
      return VocabularyFile{VocabularyFormat::MedGen, layout.table};
    }
  }
  return std::nullopt;
}

// A table that was renamed: "MRREL (1).RRF", or rows of MRCONSO under any name.
std::optional<VocabularyFile> renamed_table(std::string_view name, std::string_view head) {
  const std::string_view row = take_line(head);
  const auto fields = static_cast<size_t>(std::ranges::count(row, '|'));
  const auto named = table_named([&](std::string_view stem) { return contains(name, stem); });
  if (named && (fields == layout_of(named->table).columns.size() || row.starts_with("#CUI"))) {
    return named;
  }
  const bool has_cui = row.size() > 1 && row[0] == 'C' && is_digit(row[1]);
  if (has_cui && fields == layout_of(Table::Mrconso).columns.size()) {
    return VocabularyFile{VocabularyFormat::Umls, Table::Mrconso};
  }
  return std::nullopt;
}

// The name of the first element, if the head starts as XML does.
std::string_view root_element(std::string_view head) {
  if (!head.starts_with('<')) return {};
  for (size_t at = 0; (at = head.find('<', at)) != std::string_view::npos;) {
    head.remove_prefix(at + 1);
    if (!head.empty() && is_letter(head[0])) return head.substr(0, head.find_first_of(" \t\r\n/>"));
    at = head.starts_with("!--") ? head.find("-->") : 0;
  }
  return {};
}

bool is_obo(std::string_view head) {
  while (head.starts_with('!')) {
    take_line(head);
    head = trim(head);
  }
  return head.starts_with("format-version:") ||
         (head.starts_with("[Term]") && contains(head, "\nid:"));
}

// Whether it lies in a .nlm file, or directly in a folder "2026AA" or its META, NET or LEX.
bool is_in_umls_release(const std::string& path) {
  const std::string lowered = to_lower(path);
  if (contains(lowered, ".nlm/")) return true;
  const std::vector<std::string_view> parts = split(lowered, '/');
  for (size_t i = 0; i + 1 < parts.size(); ++i) {
    std::string_view folder = parts[i];
    if (folder.ends_with("-full")) folder.remove_suffix(5);
    const bool is_download = folder.starts_with("umls-") && folder.ends_with(".zip");
    if (is_download) return true;
    const std::string_view next = parts[i + 1];
    const bool is_inside =
        i + 2 == parts.size() || next == "meta" || next == "net" || next == "lex";
    if (is_inside && is_release_name(folder)) return true;
  }
  return false;
}

bool is_unused(const File& file, std::string_view name, std::string_view root) {
  constexpr std::array<std::string_view, 10> kNames{
      "srstre1",   "srstre2",       "srfil",       "srfld",       "su",
      "semgroups", "semgroups.txt", "release.dat", "config.prop", "mmsys.log"};
  if (root == "QualifierRecordSet" || root == "PharmacologicalActionSet") return true;
  if (name.ends_with(".rrf") || std::ranges::find(kNames, name) != kNames.end()) return true;
  return file.is_in_collection() && file.is_readable() && root != "article" &&
         is_in_umls_release(file.path());
}

}  // namespace

std::optional<VocabularyFile> recognise_vocabulary(const File& file) {
  const std::string name = file.name();
  const std::string_view head = file.head().substr(skip_blanks(file.head(), 0));
  const std::string_view stem =
      std::string_view(name).substr(0, name.size() - (name.ends_with(".rrf") ? 4 : 0));
  if (auto table = table_named([&](std::string_view known) { return stem == known; })) return table;
  if (!file.is_in_collection()) {
    if (auto table = renamed_table(name, head)) return table;
  }

  const std::string_view root = root_element(head);
  if (root == "DescriptorRecordSet" || root == "SupplementalRecordSet") {
    return VocabularyFile{VocabularyFormat::MeshXml};
  }
  if (name.ends_with(".obo") || is_obo(head)) return VocabularyFile{VocabularyFormat::Obo};
  if (is_unused(file, name, root)) return VocabularyFile{VocabularyFormat::Unused};
  return std::nullopt;
}

std::string umls_release_in(std::string_view path) {
  for (size_t end = path.size(); end >= kReleaseNameSize; --end) {
    const std::string_view name = path.substr(end - kReleaseNameSize, kReleaseNameSize);
    const bool stands_alone = end == path.size() || !is_alphanumeric(path[end]);
    if (stands_alone && is_release_name(name) && name.starts_with("20")) return upper_case(name);
  }
  return {};
}

}  // namespace medsum
