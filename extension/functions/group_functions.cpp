// summarize_all(): one sourced summary of a group of documents.
#include <set>

#include "base/error.h"
#include "base/strings.h"
#include "functions/catalog.h"
#include "functions/learned_functions.h"
#include "functions/summary_functions.h"
#include "summary/group/synthesis.h"
#include "summary/readable.h"

namespace medsum {
namespace {

constexpr Budget kGroupBudget{.words = 250};
constexpr double kDefaultThreshold = 0.5;

enum class Format : uint8_t { Text, Json };

// Stands in for a NULL label.
std::string own_name(const Request& request) {
  constexpr size_t kDigestDigits = 8;
  const Article& article = request.document().article();
  for (const std::string& name :
       {request.key, article.pmcid, article.pmid, article.doi, article.title}) {
    if (!name.empty()) return name;
  }
  return content_digest(article.text).substr(0, kDigestDigits);
}

// "; also b, c", with the first few sources by name.
std::string sources_text(std::string_view relation,
                         const std::vector<const SourcedFinding*>& findings) {
  constexpr size_t kMostNamed = 10;
  if (findings.empty()) return "";
  std::vector<std::string_view> names;
  for (const SourcedFinding* finding : findings) {
    if (names.size() < kMostNamed) names.push_back(finding->source.text);
  }
  const size_t more = findings.size() - names.size();
  return concat("; ", relation, ' ', join(names, ", "),
                more > 0 ? concat(" and ", more, " more") : "");
}

std::string points_text(const std::vector<Point>& points, bool structured) {
  std::array<std::string, learned::kAbstractParts> parts;
  for (const Point& point : points) {
    const SourcedFinding& finding = *point.finding;
    std::string& lines = parts[structured ? static_cast<size_t>(finding.part) : 0];
    lines +=
        concat(lines.empty() ? "" : "\n", finding.text, " [", finding.source.text,
               sources_text("also", point.agree), sources_text("opposed by", point.disagree), ']');
  }
  return structured ? under_headings(parts, ":\n") : parts.front();
}

Json::Object finding_json(const SourcedFinding& finding) {
  return {{"label", finding.source.json()},
          {"sentence_no", finding.sentence_no},
          {"text", finding.text}};
}

Json::Array findings_json(const std::vector<const SourcedFinding*>& findings) {
  Json::Array rows;
  for (const SourcedFinding* finding : findings) rows.emplace_back(finding_json(*finding));
  return rows;
}

Json::Array points_json(const std::vector<Point>& points) {
  Json::Array rows;
  for (const Point& point : points) {
    Json::Object row = finding_json(*point.finding);
    row.insert(row.end(), {{"part", learned::kPartNames[static_cast<size_t>(point.finding->part)]},
                           {"score", point.score},
                           {"agree", findings_json(point.agree)},
                           {"disagree", findings_json(point.disagree)}});
    rows.emplace_back(std::move(row));
  }
  return rows;
}

class GroupSummary : public Aggregate {
 public:
  void step(const Call& call) override {
    const Options& options = call.options();
    if (options.text("method").value_or("learned") != "learned") {
      throw UsageError(R"(summarize_all has only the method "learned")");
    }
    const sqlite::Value given = call.argument(1);
    Label label{std::string(given.is_null() ? "" : call.text(1))};
    if (given.type() == sqlite::Type::Integer) label.number = given.integer();
    const bool listed = options.choice("format", Format::Text) == Format::Json;
    ++documents_;

    try {
      if (const std::optional<Request> request = open_document(call, 0)) {
        add(*request, given.is_null() ? Label{own_name(*request)} : label);
      } else if (listed) {
        without_text_.insert(label);
      }
    } catch (const InputError& error) {
      if (options.text("on_error") != "null") {
        throw InputError(given.is_null() ? error.what() : concat(label.text, ": ", error.what()));
      }
      if (listed) unreadable_.emplace(label, error.what());
    }
  }

  void finish(const Call& call, sqlite::Rows& result) override {
    const Options& options = call.options();
    const std::optional<learned::Query> query = requested_query(call);
    const std::vector<Point> points = synthesize(
        pool_, requested_budget(options, words_, kGroupBudget), query ? query->vocabulary : nullptr,
        options.number("threshold").value_or(kDefaultThreshold));
    if (options.choice("format", Format::Text) == Format::Json) {
      result.add(sqlite::Cell::json(as_json(points).dump()));
    } else if (!points.empty()) {
      result.add(points_text(points, options.flag("structured").value_or(false)));
    }
  }

 private:
  void add(const Request& request, const Label& label) {
    words_ += request.document().word_count();
    pool_.add(request.document(), label, requested_budget(request, kGroupBudget),
              requested_query(request.call));
  }

  Json as_json(const std::vector<Point>& points) const {
    Json::Array without_text;
    for (const Label& label : without_text_) without_text.push_back(label.json());
    Json::Array unreadable;
    for (const auto& [label, error] : unreadable_) {
      unreadable.emplace_back(Json::Object{{"label", label.json()}, {"error", error}});
    }
    return Json::Object{{"sentences", points_json(points)},
                        {"documents", documents_},
                        {"without_text", std::move(without_text)},
                        {"unreadable", std::move(unreadable)}};
  }

  FindingPool pool_;
  uint64_t documents_ = 0;
  uint64_t words_ = 0;
  std::multiset<Label> without_text_;
  std::multiset<std::pair<Label, std::string>> unreadable_;
};

}  // namespace

void declare_summarize_all(Catalog& catalog) {
  catalog.option({.name = "format",
                  .type = OptionType::Choice,
                  .choices = {"text", "json"},
                  .help = "What summarize_all returns. Default: text."});
  catalog.aggregate(
      {.name = "summarize_all",
       .arguments = {"doc", "label"},
       .help = "One summary of a group, 250 words by default. Each sentence names its source, and "
               "those that say the same or the opposite."},
      [] { return std::make_unique<GroupSummary>(); });
}

}  // namespace medsum
