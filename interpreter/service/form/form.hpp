#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "engines/umpire/ruling.hpp"
#include "service/form/entries.hpp"

namespace adjutant::web {

/// What the page has been told.
struct Enquiry {
  /// A name, whose parameters then become controls, or any expression.
  std::string question;
  /// The paths of those that are switched on, each with all that it amends.
  std::vector<std::string> layers;
  Entries given;
  /// As the book has them, whatever was given.
  bool usual_options = false;
  /// Throws the dice that are still wanted.
  std::optional<std::uint64_t> seed;
};

/// A question's controls, and the query and situation that their entries come to. Entries that do not bear
/// on the question are left out, and one that is refused makes its own value unknown.
class Form {
public:
  /// It borrows both. Throws a Refusal if the rules cannot be asked that.
  Form(const Game& game, const Enquiry& enquiry);

  /// Says which controls the ruling waits for, and what was thrown.
  void note(const Ruling& ruling);
  void note_needs(const std::vector<std::string>& names);

  Query query;
  /// As the command would take them.
  std::vector<Setting> settings;
  Situation situation;
  /// Why the situation cannot arise, if it cannot.
  Diagnostics refused;
  std::vector<Control> controls;

private:
  std::string call_of(const Rule& function, const Bearing& bearing);
  void add_inputs(const Bearing& bearing);
  void add_rule(const Rule& rule);
  void settle();
  bool blame_control(const Diagnostic& error);
  Control* control_named(const std::string& key);

  const Game& game_;
  const Enquiry& enquiry_;
  EntryReader reader_;
  std::set<std::size_t> inputs_added_;
};

}  // namespace adjutant::web
