// In small pages, a quarter of the time that a long book takes to load goes on the system's handing them out.

#include <mimalloc.h>

#ifdef __ELF__
namespace {

void ask_for_large_pages() {
  mi_option_enable(mi_option_large_os_pages);
}

// The first memory is taken while the libraries start, so main() would be too late.
[[gnu::used, gnu::section(".preinit_array")]] void (*const before_the_libraries)() = ask_for_large_pages;

}  // namespace
#endif
