#include "engines/proof/z3/z3_library.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "base/source/diagnostic.hpp"

namespace adjutant::proof {
namespace {

void* required(void* found) {
  if (found != nullptr) return found;
  refuse(Code::file, {}, fmt::format("This needs the solver Z3, which I cannot load: {}.", dlerror()),
         "Install Z3's library. On Debian, it is the package libz3-4.");
}

Z3Library load_z3() {
  void* const file = required(dlopen(ADJUTANT_Z3_FILE, RTLD_LAZY));
  Z3Library library{};
  const auto find = [&]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(required(dlsym(file, name)));
  };
  find(library.mk_config, "Z3_mk_config");
  find(library.del_config, "Z3_del_config");
  find(library.mk_context_rc, "Z3_mk_context_rc");
  find(library.del_context, "Z3_del_context");
  find(library.set_error_handler, "Z3_set_error_handler");
  find(library.get_error_code, "Z3_get_error_code");
  find(library.eval_smtlib2_string, "Z3_eval_smtlib2_string");
  find(library.get_estimated_alloc_size, "Z3_get_estimated_alloc_size");
  find(library.interrupt, "Z3_interrupt");
  return library;
}

}  // namespace

const Z3Library& z3() {
  static const Z3Library library = load_z3();
  return library;
}

}  // namespace adjutant::proof
