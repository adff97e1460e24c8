#pragma once

// The parts of the one walk of a comparison.

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "render/changes/comparison.hpp"
#include "render/sheet/marks.hpp"

namespace adjutant::report {

/// What a change comes to for those who play by the rules, in the order that they are counted.
enum class Import : std::uint8_t {
  correction,
  answer,
  addition,
  removal,
  /// It stands in an `if` group.
  optional,
  renaming,
  rewording,
  example,
  claim
};

/// One for each amendment behind the change, without repeats.
std::vector<Credit> credits_of(const Comparison& comparison, const ClauseChange& change);

struct Teller {
  Teller(const Comparison& compared, Telling how);

  bool is_in_words() const { return telling.reader == Telling::Reader::player; }
  /// `melee_modifiers.wall`, or "melee modifiers (wall)".
  Text name(const std::string& id) const;
  Text names(const std::vector<std::string>& ids) const;
  Text value(const std::string& text) const;
  Text situation(const std::vector<Setting>& settings) const;
  /// "arm is cavalry and range is 2 or 5 to 6"
  Text conditions(const std::vector<Setting>& only_when) const;
  /// It is one of the `questions` or, where the rules name none, nothing else reads it.
  bool leads(const RulingChange& ruling) const;
  /// In the new version, or else in the old.
  const Entry& entry_of(const ClauseChange& change) const;
  /// It is to one member of a roster, or to one of its cells.
  bool is_of_member(const ClauseChange& change) const;

  const Comparison& comparison;
  Telling telling;
  Vocabulary before;
  Vocabulary after;
  std::array<std::string, 2> titles;
  /// The new version is the old with more layers on it, so that "was", "new" and "correction" are true of it.
  bool is_revision;
  std::map<const ClauseChange*, Import> imports;
};

/// "2 corrections and 1 addition". Examples and claims are left out.
std::string tally(const Teller& teller, const Changes& changes);
void tell_summary(Page& page, const Teller& teller);
/// They are all of one declaration.
void tell_changes(Page& page, const Teller& teller, const Changes& changes, bool is_short);
/// What it shares with the ruling above it, if any, is not said again.
Section ruling_card(const Teller& teller, const RulingChange& ruling, const RulingChange* above);
/// "carried 16.7% → 27.8%"
Text shift_in_brief(const Teller& teller, const RulingChange& ruling);
/// What was proved the same, and what was not.
void tell_other_verdicts(Page& page, const Teller& teller, const std::vector<const RulingChange*>& rulings,
                         bool tells_proved);

}  // namespace adjutant::report
