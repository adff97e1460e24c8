#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engines/proof/edition.hpp"
#include "engines/proof/search.hpp"

namespace adjutant::proof {

/// What all threads know of the game that is checked.
struct Survey {
  explicit Survey(const Game& checked);

  const Game& game;
  /// By Rule::id. Claims are among them.
  std::vector<std::vector<const Rule*>> readers;
  /// The game's own `accept` lines, each with the rules as of its file.
  struct Acceptance {
    const syntax::Declaration* written;
    Code code;
    GamePtr then;
  };
  std::vector<Acceptance> acceptances;
};

/// What one piece of the check came to.
struct Report {
  Diagnostics findings;
  /// The `accept` lines that covered something.
  std::vector<const syntax::Declaration*> accepts_met;

  /// `question` follows "whether".
  void leave_open(const std::string& name, Span place, const std::string& question);
};

/// Marks the finding as a known defect.
void accept(Diagnostic& finding, const syntax::Declaration& line);

/// One thread's share of a check.
class Inspector {
public:
  Inspector(const Survey& survey, double budget);

  /// Whether the assumptions leave any situation.
  void inspect_assumptions(Report& report);
  void inspect(const Rule& rule, Report& report);
  /// Whether each member of the kind that a table gives can arise. `givers` are the rules of that kind, and
  /// the first is that table.
  void inspect_members(const std::vector<const Rule*>& givers, Report& report);

private:
  /// One fault of one rule, as it is looked for.
  class Hunt;

  // inspect_faults.cpp
  void inspect_fault(const Rule& rule, Code code, Report& report);
  Edition& edition_of(const Game& then);

  // inspect_idle.cpp
  bool never(Term goal, const Rule& rule, const std::string& question, Report& report);
  std::vector<std::size_t> inspect_clauses(const Rule& rule, Report& report);
  void inspect_repeats(const Rule& rule, std::vector<std::size_t> alive, Report& report);
  void inspect_lines(const Rule& rule, bool are_rows, Report& report);

  const Survey& survey_;
  Desk desk_;
  Edition edition_;
  std::map<const Game*, std::unique_ptr<Edition>> earlier_;
  Answer consistency_ = Answer::undecided;
  TermList conditions_;
  std::vector<std::size_t> culprits_;
};

/// Whether the amendment is one to a rule's working.
bool amends_a_working(const Game& game, const Entry& entry, const syntax::Amendment& amendment);
/// Reports the amendment to `rule` if no ruling would be otherwise without it.
void inspect_amendment(const Game& game, const Rule& rule, const Revision& revision, double budget,
                       Report& report);

/// Says which keys a table has nothing for, where `gap` is true; or nothing, if that is not why it has a gap.
std::string missing_keys(Desk& desk, const Rule& rule, const TableTerms& table, Term gap);

}  // namespace adjutant::proof
