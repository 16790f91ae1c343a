#include "text/xml.h"

#define XML_DTD  // Declares the limits on entity expansion.
#include <expat.h>

#include <algorithm>
#include <new>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "text/entities.h"

namespace medsum {
namespace {
// Entities may double a document's size, or bring it to this many bytes.
constexpr float kMaxAmplification = 2;
constexpr unsigned kFreeExpansionBytes = 8U << 20;
}  // namespace

std::string_view XmlAttributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (pair[0] == name) return pair[1];
  }
  return {};
}

struct XmlParser::Callbacks {
  // No exception may pass through expat's C frames.
  template <class Body>
  static void guarded(void* data, Body body) {
    XmlParser& parser = *static_cast<XmlParser*>(data);
    if (parser.thrown_) return;
    try {
      body(parser);
    } catch (...) {
      parser.thrown_ = std::current_exception();
      XML_StopParser(parser.expat_.get(), XML_FALSE);
    }
  }

  static void start(void* data, const char* name, const char** attributes) {
    guarded(data, [=](XmlParser& parser) {
      if (++parser.depth_ > kMaxXmlDepth) {
        parser.fail(concat("XML elements nest more than ", kMaxXmlDepth, " deep"));
      }
      if (parser.skipped_depth_ == 0) parser.on_start(name, XmlAttributes(attributes));
    });
  }

  static void end(void* data, const char* name) {
    guarded(data, [=](XmlParser& parser) {
      XML_Parser expat = parser.expat_.get();
      if (parser.skipped_depth_ == 0) {
        parser.on_end(name);
      } else if (parser.skipped_depth_ == parser.depth_) {
        parser.skipped_depth_ = 0;
        XML_SetCharacterDataHandler(expat, text);
      }
      if (--parser.depth_ == 0 && parser.stops_after_root_) {
        parser.root_end_ = XML_GetCurrentByteIndex(expat) + XML_GetCurrentByteCount(expat);
        XML_StopParser(expat, XML_FALSE);
      }
    });
  }

  static void text(void* data, const char* bytes, int size) {
    guarded(data, [=](XmlParser& parser) { parser.on_text({bytes, static_cast<size_t>(size)}); });
  }

  static void undeclared_entity(void* data, const char* name, int is_parameter) {
    guarded(data, [=](XmlParser& parser) {
      if (is_parameter != 0 || parser.skipped_depth_ != 0) return;
      const std::string characters = entity_text(name);
      characters.empty() ? parser.on_unknown_entity(name) : parser.on_text(characters);
    });
  }

  static int refuse_external_entity(XML_Parser /*expat*/, const char* /*context*/,
                                    const char* /*base*/, const char* /*system_id*/,
                                    const char* /*public_id*/) {
    return XML_STATUS_ERROR;
  }
};

XmlParser::XmlParser(Encoding encoding, XmlOrigin origin)
    : expat_(XML_ParserCreate(encoding == Encoding::Utf8 ? "UTF-8" : nullptr), XML_ParserFree),
      origin_(origin) {
  XML_Parser expat = expat_.get();
  if (expat == nullptr) throw std::bad_alloc();
  XML_SetUserData(expat, this);
  XML_SetElementHandler(expat, Callbacks::start, Callbacks::end);
  XML_SetCharacterDataHandler(expat, Callbacks::text);
  // Supposing a DTD that it has not read, expat reports undeclared entities and goes on.
  XML_UseForeignDTD(expat, XML_TRUE);
  XML_SetSkippedEntityHandler(expat, Callbacks::undeclared_entity);
  XML_SetExternalEntityRefHandler(expat, Callbacks::refuse_external_entity);
  XML_SetBillionLaughsAttackProtectionMaximumAmplification(expat, kMaxAmplification);
  XML_SetBillionLaughsAttackProtectionActivationThreshold(expat, kFreeExpansionBytes);
}

XmlParser::~XmlParser() = default;

void XmlParser::feed(std::string_view bytes) { feed(bytes, false); }
void XmlParser::parse(std::string_view bytes) { feed(bytes, true); }

size_t XmlParser::parse_prefix(std::string_view bytes) {
  stops_after_root_ = true;
  constexpr size_t kStep = 16 << 10;  // Expat copies what it is fed, and most may not be ours.
  for (; root_end_ == 0; bytes.remove_prefix(std::min(kStep, bytes.size()))) {
    feed(bytes.substr(0, kStep), bytes.size() <= kStep);
  }
  return bytes_before_ + root_end_;
}

std::string_view XmlParser::without_leading_space(std::string_view bytes) {
  size_t size = bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  for (; size < bytes.size() && is_space(bytes[size]); ++size) origin_.line += bytes[size] == '\n';
  bytes_before_ += size;
  started_ = size < bytes.size();
  return bytes.substr(size);
}

void XmlParser::feed(std::string_view bytes, bool is_last) {
  if (!started_) bytes = without_leading_space(bytes);
  do {
    check_interrupt();
    const std::string_view chunk = bytes.substr(0, kChunkBytes);
    bytes.remove_prefix(chunk.size());
    const XML_Status status = XML_Parse(expat_.get(), chunk.data(), static_cast<int>(chunk.size()),
                                        is_last && bytes.empty());
    if (thrown_) std::rethrow_exception(thrown_);
    if (status != XML_STATUS_OK && root_end_ == 0) fail_as_expat_did();
  } while (!bytes.empty());
}

void XmlParser::on_unknown_entity(std::string_view name) {
  fail(concat("the XML uses the unknown entity &", name, ";"));
}

void XmlParser::skip_element() {
  skipped_depth_ = depth_;
  XML_SetCharacterDataHandler(expat_.get(), nullptr);
}

uint64_t XmlParser::line() const {
  return origin_.line - 1 + XML_GetCurrentLineNumber(expat_.get());
}

void XmlParser::fail(std::string_view cause) const {
  throw InputError(concat("line ", line(), ": ", cause));
}

void XmlParser::fail_as_expat_did() const {
  switch (const XML_Error error = XML_GetErrorCode(expat_.get())) {
    case XML_ERROR_NO_MEMORY:
      throw std::bad_alloc();
    case XML_ERROR_NO_ELEMENTS:
    case XML_ERROR_UNCLOSED_TOKEN:
    case XML_ERROR_PARTIAL_CHAR:
      fail("the XML is cut off: it ends before its last closing tag");
    case XML_ERROR_UNKNOWN_ENCODING:
      fail("the XML declares an encoding other than UTF-8, UTF-16 or ISO-8859-1; save it as UTF-8");
    case XML_ERROR_EXTERNAL_ENTITY_HANDLING:
      fail("the XML refers to an external entity, and those are never loaded");
    case XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
      fail("the XML's entities expand to more than 8 MB and twice its size");
    case XML_ERROR_INVALID_TOKEN:
      fail(
          concat("malformed XML at offset ",
                 origin_.offset + bytes_before_ + XML_GetCurrentByteIndex(expat_.get()),
                 ": a stray < or &, or a byte that is invalid in its encoding (UTF-8 by default)"));
    default:
      fail(concat("malformed XML: ", XML_ErrorString(error)));
  }
}

}  // namespace medsum
