#pragma once

// What a revision does to the rulings, as plain data. The proof stage fills it in, and reports read it.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/graph/graph.hpp"

namespace adjutant {

struct OutcomeChance {
  std::string text;
  Number chance;
  /// Those of a record.
  std::vector<Setting> fields;
};

/// What one version says in one situation. `eval`, or `odds` where there are outcomes, replays it.
struct RulingSide {
  enum class Status : std::uint8_t { ok, unknown, error };

  std::string query;
  std::vector<Setting> given;
  Status status = Status::ok;
  /// The answer, if the status is ok and no dice are involved.
  std::string text;
  /// Where dice are involved, `outcomes` stand in place of `text`, and `unresolved` is the chance of none.
  bool has_odds = false;
  std::vector<OutcomeChance> outcomes;
  Number unresolved;
  /// Why it is unknown, and the faults that it ran into, for all throws or for some.
  Missing missing;
  Diagnostics faults;
  /// Those of an answer that is a record, and the arguments in `query`.
  std::vector<Setting> fields;
  std::vector<Setting> arguments;
};

struct OutcomeShift {
  std::string text;
  Number before;
  Number after;
  /// Those of a record.
  std::vector<Setting> fields;
};

/// The odds of one query under both versions.
struct OddsShift {
  std::string query;
  /// The situation, as the new version takes it.
  std::vector<Setting> given;
  /// Every outcome of either version, in ascending or declared order.
  std::vector<OutcomeShift> outcomes;
  Number unresolved_before;
  Number unresolved_after;
  /// Of numbers, where every throw is resolved.
  std::optional<Number> mean_before;
  std::optional<Number> mean_after;
};

struct RulingChange {
  enum class Verdict : std::uint8_t { same, differs, undecided };

  std::string name;
  Role role = Role::value;
  /// Its name in the new version.
  Span span;
  Verdict verdict = Verdict::same;
  /// No other ruling reads it, or it is an action: players ask for it, and the rest lead up to it.
  bool is_asked_for = false;

  /// It is the same under each version's own options, but differs under these settings of them.
  std::vector<Setting> differs_with;
  /// It is the same only in that neither version ever has an answer.
  bool both_unknown = false;

  // The rest is filled in only if it differs.

  /// Each input that must have one of some values, with those values as a key cell.
  std::vector<Setting> only_when;
  RulingSide before;
  RulingSide after;
  /// The example whose situation that is, if it is one's.
  std::string example;
  /// The ids of the changed clauses that make the difference in that situation.
  std::vector<std::string> causes;
  /// Those that move it in any situation, alone or by being left out, or that were not proved not to.
  std::vector<std::string> all_causes;
  /// In the situation that was asked about, if one was, and it is enough to work out odds that differ.
  std::optional<OddsShift> odds;
  /// In the situation of `before` and `after` with its rolls left to the dice, if it has any.
  std::optional<OddsShift> odds_at_witness;
};

inline std::string_view to_text(RulingChange::Verdict verdict) {
  if (verdict == RulingChange::Verdict::same) return "same";
  return verdict == RulingChange::Verdict::differs ? "differs" : "undecided";
}

/// It points into both games.
struct RulingDiff {
  /// Each that a change can reach. Those that players ask for come first, then those beneath them.
  std::vector<RulingChange> rulings;
  /// One `example` finding for each example that holds under the old version and not under the new.
  Diagnostics broken_examples;
};

}  // namespace adjutant
