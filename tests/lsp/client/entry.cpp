#include <cstddef>
#include <cstdint>

#include "lsp/client/client.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  adjutant::test::fuzz_editing({reinterpret_cast<const char*>(data), size});
  return 0;
}
