#pragma once

// The page holds one line of text for each scalar. These turn such lines into records and lists, and back.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/game/game.hpp"
#include "engines/eval/situation.hpp"
#include "service/form/bearing.hpp"
#include "service/form/control.hpp"

namespace adjutant::web {

/// By Control::key.
using Entries = std::map<std::string, std::string>;

/// Whether there is an entry for the key, or for anything inside it.
bool has_entry_in(const Entries& entries, const std::string& key);
/// Those that would give the situation.
Entries entries_of(const Game& game, const Situation& situation);

/// Whether an entry under its name stands in for it.
bool can_be_given(const Rule& rule);

/// Reads values from entries, and makes a control for each scalar that it looks for.
class EntryReader {
public:
  EntryReader(const Game& game, const Entries& entries, std::vector<Control>& controls)
      : game_(game), entries_(entries), controls_(controls) {}

  /// Of the type and with the default that `whole` has. What is not among `parts`, or has no entry and no
  /// default, is unknown.
  Value read(const Control& whole, const Parts& parts) { return read(whole, parts, {}); }
  /// Only the entry's own value, if it has one that fits.
  void read_scalar(Control& control) const;

private:
  Value read(Control control, const Parts& parts, const Part& part);
  Value read_record(const Control& whole, const Parts& parts, const Part& part);
  Value read_list(const Control& whole, const Parts& parts, const Part& part);

  const Game& game_;
  const Entries& entries_;
  std::vector<Control>& controls_;
};

}  // namespace adjutant::web
