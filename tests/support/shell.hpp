#pragma once

#include <filesystem>
#include <string>

namespace adjutant::test {

std::string read_file(const std::filesystem::path& path);
/// Makes any folders that the path needs.
void write_file(const std::filesystem::path& path, const std::string& text);

struct Output {
  int exit = 0;
  /// What it wrote to standard output.
  std::string text;
};

/// As a shell reports it.
int exit_status(int wait_status);

/// An empty folder that is removed afterwards.
class Scratch {
public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, const std::string& text) const { write_file(path_ / name, text); }
  /// Runs a line of shell here, with the `adjutant` of this build on the path and nothing to read.
  /// A suite that calls it depends on the target adjutant_cli.
  Output run(const std::string& line) const;
  /// The line, after what moves a shell here and puts that `adjutant` on its path.
  std::string script(const std::string& line) const;

private:
  std::filesystem::path path_;
};

}  // namespace adjutant::test
