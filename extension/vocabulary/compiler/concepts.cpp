#include "vocabulary/compiler/concepts.h"

#include <tsl/robin_map.h>

#include <array>
#include <tuple>

#include "base/strings.h"
#include "text/unicode.h"
#include "text/word_set.h"

namespace medsum {
namespace {

// Those with sound hierarchies and names of general use come first.
constexpr auto kSourceOrder = std::to_array<std::string_view>(
    {"MSH",     "SNOMEDCT_US", "SNOMEDCT", "NCI",  "MTH",      "RXNORM",     "HPO",
     "MONDO",   "GO",          "NCBI",     "FMA",  "HGNC",     "ATC",        "MDR",
     "ICD10CM", "ICD10",       "ICD9CM",   "OMIM", "ORPHANET", "MEDLINEPLUS"});
static_assert(kSourceOrder.size() <= kUnlistedSource);

bool is_abbreviation_type(std::string_view term_type) {
  static const WordSet kTypes("AA AB ACR MTH_ACR OAM");
  return kTypes.contains(term_type);
}

struct Identity {
  size_t operator()(Hash hash) const { return hash; }
};

}  // namespace

uint8_t source_rank(std::string_view source) {
  const auto* const found = std::ranges::find(kSourceOrder, source);
  return found == kSourceOrder.end() ? kUnlistedSource : found - kSourceOrder.begin();
}

void require_text(std::string_view table, std::string_view key, std::string_view value) {
  try {
    require_utf8(value);
  } catch (const InputError& error) {
    const bool printable = std::ranges::all_of(key, is_ascii);
    throw InputError(
        concat("umls_", table, ", a row of ", printable ? key : "unknown key", ": ", error.what()));
  }
}

// Keyed by the hash alone: among the UMLS's CUIs, the odds of any collision are 1 in 3 million.
// It is in parts, because a table cannot be interrupted while it grows.
struct Concepts::CuiTable {
  using Part = tsl::robin_map<Hash, ConceptIndex, Identity>;
  std::array<Part, 64> parts;

  Part& part(Hash hash) { return parts[bucket_of(hash, parts.size())]; }
};

// Numbers the concepts as they come, and renumbers them by CUI at the end.
class Concepts::Reader {
 public:
  explicit Reader(Concepts& concepts) : concepts_(concepts) {}

  void read(VocabularyTables& tables) {
    tables.scan("mrconso", {"CUI", "STR"},
                {"AUI", "LAT", "SUPPRESS", "TS", "STT", "ISPREF", "SAB", "TTY"},
                [&](VocabularyTables::Row row) { add(row); });
    const std::vector<ConceptIndex> index_of = renumber();
    concepts_.terms_ = Lists<TermString>::gather(index_of.size(), [&](const auto& put) {
      for (const auto& [number, term] : terms_) put(index_of[number], term);
    });
    clear_interruptibly(terms_);
    const auto buckets = static_cast<uint32_t>(atoms_.size() / 4 + 1);
    concepts_.atoms_ = Lists<Atom>::gather(buckets, [&](const auto& put) {
      for (const Atom& atom : atoms_)
        put(bucket_of(atom.aui, buckets), {atom.aui, index_of[atom.index]});
    });
    clear_interruptibly(atoms_);
    clear_interruptibly(seen_);
  }

 private:
  enum Column : uint8_t { Cui, Str, Aui, Lat, Suppress, Ts, Stt, IsPref, Sab, Tty };
  struct Seen {
    std::string_view cui;
    std::string_view name;
    uint32_t name_rank = ~0U;
  };

  void add(VocabularyTables::Row row) {
    if (row[Cui].empty()) return;
    const uint32_t number = number_of(row[Cui]);
    if (!row[Aui].empty()) atoms_.push_back({hash_bytes(row[Aui]), number});
    const std::string_view text = trim(row[Str]);
    if (text.empty()) return;
    require_text("mrconso", row[Cui], text);
    const bool foreign = !row[Lat].empty() && row[Lat] != "ENG";
    const bool suppressed = is_suppressed(row[Suppress]);
    const uint8_t source = source_rank(row[Sab]);

    uint32_t rank = 0;
    for (const bool flaw :
         {foreign, suppressed, row[Ts] != "P", row[Stt] != "PF", row[IsPref] != "Y"}) {
      rank = rank * 2 + (flaw ? 1 : 0);
    }
    rank = rank << 8 | source;
    Seen& seen = seen_[number];
    if (std::tie(rank, text) < std::tie(seen.name_rank, seen.name)) {
      seen = {seen.cui, concepts_.strings_.keep(text), rank};
    }

    // SRC names the sources themselves.
    if (suppressed || row[Sab] == "SRC" || (foreign && has_english_)) return;
    if (!foreign && !has_english_) {
      has_english_ = true;
      terms_.clear();
      concepts_.term_strings_ = {};
    }
    terms_.emplace_back(number, TermString{concepts_.term_strings_.keep(text), source,
                                           is_abbreviation_type(row[Tty])});
  }

  uint32_t number_of(std::string_view cui) {
    if (!seen_.empty() && seen_.back().cui == cui) return seen_.size() - 1;
    const Hash hash = hash_bytes(cui);
    const auto [found, added] = concepts_.by_cui_->part(hash).try_emplace(hash, seen_.size());
    if (added) {
      require_text("mrconso", cui, cui);
      seen_.push_back({.cui = concepts_.strings_.keep(cui)});
    }
    return found->second;
  }

  std::vector<ConceptIndex> renumber() {
    std::vector<uint32_t> numbers(seen_.size());
    std::iota(numbers.begin(), numbers.end(), 0);
    sort_interruptibly(numbers,
                       [&](uint32_t a, uint32_t b) { return seen_[a].cui < seen_[b].cui; });
    std::vector<ConceptIndex> index_of(numbers.size());
    concepts_.cuis_.reserve(numbers.size());
    concepts_.names_.reserve(numbers.size());
    InterruptTicker tick;
    for (const uint32_t number : numbers) {
      tick();
      const Seen& seen = seen_[number];
      index_of[number] = concepts_.size();
      concepts_.cuis_.push_back(seen.cui);
      concepts_.names_.push_back(seen.name.empty() ? seen.cui : seen.name);
    }
    for (CuiTable::Part& part : concepts_.by_cui_->parts) {
      check_interrupt();
      for (auto entry = part.begin(); entry != part.end(); ++entry) {
        entry.value() = index_of[entry->second];
      }
    }
    return index_of;
  }

  Concepts& concepts_;
  std::deque<Seen> seen_;
  std::deque<Atom> atoms_;
  std::deque<std::pair<uint32_t, TermString>> terms_;
  bool has_english_ = false;
};

Concepts::Concepts(VocabularyTables& tables) : by_cui_(std::make_unique<CuiTable>()) {
  Reader(*this).read(tables);
}

Concepts::~Concepts() = default;

std::optional<ConceptIndex> Concepts::find(std::string_view cui) const {
  const Hash hash = hash_bytes(cui);
  const CuiTable::Part& part = by_cui_->part(hash);
  const auto found = part.find(hash);
  return found == part.end() ? std::nullopt : std::optional(found->second);
}

std::optional<ConceptIndex> Concepts::find_atom(std::string_view aui) const {
  const Hash hash = hash_bytes(aui);
  std::optional<ConceptIndex> first;  // Merged vocabularies can repeat an AUI.
  for (const Atom& atom : atoms_[bucket_of(hash, atoms_.size())]) {
    if (atom.aui == hash && (!first || atom.index < *first)) first = atom.index;
  }
  return first;
}

}  // namespace medsum
