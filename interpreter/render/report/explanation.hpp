#pragma once

// Why a ruling came out as it did, in words. The text for people and the JSON `trace` are both written
// from this.

#include <cstdint>
#include <string>
#include <vector>

#include "engines/umpire/ruling.hpp"
#include "render/report/provenance.hpp"

namespace adjutant::report {

/// One line of an explanation.
struct Reason {
  enum class Sort : std::uint8_t {
    /// A rule that was worked out. For a one-line rule, `detail` is its formula.
    working,
    /// A table that was read. `detail` names the row and column.
    cell,
    /// A fact, a roll or a value that the situation gave.
    given,
    /// A default.
    assumed,
    /// A clause that decided its block, or was added into it. `detail` is its condition.
    counted,
    /// A clause that holds, but that another overrides or outdoes, as `detail` says.
    set_aside,
    /// A clause whose condition is not known.
    open,
    /// A clause that does not hold.
    unmet,
    /// A limit that altered a number.
    cap,
    /// Dice that were thrown.
    dice,
    /// The state of a procedure.
    round,
    /// An `any`, `all` or `count`. `detail` names the items that decided it.
    items,
  };

  Sort sort = Sort::working;
  /// It explains the nearest line above it that is less deep. Only the first line has depth 0.
  std::size_t depth = 0;
  /// It belongs to the short account. If it does, so does the line that it explains.
  bool is_main = true;
  std::string name;
  /// As people write it; `?` if it is not known, and empty if it was not worked out.
  std::string value;
  std::string detail;
  std::string description;
  std::string cite;
  Credit credit;
  /// What it tells of, where its name or its detail quotes the rules. They point into the ruling and its
  /// game.
  const Step* step = nullptr;
  const Node* node = nullptr;
  const Clause* clause = nullptr;

  bool is_clause() const { return sort >= Sort::counted && sort <= Sort::unmet; }
};

struct Explanation {
  /// The first is the answer.
  std::vector<Reason> reasons;
  /// False if the working was too long to keep whole.
  bool is_complete = true;
  /// False if the short account leaves out some of what decided the answer, to fit a screen.
  bool main_is_whole = true;
};

/// `ruling` has its trace.
Explanation explain(const Game& game, const Ruling& ruling);

/// The `trace` object.
Json explanation_json(const Explanation& explanation);
/// All but the first line's name and value, which the caller words as its answer.
void write_reasons(Page& page, const Explanation& explanation, bool everything);

}  // namespace adjutant::report
