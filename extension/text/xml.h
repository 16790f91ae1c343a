// Streaming XML, on expat. It knows the named entities of JATS and HTML, never loads a DTD or an
// external entity, and limits nesting and entity expansion.
//
//   struct Titles : XmlParser {
//     void on_start(std::string_view name, XmlAttributes attributes) override { … }
//     void on_end(std::string_view name) override { … }
//     void on_text(std::string_view text) override { … }
//   };
//   Titles().parse(bytes);
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <string_view>

#include "text/unicode.h"

struct XML_ParserStruct;

namespace medsum {

inline constexpr uint32_t kMaxXmlDepth = 256;

class XmlAttributes {
 public:
  explicit XmlAttributes(const char** pairs) : pairs_(pairs) {}

  std::string_view operator[](std::string_view name) const;  // Empty if absent.

  template <class Visit>
  void for_each(Visit visit) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2) visit(pair[0], pair[1]);
  }

 private:
  const char** pairs_;
};

// Where in its file a document starts, for error messages.
struct XmlOrigin {
  uint64_t line = 1;
  uint64_t offset = 0;
};

// Reads one document. Errors are InputError and start with "line N: ". What a callback throws
// comes out of the call that fed the parser.
class XmlParser {
 public:
  explicit XmlParser(Encoding encoding = Encoding::Declared, XmlOrigin origin = {});
  virtual ~XmlParser();
  XmlParser(const XmlParser&) = delete;
  XmlParser& operator=(const XmlParser&) = delete;

  void feed(std::string_view bytes);        // The next part, cut anywhere.
  void parse(std::string_view bytes = {});  // The whole document, or its last part.
  // Reads up to the end of the root element and returns the bytes used, so that other text or
  // another document may follow. Instead of feed() and parse().
  size_t parse_prefix(std::string_view bytes);

  // All that is left in `source`, which has File's read(std::span<char>).
  template <class Source>
  void parse_stream(Source& source) {
    const auto buffer = std::make_unique_for_overwrite<char[]>(kChunkBytes);
    while (const size_t size = source.read({buffer.get(), kChunkBytes})) feed({buffer.get(), size});
    parse();
  }

 protected:
  // Names keep their prefix: "mml:math". Text is UTF-8, and may come in several pieces.
  virtual void on_start(std::string_view name, XmlAttributes attributes) = 0;
  virtual void on_end(std::string_view name) = 0;
  virtual void on_text(std::string_view text) = 0;
  // An entity that neither the document nor the standard tables define. By default, an error.
  virtual void on_unknown_entity(std::string_view name);

  // In on_start(): passes over this element's content and end tag, which is faster too.
  void skip_element();
  uint32_t depth() const { return depth_; }  // The root is 1, in on_start() and on_end() alike.
  uint64_t line() const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  struct Callbacks;
  static constexpr size_t kChunkBytes = size_t{1} << 20;

  void feed(std::string_view bytes, bool is_last);
  std::string_view without_leading_space(std::string_view bytes);
  [[noreturn]] void fail_as_expat_did() const;

  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> expat_;
  std::exception_ptr thrown_;
  XmlOrigin origin_;         // Its line counts the blank ones before the declaration.
  size_t bytes_before_ = 0;  // Of blank lines before the declaration, which expat refuses.
  bool started_ = false;
  bool stops_after_root_ = false;
  size_t root_end_ = 0;
  uint32_t depth_ = 0;
  uint32_t skipped_depth_ = 0;  // That of the element being skipped, or 0.
};

}  // namespace medsum
