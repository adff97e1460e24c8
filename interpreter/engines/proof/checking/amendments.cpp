// An amendment has no effect if the rule that it amends is proved the same without it.

#include "engines/proof/checking/amendments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "engines/compare/clause_diff.hpp"
#include "engines/proof/diffing/comparer.hpp"

namespace adjutant::proof {
namespace {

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

/// `found` if the amendment makes a difference to `game`, or is there only for its words.
Answer effect_on(const Game& game, const std::string& name, const syntax::Amendment& amendment,
                 Worker& worker) {
  GamePtr without;
  try {
    without = game.without(amendment);
  } catch (const Refusal&) {
    return Answer::found;
  }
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
  const std::vector<ClauseChange> changes = diff_clauses(*without, game);
  const auto is_rewording = [](const ClauseChange& change) {
    return change.sort == ClauseChange::Sort::reworded;
  };
  return !changes.empty() && std::all_of(changes.begin(), changes.end(), is_rewording) ? Answer::found
                                                                                       : Answer::none;
}

}  // namespace

bool amends_a_working(const Game& game, const Entry& entry, const syntax::Amendment& amendment) {
  const syntax::Keyword keyword = entry.declaration->keyword;
  return keyword >= syntax::Keyword::value && keyword <= syntax::Keyword::procedure && !entry.in_library &&
         !is_of_words(amendment) && game.graph().find(entry.declaration->name.text) != nullptr;
}

void inspect_amendment(const Game& game, const Rule& rule, const Revision& revision, Worker& worker,
                       Report& report) {
  const syntax::Amendment& amendment = *revision.amendment;
  const std::vector<std::size_t>& tops = game.rulebook().tops;
  Answer answer = effect_on(game, rule.name, amendment, worker);
  // One that a later layer has overtaken did its work in its day.
  if (answer != Answer::found && std::find(tops.begin(), tops.end(), revision.layer) == tops.end()) {
    const Answer then = effect_on(*game.as_of({revision.layer}), rule.name, amendment, worker);
    if (then != Answer::none) answer = then;
  }
  if (answer == Answer::undecided)
    report.leave_open(rule.name, revision.span,
                      fmt::format("this amendment to `{}` changes any ruling", revision.id));
  if (answer != Answer::none) return;
  report.findings.push_back(
      Diagnostic(Code::no_effect, fmt::format("This amendment to `{}` changes no ruling.", revision.id))
          .at(revision.span)
          .about(rule.name)
          .with_hint(
              fmt::format("If it is meant only to say the same more clearly, write `accept no-effect in {}`.",
                          rule.name)));
}

}  // namespace adjutant::proof
