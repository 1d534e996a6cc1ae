#include "import/xml/reader.hpp"

#include <expat.h>

#include <algorithm>
#include <exception>
#include <format>
#include <memory>
#include <new>
#include <numeric>
#include "core/input_file.hpp"
#include "import/gzip.hpp"

namespace crossway::xml {
namespace {

constexpr int kChunkBytes = 1 << 16;
constexpr int kDeepestElement = 256;
/// expat holds a whole tag in memory.
constexpr std::size_t kLongestTag = 64 * kMegabyte;

/// Reads the other one-byte encodings as Latin-1, which keeps markup and numbers right and names distinct.
int accept_one_byte_encoding(void* /*data*/, const XML_Char* name, XML_Encoding* encoding) {
  const auto starts = [name](std::string_view family) { return std::string_view(name).starts_with(family); };
  if (std::ranges::none_of(split("windows-125 Windows-125 WINDOWS-125 cp125 ISO-8859 iso-8859 latin ascii ASCII"),
                           starts)) {
    return XML_STATUS_ERROR;
  }
  std::ranges::iota(encoding->map, 0);
  return XML_STATUS_OK;
}

class Parser {
 public:
  Parser(const std::filesystem::path& file, const Handlers& handlers) : file_(file.string()), handlers_(&handlers) {
    if (!expat_) throw std::bad_alloc();
    XML_SetUserData(expat_.get(), this);
    XML_SetUnknownEncodingHandler(expat_.get(), accept_one_byte_encoding, nullptr);
    XML_SetElementHandler(
        expat_.get(),
        [](void* self, const XML_Char* name, const XML_Char** attributes) {
          static_cast<Parser*>(self)->guard([&](Parser& parser) { parser.open(name, attributes); });
        },
        [](void* self, const XML_Char* name) {
          static_cast<Parser*>(self)->guard([&](Parser& parser) { parser.close(name); });
        });
    if (!handlers.text) return;
    XML_SetCharacterDataHandler(expat_.get(), [](void* self, const XML_Char* text, int size) {
      static_cast<Parser*>(self)->guard(
          [&](Parser& parser) { parser.handlers_->text({text, static_cast<std::size_t>(size)}); });
    });
  }

  void parse(GzipStream& stream) {
    for (int size = 1; size > 0;) {
      void* const buffer = XML_GetBuffer(expat_.get(), kChunkBytes);
      if (buffer == nullptr) fail();
      size = static_cast<int>(stream.read({static_cast<char*>(buffer), kChunkBytes}));
      bytes_since_tag_ += static_cast<std::size_t>(size);
      if (bytes_since_tag_ > kLongestTag) refuse_extent("a tag, or the text between two, is longer than 64 MB");
      if (XML_ParseBuffer(expat_.get(), size, size == 0 ? 1 : 0) != XML_STATUS_OK) fail();
    }
  }

  void parse(std::string_view bytes) {
    if (XML_Parse(expat_.get(), bytes.data(), static_cast<int>(bytes.size()), 1) != XML_STATUS_OK) fail();
  }

 private:
  /// An exception must not pass through expat's C frames, so it waits here until expat has returned.
  template <class Step>
  void guard(const Step& step) {
    if (failure_) return;
    try {
      step(*this);
    } catch (...) {
      failure_ = std::current_exception();
      XML_StopParser(expat_.get(), XML_FALSE);
    }
  }

  void open(std::string_view name, const XML_Char** attributes) {
    bytes_since_tag_ = 0;
    if (depth_ == kDeepestElement) refuse_extent(std::format("elements are nested more than {} deep", kDeepestElement));
    if (depth_ == accepted_depth_ && handlers_->open(Element(file_, line(), name, attributes), depth_)) {
      ++accepted_depth_;
    }
    ++depth_;
  }

  void close(std::string_view name) {
    if (depth_-- != accepted_depth_) return;
    --accepted_depth_;
    if (handlers_->close) handlers_->close(name);
  }

  [[nodiscard]] int line() const { return static_cast<int>(XML_GetCurrentLineNumber(expat_.get())); }

  [[noreturn]] void refuse_extent(std::string_view cause) const {
    throw InputError({.file = file_, .line = line()}, cause, "check that it is the file that you meant");
  }

  [[noreturn]] void fail() const {
    if (failure_) std::rethrow_exception(failure_);
    const XML_Error error = XML_GetErrorCode(expat_.get());
    if (error == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) refuse_extent("its entities expand to over 100 times its size");
    if (error == XML_ERROR_NO_MEMORY) refuse_extent("its markup takes far more memory than its size calls for");
    const bool is_cut =
        error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN || error == XML_ERROR_PARTIAL_CHAR;
    throw InputError({.file = file_, .line = line()},
                     is_cut ? "the XML is empty or ends too soon, as if the file were cut short"
                            : std::format("bad XML at column {}: {}", XML_GetCurrentColumnNumber(expat_.get()) + 1,
                                          XML_ErrorString(error)),
                     is_cut ? "close every element, or copy the whole file again"
                            : "correct the markup there, and save the file as UTF-8");
  }

  std::string file_;
  const Handlers* handlers_;
  std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> expat_{XML_ParserCreate(nullptr), XML_ParserFree};
  std::exception_ptr failure_;
  std::size_t bytes_since_tag_ = 0;
  int depth_ = 0;
  int accepted_depth_ = 0;
};

}  // namespace

void read(const std::filesystem::path& file, const Source& named_at, const Handlers& handlers) {
  GzipStream stream(file, named_at);
  Parser(file, handlers).parse(stream);
}

void parse(std::string_view bytes, const std::string& name, const Handlers& handlers) {
  Parser(name, handlers).parse(bytes);
}

}  // namespace crossway::xml
