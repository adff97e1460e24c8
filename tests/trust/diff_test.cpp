#include "engines/proof/diff.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/contains.hpp>
#include <range/v3/algorithm/find_if.hpp>

#include "base/values/key_set.hpp"
#include "base/values/writing.hpp"
#include "engines/compare/names.hpp"
#include "engines/compare/patchwork.hpp"
#include "engines/umpire/settings.hpp"
#include "support/seeds.hpp"
#include "trust/versions.hpp"

namespace adjutant::test {
namespace {

using Verdict = RulingChange::Verdict;

void hold_only_when(const Versions& versions, const Rule& rule, const RulingChange& change,
                    const Differences& differences) {
  const Graph& graph = versions.after->graph();
  // What is listed is always true. Where dice must be enumerated or a procedure run, some may be left out.
  const auto is_hard = [](const Rule* read) {
    return read->procedure || (read->role != Role::roll && read->body->throws);
  };
  const bool must_be_complete =
      !versions.reads_reached_roll(rule) && !ranges::any_of(rules_beneath(rule), is_hard) &&
      !ranges::any_of(rules_beneath(*old_rule(versions.before->graph(), rule.name)), is_hard);
  for (std::size_t i = 0; i < graph.inputs.size(); ++i) {
    const Input& input = graph.inputs[i];
    if (!input.type.is_discrete() || input.is_option()) continue;
    const auto value_in = [&](const Pair& pair) {
      Frame frame(*input.rule);
      const Value value = ExactEvaluator(graph, pair.after).evaluate(*input.node, frame);
      return value.is_known() ? KeySet::only(value.number()) : KeySet::all();
    };
    KeySet some;
    KeySet shown;
    KeySet all;
    for (const Pair* pair : differences.pairs) some = some | value_in(*pair);
    for (const Pair* pair : differences.shown_pairs) shown = shown | value_in(*pair);
    for (const Pair& pair : versions.pairs) all = all | value_in(pair);
    const auto listed =
        ranges::find_if(change.only_when, [&](const Setting& setting) { return setting.name == input.name; });
    const bool has_plain_default = input.usual() == nullptr || input.usual()->op == Op::constant;
    const bool is_due =
        some != all && must_be_complete && has_plain_default && !versions.is_reached(*input.rule);
    if (listed == change.only_when.end() && !is_due) continue;
    const std::string said = listed != change.only_when.end() ? listed->text : "";
    const auto text_of = [&](const KeySet& keys) { return to_text(keys.tidied_for(input.type), input.type); };
    INFO("only when " << input.name);
    if (said.empty() || said != text_of(shown)) CHECK(said == text_of(some));
  }
}

Answers replayed(const Game& game, const RulingSide& side) {
  return answers_of(game.graph(), *game.query(side.query).rule, {}, read_situation(game, side.given));
}

TEST_CASE("Diff says that a ruling differs exactly when enumeration does") {
  std::size_t compared = 0;
  std::size_t differing = 0;
  std::size_t undecided = 0;
  for_each_ruleset(120, [&](const Generated& files) {
    const Versions versions(files.base_game(), files.layered_game());
    const RulingDiff diff = diff_rulings(*versions.before, *versions.after, versions.changes);
    for (const Rule* rule : versions.shared_rules()) {
      const Differences differences(versions, *rule);
      const auto listed = ranges::find_if(
          diff.rulings, [&](const RulingChange& change) { return change.name == rule->name; });
      const Verdict verdict = listed != diff.rulings.end() ? listed->verdict : Verdict::same;
      ++compared;
      undecided += verdict == Verdict::undecided ? 1 : 0;
      INFO(rule->name << " is " << to_text(verdict));
      if (verdict == Verdict::same) CHECK(differences.plainest.empty());
      if (verdict == Verdict::same && listed != diff.rulings.end())
        CHECK((listed->both_unknown ? differences.never_answers && differences.is_ever_unknown
                                    : !differences.is_always_unknown));
      if (verdict != Verdict::differs) continue;
      ++differing;
      const Answers was = replayed(*versions.before, listed->before);
      const Answers now = replayed(*versions.after, listed->after);
      CHECK(answers_text(was) != answers_text(now));
      // A roll that a change reaches but leaves as it was may be compared throw by throw.
      if (versions.reads_reached_roll(*rule)) continue;
      CHECK(!differences.pairs.empty());
      if (!differences.pairs.empty()) hold_only_when(versions, *rule, *listed, differences);
    }
  });
  fmt::print("diff: {} rulings, {} differ, {} undecided\n", compared, differing, undecided);
  CHECK(200 * undecided <= compared);
  CHECK(10 * differing >= compared);
}

TEST_CASE("A change that is not among the causes of a ruling does not move it alone") {
  std::size_t cleared = 0;
  for_each_ruleset(60, [&](const Generated& files) {
    const GamePtr after = files.layered_game();
    const GamePtr before = in_names_of(*files.base_game(), *after);
    const Versions versions(before, after);
    const RulingDiff diff = diff_rulings(*before, *after, versions.changes);
    Patchwork patchwork(*before, *after, versions.changes, {});
    for (std::size_t place = 0; place < versions.changes.size(); ++place) {
      const ClauseChange& change = versions.changes[place];
      INFO(change.id);
      const Patchwork::Mix mix = patchwork.around(place, Patchwork::Way::put_in);
      REQUIRE(mix.game);
      if (!mix.needs.empty() || change.keeps_working) continue;
      const Versions alone(before, mix.game);
      for (const RulingChange& ruling : diff.rulings) {
        const Rule& rule = *after->graph().find(ruling.name);
        if (ruling.verdict != Verdict::differs || ranges::contains(ruling.all_causes, change.id) ||
            versions.reads_reached_roll(rule))
          continue;
        INFO(ruling.name);
        CHECK(!ranges::contains(ruling.causes, change.id));
        const Differences differences(alone, *mix.game->graph().find(ruling.name));
        CHECK(differences.plainest.empty());
        ++cleared;
      }
    }
  });
  CHECK(cleared > 0);
}

TEST_CASE("A ruling that is the same has `differs_with` exactly when some setting of the options moves it") {
  std::size_t moved = 0;
  for_each_ruleset(120, [&](const Generated& files) {
    const Versions versions(files.base_game(), files.layered_game(), Options::varied);
    for (const RulingChange& change :
         diff_rulings(*versions.before, *versions.after, versions.changes).rulings) {
      const Rule& rule = *versions.after->graph().find(change.name);
      if (change.verdict != Verdict::same || versions.reads_reached_roll(rule)) continue;
      const Differences differences(versions, rule);
      INFO(rule.name << differences.plainest);
      if (change.differs_with.empty()) {
        CHECK(differences.plainest.empty());
        continue;
      }
      ++moved;
      const Situation settings = read_situation(*versions.after, change.differs_with, Assumptions::unchecked);
      CHECK(ranges::any_of(differences.pairs, [&](const Pair* pair) {
        return ranges::all_of(settings.inputs, [&](const auto& setting) {
          const auto given = pair->after.inputs.find(setting.first);
          return given != pair->after.inputs.end() && given->second == setting.second;
        });
      }));
    }
  });
  CHECK(moved > 5);
}

}  // namespace
}  // namespace adjutant::test
