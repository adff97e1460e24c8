// Run by the build, in the folder where the files are to go.

#include "hosts/package/describe.hpp"

#include <fstream>

int main() {
  using namespace adjutant::package;
  const auto write = [](const char* name, const std::string& text) {
    return !(std::ofstream(name) << text << std::flush).fail();
  };
  const bool is_written = write("adjutant.1", manual_page()) && write("adjutant.bash", bash_completion()) &&
                          write("_adjutant", zsh_completion()) && write("adjutant.fish", fish_completion());
  return is_written ? 0 : 1;
}
