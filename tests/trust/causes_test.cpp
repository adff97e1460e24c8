// What `check` and `diff` say of single amendments, held to the rules compiled without them.

#include <range/v3/algorithm/contains.hpp>

#include "engines/proof/check.hpp"
#include "engines/proof/diff.hpp"
#include "support/seeds.hpp"
#include "trust/versions.hpp"

namespace adjutant::test {
namespace {

Amendments amendments_of(const Game& game) {
  Amendments all;
  for (const auto& file : game.stack().files) {
    for (const syntax::Amendment& amendment : file->amendments) {
      if (amendment.verb != syntax::Amendment::Verb::rename) all.push_back(&amendment);
    }
  }
  return all;
}

/// Null if the rest cannot stand without them.
GamePtr game_without(const Game& game, const Amendments& amendments) {
  try {
    return game.without(amendments);
  } catch (const Refusal&) {
    return nullptr;
  }
}

TEST_CASE("An amendment that is said to have no effect changes no ruling") {
  std::size_t idle = 0;
  for_each_ruleset(120, [&](const Generated& files) {
    const GamePtr game = files.layered_game();
    for (const Diagnostic& finding : check(*game)) {
      for (const syntax::Amendment* amendment : amendments_of(*game)) {
        if (finding.code != Code::no_effect || amendment->span != finding.place.span) continue;
        ++idle;
        const Versions versions(game->without(*amendment), game, Options::varied);
        for (const Rule* rule : versions.shared_rules()) {
          if (!versions.is_reached(*rule)) continue;
          const Differences differences(versions, *rule);
          INFO(rule->name << " without " << amendment->span.text());
          CHECK(differences.plainest.empty());
        }
      }
    }
  });
  CHECK(idle > 10);
}

/// The rules with one change alone, and with all but that one.
struct Trial {
  std::string id;
  Versions alone;
  Versions left_out;
};

/// None unless each change is of one clause or rule, by amendments of its own, so that all have the same
/// facts.
std::vector<Trial> trials_of(const Versions& whole) {
  std::vector<Trial> trials;
  for (const ClauseChange& change : whole.changes) {
    const Rule* rule = whole.after->graph().find(change.declaration);
    if (change.is_type || (rule != nullptr && (rule->role == Role::fact || rule->role == Role::assumption)))
      return {};
    const bool is_new = change.sort == ClauseChange::Sort::added && change.id == change.declaration;
    if (is_new || change.keeps_working) continue;
    Amendments own;
    for (const Revision* revision : change.revisions) {
      if (revision->id != change.id) return {};
      own.push_back(revision->amendment);
    }
    Amendments others = amendments_of(*whole.after);
    std::erase_if(others,
                  [&](const syntax::Amendment* amendment) { return ranges::contains(own, amendment); });
    const GamePtr alone = game_without(*whole.after, others);
    const GamePtr rest = game_without(*whole.after, own);
    if (own.empty() || !alone || !rest) return {};
    trials.push_back({change.id, {whole.before, alone}, {rest, whole.after}});
  }
  return trials;
}

TEST_CASE("All the causes of a difference are the changes that move it alone or by being left out") {
  std::size_t causes = 0;
  for_each_ruleset(150, [&](const Generated& files) {
    const Versions whole(files.base_game(), files.layered_game());
    const std::vector<Trial> trials = trials_of(whole);
    if (trials.empty()) return;
    for (const RulingChange& change : diff_rulings(*whole.before, *whole.after, whole.changes).rulings) {
      if (change.verdict != RulingChange::Verdict::differs) continue;
      if (whole.reads_reached_roll(*whole.after->graph().find(change.name))) continue;
      for (const Trial& trial : trials) {
        const auto moves = [&](const Versions& versions) {
          return Differences(versions, *versions.after->graph().find(change.name)).plainest;
        };
        const std::string movement = moves(trial.alone) + moves(trial.left_out);
        INFO(trial.id << " on " << change.name << movement);
        CHECK(ranges::contains(change.all_causes, trial.id) == !movement.empty());
        causes += movement.empty() ? 0 : 1;
      }
    }
  });
  CHECK(causes > 5);
}

}  // namespace
}  // namespace adjutant::test
