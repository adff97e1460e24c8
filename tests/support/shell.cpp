#include "support/shell.hpp"

#include <sys/wait.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include "base/source/text.hpp"

namespace adjutant::test {
namespace {

std::string in_quotes(const std::string& word) {
  return "'" + replace_all(word, "'", R"('\'')") + "'";
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void write_file(const std::filesystem::path& path, const std::string& text) {
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << text))
    throw std::runtime_error("cannot write " + path.string());
}

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "adjutant-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a scratch folder");
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::script(const std::string& line) const {
  return "cd " + in_quotes(path_) + " || exit; PATH=" + in_quotes(ADJUTANT_PROGRAM_FOLDER) + ":$PATH\n" +
         line;
}

int exit_status(int wait_status) {
  return WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
}

Output Scratch::run(const std::string& line) const {
  std::FILE* pipe = popen(script("exec </dev/null\n" + line).c_str(), "r");
  if (pipe == nullptr) throw std::runtime_error("cannot start a shell");
  Output output;
  std::array<char, 4096> block{};
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), pipe))
    output.text.append(block.data(), size);
  output.exit = exit_status(pclose(pipe));
  return output;
}

}  // namespace adjutant::test
