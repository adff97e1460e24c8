// It looks at the files a few times a second, since that works alike on every system and on shared folders,
// and for editors that save by renaming.

#include "hosts/cli/watch.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <ctime>
#include <filesystem>
#include <map>
#include <thread>

#include "hosts/cli/terminal.hpp"
#include "hosts/disk/disk_files.hpp"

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

class StampingFiles final : public DiskFiles {
public:
  explicit StampingFiles(Stamps& stamps) : stamps_(stamps) {}

  std::optional<FoundFile> read(const std::string& path) const override {
    stamps_.emplace(path, stamp_of(path));
    return DiskFiles::read(path);
  }

private:
  Stamps& stamps_;
};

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

service::Reply watch(const service::Request& request,
                     service::Reply (*work)(const service::Request&, service::Workspace&)) {
  const bool as_json = request.has(service::json_option);
  Stamps stamps;
  const StampingFiles files(stamps);
  service::Workspace workspace(&files);
  while (std::ferror(stdout) == 0) {
    stamps.clear();
    if (!as_json && is_terminal(stdout)) print("\033[H\033[2J");
    service::Reply reply = service::or_refused([&] { return work(request, workspace); });
    // Bad words will be no better next time.
    const auto* refused = reply.as<service::Refused>();
    if (refused != nullptr && refused->findings.front().code == Code::usage) return reply;
    show(reply, as_json);
    if (!as_json) {
      const std::time_t now = std::time(nullptr);
      report::Page page;
      page.line({fmt::format("Checked at {:%H:%M:%S}. Waiting for you to save; Ctrl-C stops.",
                             *std::localtime(&now)),
                 report::Tone::faint});
      print("\n" + report::as_text(page, look_of()) + "\n");
    }
    wait_for_a_save(stamps);
  }
  return service::Streamed{service::Exit::could_not_run};
}

}  // namespace adjutant::cli
