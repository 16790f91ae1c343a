#include "functions/catalog.h"
#include "summary/rouge.h"

namespace medsum {
namespace {

void list_sentences(const Request& request, sqlite::Rows& rows) {
  const Document& document = request.document();
  for (uint32_t index = 0; index < document.sentence_count(); ++index) {
    const Sentence& sentence = document.sentence(index);
    const Position position = document.positions().of(sentence.span);
    rows.add(sentence.number, sqlite::Cell::text_or_null(document.section(index)),
             document.text(index), position.start, position.length);
  }
}

void list_abbreviations(const Request& request, sqlite::Rows& rows) {
  const Document& document = request.document();
  for (const Abbreviation& abbreviation : document.article().abbreviations) {
    std::optional<int64_t> start;
    if (!abbreviation.span.empty()) start = document.positions().of(abbreviation.span).start;
    rows.add(abbreviation.short_form, abbreviation.long_form, start);
  }
}

void list_rouge_scores(const Call& call, sqlite::Rows& rows) {
  RougeOptions options;
  for (const auto& [name, flag] : {std::pair{"stem", &options.stem},
                                   {"remove_stop_words", &options.remove_stop_words},
                                   {"sentence_per_line", &options.sentence_per_line}}) {
    *flag = call.options().flag(name).value_or(*flag);
  }
  Rouge rouge(options);
  const RougeText candidate = rouge.read(call.text(0));
  const RougeText reference = rouge.read(call.text(1));
  const auto add = [&](const char* metric, RougeScore score) {
    rows.add(metric, score.recall, score.precision, score.f1);
  };
  add("1", rouge_n(candidate, reference, 1));
  add("2", rouge_n(candidate, reference, 2));
  add("L", rouge_l(candidate, reference));
  add("W", rouge_w(candidate, reference));
  add("SU4", rouge_su4(candidate, reference));
}

}  // namespace

void declare_text_functions(Catalog& catalog) {
  catalog.scalar(
      {.name = "article_text",
       .arguments = {"doc"},
       .help = "The plain text that `start` and `length` refer to."},
      [](const Request& request, sqlite::Rows& result) { result.add(request.document().text()); });
  catalog.table({.name = "split_sentences",
                 .arguments = {"doc"},
                 .columns = {"sentence_no INTEGER", "section TEXT", "text TEXT", "start INTEGER",
                             "length INTEGER"},
                 .help = "The sentences of the body, without headings, captions or back matter."},
                list_sentences);
  catalog.table({.name = "find_abbreviations",
                 .arguments = {"doc"},
                 .columns = {"short TEXT", "long TEXT", "start INTEGER"},
                 .help = "The abbreviations that the document defines. `start` is the short "
                         "form's place, or NULL if only a list defines it."},
                list_abbreviations);
  catalog.table({.name = "rouge",
                 .arguments = {"candidate", "reference"},
                 .columns = {"metric TEXT", "recall REAL", "precision REAL", "f1 REAL"},
                 .help = "Metrics 1, 2, L, W and SU4, as ROUGE-1.5.5 gives them."},
                list_rouge_scores);
  catalog.option({.name = "stem",
                  .type = OptionType::Flag,
                  .help = "Whether `rouge` compares stems, like ROUGE-1.5.5's -m. Default: true."});
  catalog.option(
      {.name = "remove_stop_words",
       .type = OptionType::Flag,
       .help = "Whether `rouge` drops stop words, like ROUGE-1.5.5's -s. Default: false."});
  catalog.option({.name = "sentence_per_line",
                  .type = OptionType::Flag,
                  .help = "Whether `rouge` takes each line as one sentence, as ROUGE-1.5.5 does. "
                          "Default: false, so it splits lines into sentences."});
}

}  // namespace medsum
