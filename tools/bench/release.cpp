// Writes an invented release that has the size and shape of the UMLS 2025AB.
//
//   bench_release MESH_RRF_FOLDER OUTPUT_FOLDER SCALE [SEED]
//
// At scale 1 it has 3.3 million concepts, 17 million atoms, 63 million relation rows for 24 million
// directed edges, and 41 million paths. The concepts of highest degree carry MeSH's names and
// common words, so real articles match, and some of those strings name further concepts.
#include <charconv>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "release/structure.h"
#include "release/terms.h"

namespace medsum::release {
namespace {

constexpr double kConcepts = 3'303'277;
constexpr double kDirectedEdges = 24'000'000;
constexpr double kRowsPerEdge = 2.645;
constexpr double kMeanSynonyms = 1.65;
constexpr double kMeanOtherAtoms = 2.52;  // Translated or suppressed.
constexpr double kSecondTypeShare = 0.16;
constexpr double kDefinedShare = 0.137;
constexpr double kRetiredShare = 0.1;
constexpr double kAmbiguousShare = 0.24;  // Of the real concepts; MeSH's own ambiguity adds to it.

constexpr std::array<std::string_view, 6> kLanguages{"SPA", "FRE", "GER", "POR", "DUT", "ITA"};

// "C0000039": at least `digits` digits.
struct Id {
  std::string_view prefix;
  uint64_t number;
  size_t digits = 7;
};

void append(std::string& text, const Id& id) {
  std::array<char, 20> digits{};
  const size_t size = std::to_chars(digits.begin(), digits.end(), id.number).ptr - digits.begin();
  text.append(id.prefix)
      .append(id.digits - std::min(size, id.digits), '0')
      .append(digits.data(), size);
}
using medsum::append;

// Live concepts have even numbers, and retired ones odd.
Id cui(uint32_t id) { return {"C", 2ULL * id + 2}; }

class RrfFile {
 public:
  RrfFile(const std::string& folder, std::string name)
      : name_(std::move(name)), file_(concat(folder, '/', name_, ".RRF"), std::ios::binary) {}

  template <class... Fields>
  void row(const Fields&... fields) {
    ((append(buffer_, fields), buffer_ += '|'), ...);
    buffer_ += '\n';
    ++rows_;
    if (buffer_.size() > kBufferBytes) flush();
  }
  uint64_t rows() const { return rows_; }

  void close() {
    flush();
    std::printf("%-8s %10llu rows\n", name_.c_str(), static_cast<unsigned long long>(rows_));
  }

 private:
  static constexpr size_t kBufferBytes = size_t{1} << 20;

  void flush() {
    if (!file_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size())).flush()) {
      throw Error("cannot write " + name_);
    }
    buffer_.clear();
  }

  std::string name_;
  std::ofstream file_;
  std::string buffer_;
  uint64_t rows_ = 0;
};

class Generator {
 public:
  Generator(const Terms& terms, std::string folder, double scale, uint64_t seed)
      : terms_(terms),
        folder_(std::move(folder)),
        scale_(scale),
        random_(seed),
        concepts_(std::max(100U, static_cast<uint32_t>(kConcepts * scale))),
        hierarchy_(concepts_, random_),
        by_rank_(concepts_),
        real_(concepts_),
        first_atoms_(concepts_) {
    std::iota(by_rank_.begin(), by_rank_.end(), 0);
    random_.shuffle(by_rank_);
    place_real_concepts();
  }

  void write() {
    write_atoms();
    write_relations();
    write_paths();
    write_attributes();
    write_history();
  }

 private:
  // The real concepts take the first ranks, and their rival senses ranks that are still high.
  void place_real_concepts() {
    std::vector<uint32_t> order(terms_.real.size());
    std::iota(order.begin(), order.end(), 0);
    random_.shuffle(order);
    const size_t placed = std::min<size_t>(order.size(), concepts_ / 2);
    for (size_t rank = 0; rank < placed; ++rank) {
      const RealConcept& entry = terms_.real[order[rank]];
      real_[by_rank_[rank]] = &entry;
      if (!random_.chance(kAmbiguousShare)) continue;
      const size_t shared_names = std::min<size_t>(entry.names.size(), 4);
      for (uint32_t senses = 1 + random_.count(0.8); senses > 0; --senses) {
        const uint32_t rival = by_rank_[placed + random_.skewed(concepts_ - placed, 3)];
        for (size_t i = 0; i < shared_names; ++i) shared_names_.emplace(rival, entry.names[i]);
      }
    }
  }

  std::vector<std::string> english_names(uint32_t id) {
    if (real_[id] != nullptr) return real_[id]->names;
    std::vector<std::string> names{terms_.name(random_)};
    for (uint32_t more = random_.count(kMeanSynonyms); more > 0; --more) {
      names.push_back(terms_.synonym(names.front(), random_));
    }
    const auto [first, last] = shared_names_.equal_range(id);
    for (auto shared = first; shared != last; ++shared) names.emplace_back(shared->second);
    return names;
  }

  void write_atoms() {
    RrfFile file(folder_, "MRCONSO");
    for (uint32_t id = 0; id < concepts_; ++id) {
      first_atoms_[id] = static_cast<uint32_t>(file.rows() + 1);
      const auto atom = [&](std::string_view language, std::string_view source,
                            const std::string& text, const char* suppress) {
        const uint64_t number = file.rows() + 1;
        const bool is_first = number == first_atoms_[id];
        const Id code{"", 100'000 + 7ULL * id};
        file.row(cui(id), language, is_first ? "P" : "S", Id{"L", number}, "PF", Id{"S", number},
                 "Y", Id{"A", number}, "", code, "", source, is_first ? "PT" : "SY", code, text,
                 '0', suppress, number % 2 == 0 ? "256" : "");
      };
      const std::vector<std::string> names = english_names(id);
      for (const std::string& name : names) {
        atom("ENG", &name == names.data() ? source_of(id) : random_.pick(kSources).name, name, "N");
      }
      for (uint32_t more = random_.count(kMeanOtherAtoms); more > 0; --more) {
        const std::string_view language = random_.pick(kLanguages);
        if (random_.chance(0.2)) {
          atom("ENG", source_of(id), names.front() + ", NOS", "O");
        } else {
          atom(language, concat("MSH", language), terms_.synonym(names.front(), random_) + "é",
               "N");
        }
      }
    }
    file.close();
  }

  void write_relations() {
    const auto wanted =
        static_cast<size_t>(kDirectedEdges * std::max(scale_, concepts_ / kConcepts));
    const std::vector<Edge> edges = relation_graph(hierarchy_, by_rank_, wanted, random_);
    RrfFile file(folder_, "MRREL");
    for (const auto& [from, to, relation] : edges) {
      // Several sources state one edge, the same ones in both directions.
      Random both_ways(hash_pair(std::min(from, to), std::max(from, to)));
      const std::string_view label = relation == 0   ? "inverse_isa"
                                     : relation == 1 ? "isa"
                                                     : "associated_with";
      for (uint32_t rows = 1 + both_ways.count(kRowsPerEdge - 1); rows > 0; --rows) {
        const std::string_view source =
            relation < 2 ? source_of(from) : both_ways.pick(kSources).name;
        file.row(cui(from), atom_of(from), "SCUI", kRelations[relation], cui(to), atom_of(to),
                 "SCUI", rows % 3 == 0 ? "" : label, Id{"R", file.rows() + 1, 8}, "", source,
                 source, "", "", 'N', "");
      }
    }
    file.close();
    std::printf("%u concepts, %zu directed edges\n", concepts_, edges.size());
  }

  // Calls `visit` with each path from the root to `id`'s parent, followed by `below`.
  template <class Visit>
  void for_each_path(uint32_t id, std::vector<uint32_t>& below, Visit& visit) const {
    if (hierarchy_.parents[id].empty()) visit(below);
    for (const uint32_t parent : hierarchy_.parents[id]) {
      below.push_back(parent);
      for_each_path(parent, below, visit);
      below.pop_back();
    }
  }

  void write_paths() {
    RrfFile file(folder_, "MRHIER");
    std::vector<uint32_t> steps;
    std::string path;
    for (uint32_t id = 0; id < concepts_; ++id) {
      if (hierarchy_.path_counts[id] == 0) continue;
      uint32_t context = 0;
      auto write = [&](const std::vector<uint32_t>& upwards) {
        path.clear();
        for (size_t level = upwards.size(); level > 0; --level) {
          if (!path.empty()) path += '.';
          append(path, atom_of(upwards[level - 1]));
        }
        const std::string_view parent = std::string_view(path).substr(path.rfind('.') + 1);
        file.row(cui(id), atom_of(id), ++context, parent, source_of(id), "isa", path, "", "");
      };
      for_each_path(id, steps, write);
    }
    file.close();
    std::printf("at most %u paths to a concept\n", std::ranges::max(hierarchy_.path_counts));
  }

  void write_attributes() {
    RrfFile types(folder_, "MRSTY");
    RrfFile definitions(folder_, "MRDEF");
    for (uint32_t id = 0; id < concepts_; ++id) {
      const std::string& first = random_.pick(terms_.types);
      const std::string& second =
          random_.chance(kSecondTypeShare) ? random_.pick(terms_.types) : first;
      types.row(cui(id), first, Id{"AT", types.rows() + 1, 8}, "");
      if (second != first) types.row(cui(id), second, Id{"AT", types.rows() + 1, 8}, "");

      std::string text = real_[id] != nullptr ? real_[id]->definition : "";
      if (text.empty() && random_.chance(kDefinedShare)) text = terms_.definition(random_);
      if (text.empty()) continue;
      definitions.row(cui(id), atom_of(id), Id{"AT", 50'000'000 + definitions.rows()}, "",
                      source_of(id), text, 'N', "");
    }
    types.close();
    definitions.close();
  }

  void write_history() {
    RrfFile retired(folder_, "MRCUI");
    for (uint32_t id = 0; id < concepts_; ++id) {
      if (!random_.chance(kRetiredShare)) continue;
      retired.row(Id{"C", cui(id).number + 1}, "2020AA", "SY", "", "",
                  cui(random_.below(concepts_)), 'Y');
    }
    retired.close();
    RrfFile ranks(folder_, "MRRANK");
    for (const Source& source : kSources) {
      for (const char* term_type : {"PT", "SY"}) {
        ranks.row(Id{"", 2 * kSources.size() - ranks.rows(), 4}, source.name, term_type, 'N');
      }
    }
    ranks.close();
  }

  Id atom_of(uint32_t id) const { return {"A", first_atoms_[id]}; }
  std::string_view source_of(uint32_t id) const { return kSources[hierarchy_.source[id]].name; }

  const Terms& terms_;
  std::string folder_;
  double scale_;
  Random random_;
  uint32_t concepts_;
  Hierarchy hierarchy_;
  std::vector<uint32_t> by_rank_;         // Concepts, by falling expected degree.
  std::vector<const RealConcept*> real_;  // By concept; null if it is invented.
  std::vector<uint32_t> first_atoms_;     // By concept.
  std::multimap<uint32_t, std::string_view> shared_names_;
};

}  // namespace
}  // namespace medsum::release

int main(int count, char** arguments) try {
  if (count < 4 || count > 5) {
    throw medsum::Error("usage: bench_release MESH_RRF_FOLDER OUTPUT_FOLDER SCALE [SEED]");
  }
  const medsum::release::Terms terms(arguments[1]);
  const std::string folder = std::string(arguments[2]) + "/META";
  std::filesystem::create_directories(folder);
  const uint64_t seed = count == 5 ? std::stoull(arguments[4]) : 1;
  medsum::release::Generator(terms, folder, std::stod(arguments[3]), seed).write();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
