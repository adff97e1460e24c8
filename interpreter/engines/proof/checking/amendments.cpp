// An amendment has no effect if the rule that it amends is proved the same without it.

#include "engines/proof/checking/amendments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/layers/working.hpp"
#include "base/source/text.hpp"
#include "engines/compare/clause_diff.hpp"
#include "engines/proof/checking/plain_effects.hpp"
#include "engines/proof/diffing/comparer.hpp"

namespace adjutant::proof {
namespace {

constexpr std::uint64_t work_for_a_declaration = 50;

bool is_asked_alike(const Rule& a, const Rule& b) {
  const auto is_alike = [](const Field& x, const Field& y) {
    return fingerprint_of(x.type) == fingerprint_of(y.type);
  };
  return a.is_function == b.is_function && a.role >= Role::value &&
         (a.role == Role::roll) == (b.role == Role::roll) &&
         std::equal(a.parameters.begin(), a.parameters.end(), b.parameters.begin(), b.parameters.end(),
                    is_alike);
}

bool meets_a_blank(const Rule& rule) {
  bool meets = false;
  for (const Rule* other : rules_beneath(rule))
    for_each_node(*other, [&](const Node& node) { meets = meets || node.op == Op::not_given; });
  return meets;
}

/// Null if the rules then have errors. Unless `wanted` is empty, the graph has no more than it must.
GamePtr compiled_without(const Game& game, const syntax::Amendment& amendment,
                         std::vector<std::string> wanted, Meter& meter) {
  meter.job().stop_if_cancelled();
  Rulebook book = apply_layers(game.rulebook().stack, game.rulebook().tops, {&amendment});
  if (!book.errors.empty()) return nullptr;
  // Names are respelt by compiling all the rules.
  if (!book.has_renames) book.wanted = std::move(wanted);
  const auto without = std::make_shared<const Game>(std::move(book), OnError::carry_on);
  meter.charge(work_for_a_declaration *
               (game.rulebook().entries.size() + 10 * without->graph().rules.size()));
  return without->errors().empty() ? without : nullptr;
}

/// `found` if the amendment makes a difference to `game`, or is there only for its words.
Answer effect_on(const Game& game, const std::string& name, const syntax::Amendment& amendment,
                 const std::vector<std::string>& wanted, Worker& worker) {
  if (worker.meter.left_of_run() <= 0) return Answer::undecided;
  const GamePtr without = compiled_without(game, amendment, wanted, worker.meter);
  if (!without) return Answer::found;
  const Rule* rule = game.graph().find(name);
  const Rule* old = rule != nullptr ? counterpart_in(without->graph(), *rule) : nullptr;
  if (old == nullptr || !is_asked_alike(*old, *rule)) return Answer::found;

  Comparer comparer(*without, game, {}, worker);
  if (comparer.consistency() == Answer::none) return Answer::found;
  for (const auto& roll : game.graph().rules) {
    if (roll->role != Role::roll || roll->in_library) continue;
    const Rule* was = counterpart_in(without->graph(), *roll);
    if (was == nullptr) continue;
    comparer.before().set_input(*was, comparer.is_untouched(*roll));
    comparer.after().set_input(*roll, comparer.is_untouched(*roll));
  }
  std::vector<const Rule*> asked = comparer.after().encoder.copies().of(*rule).hosts;
  asked.insert(asked.begin(), rule);
  for (const Rule* other : asked) {
    const Answer answer =
        counterpart_in(without->graph(), *other) != nullptr ? comparer.compare(*other) : Answer::found;
    if (answer != Answer::none) return answer;
    if (!comparer.is_one(*other)) return Answer::found;
  }
  // Without an answer either way, whether it has an effect hangs on what the `?` stands for.
  if ((meets_a_blank(*rule) || meets_a_blank(*old)) &&
      Comparer(*without, game, {.guesses_blanks = true}, worker).compare(*rule) != Answer::none)
    return Answer::found;
  // What it brings in may be named anywhere.
  if ((amendment.verb == syntax::Amendment::Verb::add || amendment.declaration) && !wanted.empty() &&
      !compiled_without(game, amendment, {}, worker.meter))
    return Answer::found;
  const std::vector<ClauseChange> changes = diff_declaration(*without, game, name, false);
  const auto is_rewording = [](const ClauseChange& change) {
    return change.sort == ClauseChange::Sort::reworded;
  };
  return !changes.empty() && std::all_of(changes.begin(), changes.end(), is_rewording) ? Answer::found
                                                                                       : Answer::none;
}

/// The next amendment to the same thing says that it `was` what this one made it, so it cannot be spared.
bool is_built_on(const Entry& entry, const Revision& revision) {
  const auto says_what_was = [](const syntax::Amendment* amendment) {
    return amendment->verb == syntax::Amendment::Verb::change && amendment->was && !amendment->keys &&
           !amendment->guard;
  };
  const Revision* end = entry.history.data() + entry.history.size();
  const Revision* next =
      std::find_if(&revision + 1, end, [&](const Revision& later) { return later.id == revision.id; });
  const syntax::Amendment& own = *revision.amendment;
  return next != end && next->amendment != nullptr && says_what_was(&own) && says_what_was(next->amendment) &&
         says_the_same(*own.to, *next->amendment->was) && !says_the_same(*own.to, *own.was);
}

Answer effect_on_rule(Inspector& inspector, const Entry& entry, const Revision& revision, Worker& worker) {
  const Rule& rule = *inspector.survey.game.graph().find(entry.declaration->name.text);
  if (is_built_on(entry, revision) || has_plain_effect(inspector, rule, revision)) return Answer::found;
  const Game& game = inspector.survey.game;
  const std::vector<std::size_t>& tops = game.rulebook().tops;
  std::vector<std::string> wanted{folded(rule.name)};
  for (const Rule* host : inspector.version.encoder.copies().of(rule).hosts)
    wanted.push_back(folded(host->name));
  const Answer answer = effect_on(game, rule.name, *revision.amendment, wanted, worker);
  if (answer == Answer::found || std::find(tops.begin(), tops.end(), revision.layer) != tops.end())
    return answer;
  // One that a later layer has overtaken did its work in its day.
  const Answer then = effect_on(*game.as_of({revision.layer}), rule.name, *revision.amendment, {}, worker);
  return then != Answer::none ? then : answer;
}

/// Every cell of a roster can be asked for, so one that differs is enough.
Answer effect_on_roster(const Game& game, const syntax::Declaration& roster, const Revision& revision,
                        Meter& meter) {
  for (const syntax::Slot& field : roster.fields) {
    if (plainly_alters_a_cell(game.graph().field(roster, field), *revision.amendment)) return Answer::found;
  }
  if (meter.left_of_run() <= 0) return Answer::undecided;
  const GamePtr then = game.as_of({revision.layer}, OnError::carry_on);
  const GamePtr without =
      then->errors().empty() ? compiled_without(*then, *revision.amendment, {}, meter) : nullptr;
  const auto is_there = [&](const Entry& entry) { return entry.declaration->name.key == roster.name.key; };
  return without && std::any_of(then->rulebook().entries.begin(), then->rulebook().entries.end(), is_there) &&
                 diff_declaration(*without, *then, roster.name.text, true).empty()
             ? Answer::none
             : Answer::found;
}

}  // namespace

bool amends_a_working(const Game& game, const Entry& entry, const syntax::Amendment& amendment) {
  const syntax::Keyword keyword = entry.declaration->keyword;
  if (keyword == syntax::Keyword::roster)
    return amendment.verb == syntax::Amendment::Verb::change && (amendment.keys || amendment.rows);
  return keyword >= syntax::Keyword::value && keyword <= syntax::Keyword::procedure && !entry.in_library &&
         !is_of_words(amendment) && game.graph().find(entry.declaration->name.text) != nullptr;
}

void inspect_amendment(Inspector& inspector, const Entry& entry, const Revision& revision, Worker& worker,
                       Report& report) {
  const Game& game = inspector.survey.game;
  const std::string& name = entry.declaration->name.text;
  const Answer answer = entry.declaration->is_type()
                            ? effect_on_roster(game, *entry.declaration, revision, worker.meter)
                            : effect_on_rule(inspector, entry, revision, worker);
  if (answer == Answer::undecided)
    report.leave_open(name, revision.span,
                      fmt::format("this amendment to `{}` changes any ruling", revision.id));
  if (answer != Answer::none) return;
  report.findings.push_back(
      Diagnostic(Code::no_effect, fmt::format("This amendment to `{}` changes no ruling.", revision.id))
          .at(revision.span)
          .about(name)
          .with_hint(fmt::format(
              "If it is meant only to say the same more clearly, write `accept no-effect in {}`.", name)));
}

}  // namespace adjutant::proof
