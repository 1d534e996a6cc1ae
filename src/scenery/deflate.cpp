#include "scenery/deflate.hpp"

#include <zlib.h>

#include <new>

namespace crossway {

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  const auto* const source = reinterpret_cast<const Bytef*>(bytes.data());
  if (compress(reinterpret_cast<Bytef*>(packed.data()), &size, source, bytes.size()) != Z_OK) throw std::bad_alloc();
  packed.resize(size);
  return packed;
}

}  // namespace crossway
