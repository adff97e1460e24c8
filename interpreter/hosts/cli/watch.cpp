// It looks at the files a few times a second, since that works alike on every system and on shared folders,
// and for editors that save by renaming.

#include "hosts/cli/watch.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <ctime>
#include <filesystem>
#include <map>
#include <thread>

#include "analysis/layers/stack.hpp"
#include "hosts/cli/terminal.hpp"

namespace adjutant::cli {
namespace {

constexpr auto time_between_looks = std::chrono::milliseconds(150);

/// A missing file has one too.
using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
using Stamps = std::map<std::string, Stamp>;

Stamp stamp_of(const std::string& path) {
  std::error_code missing;
  const std::filesystem::path file = path_on_disk(path);
  return {std::filesystem::last_write_time(file, missing), std::filesystem::file_size(file, missing)};
}

Stamps stamped_again(Stamps stamps) {
  for (auto& file : stamps) file.second = stamp_of(file.first);
  return stamps;
}

class StampingFiles final : public Files {
public:
  explicit StampingFiles(Stamps& stamps) : stamps_(stamps) {}

  std::optional<FoundFile> read(const std::string& path) const override {
    stamps_.emplace(path, stamp_of(path));
    return DiskFiles().read(path);
  }

private:
  Stamps& stamps_;
};

/// Of every file that was looked for.
Stamps stamps_of(const report::Paths& paths) {
  Stamps stamps;
  try {
    load_stack(paths, StampingFiles(stamps));
  } catch (const Refusal&) {
    // The work itself says what is wrong, and mending it means saving one of these.
  }
  return stamps;
}

/// A save may take several writes, so it waits until they stop.
void wait_for_a_save(const Stamps& checked) {
  for (Stamps before = checked;;) {
    std::this_thread::sleep_for(time_between_looks);
    Stamps now = stamped_again(before);
    if (now == before && now != checked) return;
    before = std::move(now);
  }
}

}  // namespace

Exit watch(const Request& request, const report::Paths& paths, Exit (*work)(const Request&)) {
  const bool as_json = request.has(json_option);
  while (std::ferror(stdout) == 0) {
    const Stamps stamps = stamps_of(paths);
    if (!as_json && is_terminal(stdout)) print("\033[H\033[2J");
    try {
      work(request);
    } catch (const Refusal& refusal) {
      // Bad words will be no better next time.
      if (refusal.diagnostics.front().code == Code::usage) throw;
      show_refusal(refusal.diagnostics, as_json);
    }
    if (!as_json) {
      const std::time_t now = std::time(nullptr);
      report::Page page(look_of());
      page.line({fmt::format("Checked at {:%H:%M:%S}. Waiting for you to save; Ctrl-C stops.",
                             *std::localtime(&now)),
                 report::Tone::faint});
      print("\n" + page.text() + "\n");
    }
    wait_for_a_save(stamps);
  }
  return Exit::could_not_run;
}

}  // namespace adjutant::cli
