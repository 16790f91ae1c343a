// SELECT * FROM medsum_help: the catalog, for people at a prompt.
#include "base/strings.h"
#include "functions/catalog.h"

namespace medsum {
namespace {

std::string_view kind_name(Catalog::Kind kind) {
  if (kind == Catalog::Kind::Scalar) return "scalar";
  return kind == Catalog::Kind::Table ? "table" : "aggregate";
}

std::string usage(const Signature& signature) {
  std::vector<std::string_view> columns;
  for (const std::string& column : signature.columns) columns.push_back(split(column, ' ').front());
  return concat(signature.name, '(', join(signature.arguments, ", "), ')',
                columns.empty() ? "" : " → ", join(columns, ", "));
}

void list_catalog(const Call& /*call*/, sqlite::Rows& rows) {
  for (const Catalog::Function& function : the_catalog().functions()) {
    const Signature& signature = function.signature;
    rows.add(kind_name(function.kind), signature.name, usage(signature), signature.help);
  }
  for (const OptionDeclaration& option : the_catalog().options()) {
    rows.add("option", option.name, option.allowed(), option.help);
  }
}

}  // namespace

void declare_help(Catalog& catalog) {
  catalog.table({.name = "medsum_help",
                 .columns = {"kind TEXT", "name TEXT", "usage TEXT", "help TEXT"},
                 .help = "Every function and option."},
                list_catalog);
}

}  // namespace medsum
