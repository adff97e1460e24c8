#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/source/function_ref.hpp"
#include "engines/umpire/ruling.hpp"
#include "render/document/page.hpp"
#include "render/report/command_line.hpp"
#include "render/report/json.hpp"

namespace adjutant::report {

/// A question as it was put, so that a report can say how to put it again.
struct Asked {
  std::string command = "eval";
  Paths paths;
  std::string query;
  /// Apart from those of the situation file.
  std::vector<Setting> given;
  std::string situation_file;
  std::optional<std::uint64_t> seed;
};

/// One thing that an answer waits for.
struct Need {
  /// What it may be.
  std::string choices;
  std::string description;
  /// Stands for its value in the command to type. Empty if it cannot be given.
  std::string placeholder;
  bool is_dice = false;
};

/// `name` is one of Missing::needs.
Need need_named(const Graph& graph, const std::string& name);
/// What to type to ask again, with `more` given too.
Text command_text(const Asked& asked, const std::vector<Setting>& more = {}, std::string_view flag = {});

/// The answer, its reasons, the defaults assumed and what is missing. `everything` is `--why`.
void write_ruling(Page& page, const Game& game, const Ruling& ruling, const Asked& asked, bool everything);
/// All that `eval --json` answers.
Json ruling_json(const Game& game, const Ruling& ruling, const Asked& asked);

/// The defaults that were read, in the order declared.
std::vector<Setting> assumed_settings(const Game& game, const Assumed& assumed);
void write_assumed(Page& page, const Game& game, const Assumed& assumed);
void write_assumed(Page& page, const Game& game, const Assumed& assumed,
                   FunctionRef<Text(const Setting&)> say);
/// What to supply, with the command to type.
void write_missing(Page& page, const Game& game, const Missing& missing, const Asked& asked);

}  // namespace adjutant::report
