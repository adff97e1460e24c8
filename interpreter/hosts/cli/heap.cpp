#include "hosts/cli/heap.hpp"

#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace adjutant::cli {

void ask_for_large_pages() {
#ifdef __GLIBC__
  // The heap now grows by this much at a time. What is not touched takes no memory.
  constexpr int growth = 128 << 20;
  constexpr int largest_in_heap = 32 << 20;
  mallopt(M_TOP_PAD, growth);
  mallopt(M_MMAP_THRESHOLD, largest_in_heap);
  char* const start = static_cast<char*>(sbrk(0));
  void* volatile more_than_it_has = std::malloc(largest_in_heap / 2);
  std::free(more_than_it_has);
  madvise(start, static_cast<std::size_t>(static_cast<char*>(sbrk(0)) - start), MADV_HUGEPAGE);
#endif
}

}  // namespace adjutant::cli
