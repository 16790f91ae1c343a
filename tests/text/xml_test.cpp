#include "text/xml.h"

#include <stdexcept>
#include <string>

#include "base/strings.h"
#include "support/catch.h"
#include "support/sql.h"

namespace medsum {
namespace {

// Writes down what it is told. It skips <skip>, and throws at <throw>.
struct Recorder : XmlParser {
  using XmlParser::XmlParser;

  void on_start(std::string_view name, XmlAttributes attributes) override {
    if (name == "skip") return skip_element();
    if (name == "throw") throw std::logic_error("from a callback");
    seen += concat(name, attributes["id"], '(');
  }
  void on_end(std::string_view /*name*/) override { seen += ')'; }
  void on_text(std::string_view text) override { seen += text; }

  std::string seen;
};

std::string read(std::string_view xml, Encoding encoding = Encoding::Declared) {
  Recorder recorder(encoding);
  recorder.parse(xml);
  return recorder.seen;
}

TEST_CASE("XML may arrive in pieces of any size") {
  const std::string xml =
      "\n <?xml version='1.0'?><a id='1'>é&alpha;<skip>x<b/></skip><b>&lt;</b></a>";
  Recorder recorder;
  for (const char& byte : xml) recorder.feed({&byte, 1});
  recorder.parse();
  CHECK(recorder.seen == "a1(éαb(<))");
  CHECK(read(xml) == recorder.seen);
}

TEST_CASE("A prefix is read up to the end of its root") {
  CHECK(Recorder().parse_prefix("\n<a>x</a> noise <a>") == 9);
  CHECK(Recorder().parse_prefix("<a/><a/>") == 4);
  CHECK_THROWS_WITH(Recorder().parse_prefix("<a>"), says("cut off"));
}

TEST_CASE("The declared encoding applies to bytes, but not to decoded text") {
  const std::string declaration = "<?xml version='1.0' encoding='ISO-8859-1'?>";
  CHECK(read(declaration + "<a>\xE9</a>") == "a(é)");
  CHECK(read(declaration + "<a>é</a>", Encoding::Utf8) == "a(é)");
  CHECK_THROWS_WITH(read("<?xml version='1.0' encoding='Shift_JIS'?><a/>"),
                    says("save it as UTF-8"));
}

TEST_CASE("XML errors give the line") {
  CHECK_THROWS_WITH(read("\n<a>\n<b></a>"), says("line 3: malformed XML: mismatched tag"));
  CHECK_THROWS_WITH(read("<a>\n&nosuch;</a>"), says("line 2") && says("&nosuch;"));
  CHECK_THROWS_WITH(read("<a>caf\xE9 </a>"), says("offset 6"));
  CHECK_THROWS_AS(read("<a><throw/></a>"), std::logic_error);
}

TEST_CASE("Neither a DTD nor an external entity is loaded") {
  const test::ScratchFolder folder;
  const std::string dtd = folder.write("a.dtd", "<!ENTITY secret 'loaded'>");
  const std::string text = folder.write("a.txt", "loaded");
  CHECK_THROWS_WITH(read(concat("<!DOCTYPE a SYSTEM '", dtd, "'><a>&secret;</a>")),
                    says("unknown entity"));
  CHECK_THROWS_WITH(read(concat("<!DOCTYPE a [<!ENTITY e SYSTEM '", text, "'>]><a>&e;</a>")),
                    says("never loaded"));
  CHECK(read("<!DOCTYPE a [<!ENTITY e 'own'>]><a>&e;</a>") == "a(own)");
}

TEST_CASE("Nesting and entity expansion are limited") {
  std::string deep;
  for (uint32_t depth = 0; depth <= kMaxXmlDepth; ++depth) deep += "<a>";
  CHECK_THROWS_WITH(read(deep), says("nest more than 256"));

  std::string entities = concat("<!ENTITY e0 '", std::string(1000, 'x'), "'>");
  for (int level = 1; level <= 30; ++level) {
    entities += concat("<!ENTITY e", level, " '&e", level - 1, ";&e", level - 1, ";'>");
  }
  CHECK_THROWS_WITH(read(concat("<!DOCTYPE a [", entities, "]><a>&e30;</a>")), says("expand"));
}

}  // namespace
}  // namespace medsum
