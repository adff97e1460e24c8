// bench_typing FILE…
//
// Types a new rule, a letter at a time, at the end of each file. It gives the CPU time from each keystroke to
// its errors being published, and beside that the time to load the game afresh, and for the first completion
// and the first hover after a keystroke.

#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "analysis/game/game.hpp"
#include "hosts/disk/disk_files.hpp"
#include "hosts/lsp/server.hpp"
#include "hosts/lsp/uris.hpp"

namespace {

using namespace adjutant;
using Message = nlohmann::json;

double milliseconds_for(FunctionRef<void()> work) {
  const std::clock_t start = std::clock();
  work();
  return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

bool measure(const std::string& name) {
  const std::string path = std::filesystem::absolute(name).string();
  const DiskFiles disk;
  const std::string text = disk.read(path).value().bytes;
  Message last;
  lsp::Server server(&disk, [&](std::string_view message) { last = Message::parse(message); });
  Message document{{"uri", lsp::uri_of_path(path)}, {"version", 0}};
  const auto send = [&](Message message, const Message& params) {
    message["params"] = params;
    const std::string bytes = message.dump();
    return milliseconds_for([&] {
      server.receive(bytes);
      server.answer();
    });
  };
  send({{"id", 1}, {"method", "initialize"}}, Message::object());
  send({{"method", "textDocument/didOpen"}},
       {{"textDocument", {{"uri", document["uri"]}, {"version", 0}, {"text", text + "\n"}}}});

  const auto line = std::count(text.begin(), text.end(), '\n') + 1;
  const std::string typed = "value typed_here = round_up(7 / 2) + typed_here";
  std::vector<double> times;
  Message at;
  for (std::size_t i = 0; i < typed.size(); ++i) {
    at = {{"line", line}, {"character", i}};
    document["version"] = i + 1;
    const Message change{{"range", {{"start", at}, {"end", at}}}, {"text", typed.substr(i, 1)}};
    times.push_back(send({{"method", "textDocument/didChange"}},
                         {{"textDocument", document}, {"contentChanges", Message::array({change})}}));
    if (last["params"]["version"] != i + 1) return false;
  }
  if (last["params"]["diagnostics"][0]["code"] != "cycle") return false;
  const Message place{{"textDocument", document}, {"position", at}};
  const double completion = send({{"id", 2}, {"method", "textDocument/completion"}}, place);
  const double hover = send({{"id", 3}, {"method", "textDocument/hover"}}, place);
  const double load = milliseconds_for([&] { Game::load({path}, disk); });
  std::sort(times.begin(), times.end());
  fmt::print("  {:<28} {:8.1f} {:8.1f} {:8.1f} {:10.1f} {:8.1f}\n", name, times[times.size() / 2],
             times.back(), load, completion, hover);
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  fmt::print("{:<30} {:>8} {:>8} {:>8} {:>10} {:>8}\n", "Keystroke to errors, CPU ms", "median", "worst",
             "a load", "completion", "hover");
  try {
    if (std::all_of(argv + 1, argv + argc, measure)) return 0;
    std::fputs("The errors that came are not those of the text.\n", stderr);
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
  }
  return 1;
}
