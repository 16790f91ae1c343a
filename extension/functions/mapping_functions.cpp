#include "functions/mapping_functions.h"

#include <algorithm>
#include <iterator>
#include <vector>

#include "base/error.h"
#include "base/strings.h"
#include "functions/catalog.h"
#include "metamap/input.h"
#include "metamap/stored_mentions.h"
#include "vocabulary/matcher.h"

namespace medsum {
namespace {

enum class MappingSource : uint8_t { Auto, Stored, Builtin };

constexpr double kDefaultMinCoverage = 0.25;
constexpr std::string_view kUseMatcher = R"(pass {"mappings":"builtin"})";

size_t sentences_with_mentions(const Mentions& found) {
  size_t count = 0;
  const Mention* previous = nullptr;
  for (const Mention& mention : found.mentions) {
    count += previous == nullptr || previous->sentence != mention.sentence;
    previous = &mention;
  }
  return count;
}

Mentions stored_mentions(const Request& request) {
  if (!request.mappings_fault.empty()) throw InputError(request.mappings_fault);
  std::vector<Mapping> chosen;
  std::ranges::copy_if(request.stored_mappings, std::back_inserter(chosen), &Mapping::chosen);
  StoredMentions stored =
      mentions_from_mappings(chosen, request.document(), request.call.vocabulary());

  if (2 * stored.unknown > chosen.size()) {
    throw InputError(concat("article ", request.key, ": the CUIs of ", stored.unknown, " of its ",
                            chosen.size(), " stored mappings, such as ", stored.first_unknown,
                            ", are missing from the loaded vocabulary; import the vocabulary that "
                            "the mapper used, or ",
                            kUseMatcher));
  }
  const size_t covered = sentences_with_mentions(stored.mentions);
  const uint32_t sentences = request.document().sentence_count();
  if (covered <
      request.options().number("min_coverage").value_or(kDefaultMinCoverage) * sentences) {
    throw InputError(concat("article ", request.key, ": its stored mappings cover only ", covered,
                            " of its ", sentences,
                            " sentences; map the whole of metamap_input(article(…)), lower option "
                            "min_coverage, or ",
                            kUseMatcher));
  }
  return std::move(stored.mentions);
}

}  // namespace

Mentions find_mentions(const Request& request) {
  const MappingSource source = request.options().choice("mappings", MappingSource::Auto);
  const bool has_stored = !request.stored_mappings.empty() || !request.mappings_fault.empty();
  if (source != MappingSource::Builtin && has_stored) return stored_mentions(request);
  if (source != MappingSource::Stored) {
    return match_concepts(request.document(), request.call.vocabulary());
  }
  if (request.key.empty()) {
    throw UsageError(R"({"mappings":"stored"} needs a stored article: pass article(id))");
  }
  throw InputError(concat("article ", request.key,
                          " has no rows in medsum_mapping; import MetaMap's output for it, or ",
                          kUseMatcher));
}

void declare_mapping_functions(Catalog& catalog) {
  catalog.option({.name = "mappings",
                  .type = OptionType::Choice,
                  .choices = {"auto", "stored", "builtin"},
                  .help = "Where concepts come from: medsum_mapping or the built-in matcher. The "
                          "default, auto, uses an article's stored mappings if it has any."});
  catalog.option({.name = "min_coverage",
                  .type = OptionType::Number,
                  .maximum = 1,
                  .help = "The share of sentences that stored mappings must reach, below which "
                          "they are refused. Default: 0.25."});
  catalog.scalar(
      {.name = "metamap_input",
       .arguments = {"doc"},
       .help = "The document as an ASCII record for MetaMap, carrying the article's id."},
      [](const Request& request, sqlite::Rows& result) {
        result.add(metamap::input_record(request.document().article(), request.key));
      });
}

}  // namespace medsum
