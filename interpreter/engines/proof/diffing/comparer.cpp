#include "engines/proof/diffing/comparer.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "engines/proof/diffing/leads.hpp"
#include "engines/proof/encoding/items.hpp"
#include "engines/proof/encoding/procedures.hpp"
#include "engines/proof/encoding/unknowns.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

/// For the walks after the first. Where there is nothing to find, they must leave the proof its turn.
constexpr double work_on_walks = 1e6;
constexpr std::size_t terms_for_a_walk = 12;
constexpr std::size_t steps_from_beneath = 300;
constexpr std::size_t most_starts = 3;
/// Of a goal as a tree. The dice of a smaller one are soon found.
constexpr std::uint32_t long_chain = 20'000;

struct Typed {
  Symbolic symbol;
  Type type;
};

/// A pool of numbers is asked as its sum.
Typed as_asked(Terms& terms, const Symbolic& symbol, const Type& type) {
  if (!type.is_pool_of_numbers()) return {symbol, type};
  return {{settled(terms, symbol), sum_of(terms, symbol)}, *type.item};
}

/// Two faults of one code are alike, and so are two unknowns.
Term differ(Terms& terms, const Typed& a, const Typed& b) {
  const Status left = settled(terms, a.symbol);
  const Status right = settled(terms, b.symbol);
  Term are_same = no;
  if (are_comparable(a.type, b.type)) {
    Conversion conversion(terms, false);
    const Symbolic converted = conversion.convert(b.symbol, b.type, a.type, 0);
    are_same = terms.both(conversion.is_possible(), are_equal(terms, a.symbol, converted, a.type));
  }
  const Term are_known = terms.both(is_known(terms, left), is_known(terms, right));
  const Term both_fail = terms.both(left.fault, right.fault);
  const Term fail_alike =
      both_fail == no ? yes : terms.equal(fault_code(terms, left), fault_code(terms, right));
  return terms.any({terms.negation(terms.equal(left.fault, right.fault)), terms.unless(both_fail, fail_alike),
                    terms.negation(terms.equal(is_unknown(terms, left), is_unknown(terms, right))),
                    terms.unless(are_known, are_same)});
}

/// Whether a rule that reads them can see more than a query does: a field beside one that is unknown.
bool hides_something(Terms& terms, const Symbolic& symbol) {
  return !settled(terms, Symbolic{{}, symbol.value, symbol.held}).is_clear();
}

/// Like differ(), for all that a reader can see.
Term differ_inside(Terms& terms, const Typed& a, const Typed& b) {
  if (a.type.shape != b.type.shape) return yes;
  if (!hides_something(terms, a.symbol) && !hides_something(terms, b.symbol)) return differ(terms, a, b);
  if (fingerprint_of(a.type) != fingerprint_of(b.type)) return yes;
  return terms.negation(are_equal(terms, leaves_of(terms, a.symbol), leaves_of(terms, b.symbol)));
}

/// Sets the variables that the symbol is made of, as far as they stand in it bare.
void set_to(const Terms& terms, const Symbolic& symbol, const Value& value, Model& model) {
  if (!value.is_known()) return;
  const Number number = value.has_items() ? Number(value.items().size()) : value.number();
  if (terms.is(symbol.value, Form::variable) && terms.bounds(symbol.value).keys().contains(number))
    model.emplace_back(symbol.value, number);
  for (std::size_t i = 0; value.has_items() && i < std::min(value.items().size(), symbol.parts().size()); ++i)
    set_to(terms, symbol.parts()[i].item, value.items()[i], model);
}

std::map<std::string, Number> chances_of(const RulingSide& side) {
  std::map<std::string, Number> chances;
  for (const OutcomeChance& outcome : side.outcomes) chances.emplace(folded(outcome.text), outcome.chance);
  return chances;
}

std::set<Code> codes_of(const RulingSide& side) {
  std::set<Code> codes;
  for (const Diagnostic& fault : side.faults) codes.insert(fault.code);
  return codes;
}

/// The inputs of both versions that have another default in each, or one in only one, or one that
/// a `with` of the new version works out again.
std::unordered_set<std::string> altered_defaults(const Graph& before, Fingerprints& old_prints,
                                                 const Graph& after, Fingerprints& new_prints) {
  std::unordered_set<std::string> names;
  const Copies copies(after);
  for (const Input& input : after.inputs) {
    const auto old = before.find_input(input.name);
    const Rule* computed = computed_default(input);
    const bool follows_settings = computed != nullptr && !copies.of(*computed).copies.empty();
    if (old &&
        (follows_settings || old_prints.of_default(before.inputs[*old]) != new_prints.of_default(input)))
      names.insert(folded(input.name));
  }
  return names;
}

using Standing = RulingSide::Status;

RulingSide side_with(const Scene& scene, const Value& value) {
  const Type& type = scene.query.rule->type;
  RulingSide side{.query = scene.question, .arguments = scene.arguments};
  side.status = value.is_fault() ? Standing::error : value.is_unknown() ? Standing::unknown : Standing::ok;
  if (value.is_known()) side.text = to_text(value, type);
  if (value.is_known()) side.fields = fields_of(value, type);
  if (value.is_unknown()) side.missing = value.missing();
  if (value.is_fault()) side.faults = {value.fault().finding};
  return side;
}

}  // namespace

RulingSide side_of(const Scene& scene, bool by_odds, Meter& meter) {
  if (!by_odds) return side_with(scene, scene.evaluate(meter));
  const Type& type = scene.query.rule->type;
  RulingSide side{.query = scene.question, .has_odds = true, .arguments = scene.arguments};
  const Odds odds = scene.odds(meter);
  for (const auto& outcome : odds.outcomes)
    side.outcomes.push_back(
        {to_text(outcome.value, type), odds.chance(outcome), fields_of(outcome.value, type)});
  meter.charge(100 * odds.outcomes.size());
  side.unresolved = odds.unresolved_chance();
  side.missing = odds.unresolved.missing;
  side.faults = odds.unresolved.faults;
  side.status = !side.faults.empty() ? Standing::error
                : odds.is_resolved() ? Standing::ok
                                     : Standing::unknown;
  return side;
}

bool are_alike(const RulingSide& a, const RulingSide& b) {
  // Beside throws that end in a fault, others may end in an unknown.
  const auto lacks = [](const RulingSide& side) {
    return !side.missing.needs.empty() || !side.missing.not_given.empty();
  };
  return a.status == b.status && lacks(a) == lacks(b) && folded(a.text) == folded(b.text) &&
         chances_of(a) == chances_of(b) && codes_of(a) == codes_of(b);
}

bool shows(Difference& difference, Meter& meter) {
  const Scene& was = difference.before;
  const Scene& now = difference.after;
  std::map<const Scene*, Value> answers;
  const auto answer = [&](const Scene& scene) -> const Value& {
    if (!answers.contains(&scene)) answers.emplace(&scene, scene.evaluate(meter));
    return answers.at(&scene);
  };
  const auto needs_odds = [&](const Scene& scene) {
    return scene.rule->body->is_random && waits_for_dice(scene, answer(scene));
  };
  const auto differs = [&](bool by_odds) {
    RulingSide old_side = by_odds ? side_of(was, true, meter) : side_with(was, answer(was));
    RulingSide new_side = by_odds ? side_of(now, true, meter) : side_with(now, answer(now));
    if (are_alike(old_side, new_side)) return false;
    difference.is_by_odds = by_odds;
    difference.was = std::move(old_side);
    difference.now = std::move(new_side);
    return true;
  };
  // An answer may look past unthrown dice, and so past the faults that their throws bring. The odds decide.
  const bool by_odds = needs_odds(was) || needs_odds(now);
  if (!by_odds && !has_unthrown_dice(was) && !has_unthrown_dice(now)) return differs(false);
  if (!differs(true)) return false;
  if (!by_odds) differs(false);
  return true;
}

Comparer::Comparer(const Game& before, const Game& after, Narrowing narrowing, Worker& worker)
    : narrowing_(std::move(narrowing)),
      theory_(worker),
      old_prints_(before.graph()),
      new_prints_(after.graph()),
      altered_defaults_(altered_defaults(before.graph(), old_prints_, after.graph(), new_prints_)),
      before_(theory_, before,
              {.given = &narrowing_.before,
               .keeps_options = narrowing_.keeps_options,
               .guesses_blanks = narrowing_.guesses_blanks,
               .left_to_default = &altered_defaults_,
               .typical = &narrowing_.typical_before}),
      after_(theory_, after,
             {.given = &narrowing_.after,
              .keeps_options = narrowing_.keeps_options,
              .guesses_blanks = narrowing_.guesses_blanks,
              .typical = &narrowing_.typical_after,
              .lead = &before_.encoder}) {
  theory_.prover.prefer_usual_numbers();
  const Meter::Ration ration(worker.meter, worker.meter.left_of_run() / 5);
  try {
    TermList conditions = before_.encoder.conditions();
    for (const Term truth : after_.encoder.conditions()) conditions.push_back(truth);
    consistency_ = theory_.prover.assume(conditions);
  } catch (const TooLarge&) {
    consistency_ = Answer::undecided;
  }
}

bool Comparer::is_untouched(const Rule& rule) {
  const Rule* old = counterpart_in(before_.graph(), rule);
  return rule.in_library || (old != nullptr && old_prints_.of(*old) == new_prints_.of(rule));
}

Answer Comparer::compare(const Rule& rule) {
  if (consistency_ == Answer::none) return Answer::undecided;
  if (is_untouched(rule)) return Answer::none;
  if (theory_.terms.is_full()) return Answer::undecided;
  try {
    return compare_encoded(*counterpart_in(before_.graph(), rule), rule);
  } catch (const TooLarge&) {
    sources_.erase(&rule);
    return Answer::undecided;
  }
}

bool Comparer::is_exact() {
  const Rule& old = *difference_.before.rule;
  const Rule& rule = *difference_.after.rule;
  return before_.is_exact(old, before_.encoder.encode(old)) &&
         after_.is_exact(rule, after_.encoder.encode_beside(rule, old));
}

Term Comparer::source_of(const Rule& read) {
  if (is_untouched(read)) return no;
  if (read.is_function && (takes_endless_list(read) || after_.encoder.calls_of(read).had_unknowns))
    return yes;
  if (const auto known = sources_.find(&read); known != sources_.end()) return known->second.where;
  const Rule* old = counterpart_in(before_.graph(), read);
  if (old == nullptr || old->is_function || read.is_function) return yes;
  return differ_inside(theory_.terms, {before_.encoder.encode(*old).value, old->type},
                       {after_.encoder.encode(read).value, read.type});
}

/// A rule that is written alike in both versions can differ only where something that it reads does.
Term Comparer::sources_beneath(const Rule& old, const Rule& rule) {
  if (!rule.made_rules.empty() || !old.made_rules.empty() ||
      old_prints_.of_own_text(old) != new_prints_.of_own_text(rule))
    return yes;
  TermList sources;
  for (const Rule* read : rule.reads) sources.push_back(source_of(*read));
  return theory_.terms.any(std::move(sources));
}

/// Two procedures end alike wherever they start, stop and go on alike from every state.
Term Comparer::workings_differ(const Rule& old, const Rule& rule) {
  if (!old.procedure || !rule.procedure || fingerprint_of(old.type) != fingerprint_of(rule.type)) return yes;
  Terms& terms = theory_.terms;
  const Symbolic was = workings_of(before_.encoder, old, before_.encoder.encode(old).parameters);
  const Symbolic now = workings_of(after_.encoder, rule, after_.encoder.encode_beside(rule, old).parameters);
  return terms.negation(are_equal(terms, leaves_of(terms, was), leaves_of(terms, now)));
}

/// A difference that is known beneath the rule is the best place to start looking for its own.
void Comparer::walk_up_from_beneath(const Rule& rule, Term goal, bool is_exact) {
  Prover& prover = theory_.prover;
  const Meter& meter = theory_.meter;
  const auto has_source = [&](const Rule* read) {
    return sources_.contains(read) && sources_.at(read).situation;
  };
  if (goal == no || std::none_of(rule.reads.begin(), rule.reads.end(), has_source)) return;
  // The larger the question, the dearer the solver. But where dice are left open, the odds are the way on.
  const std::size_t size = is_exact ? prover.terms_behind(goal).size() : 0;
  const double end = meter.spent() + std::min(work_on_walks, meter.left() / 2);
  // A walk that does not soon arrive is mostly stuck, and the difference that it keeps may be what holds it.
  for (std::size_t walk = 0; walk == 0 || (walk <= size / terms_for_a_walk && meter.spent() < end); ++walk) {
    for (const Rule* read : rule.reads) {
      if (!has_source(read) || meter.left() <= 0) continue;
      const Source& source = sources_.at(read);
      prover.move_to(*source.situation);
      if (prover.find_near(goal, walk % 2 == 0 ? source.goal : yes, steps_from_beneath)) return;
    }
  }
}

/// Where a yes or no differs, one version gives each answer. So it can be reached from either without leaving
/// it.
std::vector<Prover::Trail> Comparer::trails_for(const Rule& old, const Symbolic& was, const Symbolic& now) {
  Terms& terms = theory_.terms;
  const std::vector<const Rule*> sources = before_.sources_of(old);
  const std::vector<const Rule*> beneath = rules_beneath(old);
  std::vector<Model> starts;
  for (const Situation& situation : narrowing_.starts) {
    Model start;
    bool bears = false;
    for (const auto& [place, value] : std::map(situation.inputs.begin(), situation.inputs.end())) {
      const Rule* fact = before_.graph().inputs[place].rule;
      if (std::find(sources.begin(), sources.end(), fact) == sources.end() ||
          !before_.encoder.inputs().ranges_freely(place))
        continue;
      set_to(terms, before_.encoder.inputs().value(place), value, start);
      bears = bears || std::find(beneath.begin(), beneath.end(), fact) != beneath.end();
    }
    if (bears && starts.size() < most_starts) starts.push_back(std::move(start));
  }
  if (starts.empty()) starts.emplace_back();
  Term kept = yes;
  if (old.type.is(Shape::yes_no) && terms.bounds(now.value).is_truth() && !terms[was.value].is_loose) {
    // The answer where all is as usual is likely the common one, and wandering among those gets nowhere.
    theory_.prover.move_to({});
    kept = theory_.prover.is_true(was.value) ? terms.either(is_no(terms, was), is_no(terms, now))
                                             : terms.either(is_yes(terms, was), is_yes(terms, now));
  }
  std::vector<Prover::Trail> trails;
  trails.reserve(starts.size());
  for (Model& start : starts) trails.push_back({std::move(start), kept});
  return trails;
}

Answer Comparer::compare_encoded(const Rule& old, const Rule& rule) {
  Terms& terms = theory_.terms;
  const Encoding& was = before_.encoder.encode(old);
  const Encoding& now = after_.encoder.encode_beside(rule, old);
  const Term beneath = sources_beneath(old, rule);
  const Term may_differ = terms.all({beneath, now.takes_parameters, workings_differ(old, rule)});
  const Term goal = terms.both(
      may_differ, differ(terms, as_asked(terms, was.value, old.type), as_asked(terms, now.value, rule.type)));
  const Term inside =
      terms.both(may_differ, differ_inside(terms, {was.value, old.type}, {now.value, rule.type}));
  Source& source =
      sources_[&rule] = {beneath != yes && !rule.procedure && !rule.is_function ? beneath : inside};

  const auto deciders = [this, &old, &rule, &was, &now] {
    TermList found;
    before_.add_deciders(old, was, found);
    after_.add_deciders(rule, now, found);
    return found;
  };
  search_.emplace(theory_, goal, deciders, [this, &old, &rule] { return replay(old, rule); });
  theory_.prover.start_afresh();
  const bool are_exact = before_.is_exact(old, was) && after_.is_exact(rule, now);
  walk_up_from_beneath(rule, goal, are_exact);
  if (narrowing_.wants_plainest)
    theory_.prover.set_trails([this, &old, &was, &now] { return trails_for(old, was.value, now.value); });
  const bool takes_leads = narrowing_.guesses_blanks || (narrowing_.wants_only_proof && are_exact);
  const auto shows_by_odds = [&] {
    if (!terms[goal].is_loose || terms[goal].size < long_chain || narrowing_.guesses_blanks || are_exact ||
        theory_.prover.is_true(goal))
      return false;
    TermList old_deciders;
    TermList new_deciders;
    before_.add_deciders(old, was, old_deciders);
    after_.add_deciders(rule, now, new_deciders);
    const Term lead = terms.both(now.takes_parameters, deciders_differ(terms, old_deciders, new_deciders));
    return shows_along(lead, goal, trails_for(old, was.value, now.value), theory_.prover, *search_);
  };
  // Two answers tell a player more than an answer and the lack of one.
  const Term both_answer =
      terms.both(is_known(terms, settled(terms, was.value)), is_known(terms, settled(terms, now.value)));
  const Answer answer = goal == no                  ? Answer::none
                        : shows_by_odds()           ? Answer::found
                        : takes_leads               ? theory_.prover.find(goal)
                        : narrowing_.wants_plainest ? search_->find_plainest(both_answer)
                                                    : search_->find(yes, 1);
  theory_.prover.set_trails(nullptr);
  if (answer == Answer::found) {
    source.goal = difference_.goal = goal;
    source.situation = difference_.situation = theory_.prover.situation();
  }
  if (answer != Answer::none) return answer;

  // Equal odds make two rules one only if nothing else can tell how their dice fell. Nor do odds tell the
  // chance of an unknown from that of a fault, though a reader may look past the one and not the other.
  const auto do_odds_tell_all = [&] {
    const Status status = settled(terms, was.value);
    return (status.unknown == no || status.fault == no) && !before_.shares_dice(old) &&
           !after_.shares_dice(rule);
  };
  const bool is_one = inside == goal ? !search_->met_false_leads() || do_odds_tell_all()
                                     : theory_.prover.find(inside) == Answer::none;
  if (is_one && old.is_function == rule.is_function) {
    source.where = no;
    take_as_one(old, rule);
  }
  return Answer::none;
}

void Comparer::take_as_one(const Rule& old, const Rule& rule) {
  const auto is_same_type = [](const Field& a, const Field& b) {
    return fingerprint_of(a.type) == fingerprint_of(b.type);
  };
  if (!rule.is_function) {
    if (!are_comparable(old.type, rule.type) || old.type.shape != rule.type.shape) return;
    const Symbolic& value = before_.encoder.encode(old).value;
    after_.encoder.replace(rule, Conversion(theory_.terms, false).convert(value, old.type, rule.type, 0));
  } else if (rule.procedure && fingerprint_of(old.type) == fingerprint_of(rule.type) &&
             !search_->met_false_leads() &&
             std::equal(old.parameters.begin(), old.parameters.end(), rule.parameters.begin(),
                        rule.parameters.end(), is_same_type)) {
    after_.encoder.fingerprints().set(rule, before_.encoder.fingerprints().of(old));
  }
}

Replay Comparer::replay(const Rule& old, const Rule& rule) {
  Meter& meter = theory_.meter;
  Scene& was = difference_.before = before_.scene(old, before_.encoder.encode(old).parameters);
  Scene& now = difference_.after = after_.scene(rule, after_.encoder.encode_beside(rule, old).parameters);
  if (!was.is_possible(meter) || !now.is_possible(meter)) return after_.if_impossible();
  return shows(difference_, meter) ? Replay::shown : Replay::refuted;
}

}  // namespace adjutant::proof
