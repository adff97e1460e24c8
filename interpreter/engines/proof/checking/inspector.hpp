#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engines/proof/replaying/encoded_game.hpp"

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

  /// See ProofOptions::proved.
  std::vector<std::uint64_t> proved;

  /// `question` follows "whether".
  void leave_open(const std::string& name, Span place, const std::string& question);
};

/// Marks the finding as a known defect.
void accept(Diagnostic& finding, const syntax::Declaration& line);

/// The game as terms, with its assumptions made, for one thread's share of a check.
class Inspector {
public:
  Inspector(const Survey& all, Worker& worker);

  /// Whether the assumptions leave any situation.
  void inspect_assumptions(Report& report);
  bool has_situations() const { return consistency_ != Answer::none; }
  /// The rules as of an earlier file, in the situations of these.
  EncodedGame& version_of(const Game& then);

  const Survey& survey;
  Theory theory;
  EncodedGame version;

private:
  std::map<const Game*, std::unique_ptr<EncodedGame>> earlier_;
  Answer consistency_ = Answer::undecided;
  TermList conditions_;
  std::vector<std::size_t> culprits_;
};

}  // namespace adjutant::proof
