#include "vocabulary/compiler/compiler.h"

#include "vocabulary/compiler/concepts.h"
#include "vocabulary/compiler/hierarchy.h"
#include "vocabulary/compiler/relations.h"
#include "vocabulary/compiler/types.h"
#include "vocabulary/compiler/wording.h"

namespace medsum {
namespace {

// Writes the relations and the hypernyms, and returns the ids that they gave the concepts.
Numbering compile_graph(VocabularyTables& tables, Concepts& concepts, PageWriter& writer,
                        CompiledIndex& compiled) {
  Hierarchy hierarchy(tables, concepts);
  concepts.forget_atoms();
  const Relations relations(tables, concepts, hierarchy);
  compiled.relations = relations.pair_count();
  Numbering numbering = relations.number_by_degree();
  relations.write(numbering, writer);

  const auto with_ids = [&](Lists<ConceptIndex> lists) {
    InterruptTicker tick;
    for (ConceptIndex& item : lists.items) {
      tick();
      item = numbering.id_of[item];
    }
    return lists;
  };
  const Lists<ConceptId> paths = with_ids(hierarchy.paths());
  for (const ConceptIndex index : numbering.index_of) writer.add(Section::Hypernyms, paths[index]);
  Lists<ConceptId> parents = with_ids(hierarchy.parents());
  parents.sort_and_deduplicate();
  for (const ConceptIndex index : numbering.index_of) writer.add(Section::Parents, parents[index]);
  return numbering;
}

void write_labels(const Concepts& concepts, const Numbering& numbering, PageWriter& writer) {
  for (const ConceptIndex index : numbering.index_of)
    writer.add(Section::Cuis, concepts.cui(index));
  for (const ConceptIndex index : numbering.index_of)
    writer.add(Section::Names, concepts.name(index));

  const uint32_t bucket_count = concepts.size() / 4 + 1;
  auto buckets = Lists<CuiEntry>::gather(bucket_count, [&](const auto& put) {
    for (ConceptIndex index = 0; index < concepts.size(); ++index) {
      const Hash hash = hash_bytes(concepts.cui(index));
      put(bucket_of(hash, bucket_count), {static_cast<uint32_t>(hash), numbering.id_of[index]});
    }
  });
  for (uint32_t bucket = 0; bucket < bucket_count; ++bucket) {
    std::ranges::sort(buckets[bucket], {}, [](CuiEntry e) { return std::pair(e.check, e.id); });
    writer.add(Section::CuiBuckets, buckets[bucket]);
  }
}

}  // namespace

CompiledIndex compile_vocabulary(VocabularyTables& tables, const PageSink& sink) {
  PageWriter writer(sink);
  Concepts concepts(tables);
  CompiledIndex compiled{.concepts = concepts.size()};
  const Numbering numbering = compile_graph(tables, concepts, writer, compiled);
  write_labels(concepts, numbering, writer);

  const Types types(tables, concepts);
  types.write_network(writer);
  for (const ConceptIndex index : numbering.index_of) writer.add(Section::Types, types.of(index));

  compiled.terms = compile_wording(tables, concepts, types, numbering, writer);
  compiled.digest = writer.finish();
  compiled.bytes = writer.bytes_written();
  return compiled;
}

}  // namespace medsum
