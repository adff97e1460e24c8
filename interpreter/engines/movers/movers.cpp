#include "engines/movers/movers.hpp"

#include <set>

#include "base/source/text.hpp"
#include "engines/movers/odds_table.hpp"
#include "engines/movers/ranking.hpp"
#include "engines/umpire/giving.hpp"

namespace adjutant {
namespace {

using Version = Movers::Version;

/// What one version makes of a `--vary`.
struct Reading {
  /// Without a name if it has none such.
  Variation variation;
  /// Its values are those that were asked for, and not all that it has.
  bool is_read = false;
  Diagnostics refusal;
};

Reading reading_of(const Game& game, const std::string& text) {
  Reading reading;
  try {
    reading.variation = varied_name(game, trimmed(split(text, '=').front()));
    reading.variation = read_variation(game, text);
    reading.is_read = true;
  } catch (Refusal& refusal) {
    if (refusal.diagnostics.front().code == Code::limit) throw;
    reading.refusal = std::move(refusal.diagnostics);
  }
  return reading;
}

/// Takes the values of `first` in their order, and keeps those that `second` has too.
void share_values(const Variation& first, const Variation& second, Version& of_first, Version& of_second) {
  Variation& kept = of_first.variations.names.emplace_back(Variation{first.name, first.type});
  Variation& matched = of_second.variations.names.emplace_back(Variation{second.name, second.type});
  Variation first_only = kept;
  Variation second_only = matched;
  for (const Value& value : first.values) {
    const std::optional<Value> other =
        second.name.empty() ? value : carried_over(value, first.type, second.type);
    const bool is_in_first = fits(value, first.type);
    const bool is_in_second = other && !second.name.empty() && fits(*other, second.type);
    if (is_in_first && !is_in_second && !second.name.empty()) {
      first_only.values.push_back(value);
    } else if (!is_in_first && is_in_second) {
      second_only.values.push_back(*other);
    } else {
      // One that neither has stays, to be refused.
      kept.values.push_back(value);
      matched.values.push_back(other.value_or(value));
    }
  }
  std::set<Value> seen(matched.values.begin(), matched.values.end());
  seen.insert(second_only.values.begin(), second_only.values.end());
  for (const Value& value : second.values) {
    if (!seen.contains(value) && fits(value, second.type)) second_only.values.push_back(value);
  }
  if (!first_only.values.empty()) of_first.unshared.push_back(std::move(first_only));
  if (!second_only.values.empty()) of_second.unshared.push_back(std::move(second_only));
}

void vary_both(Movers& movers, const std::string& text) {
  const Reading then = reading_of(*movers.before.game, text);
  const Reading now = reading_of(*movers.after.game, text);
  if (!then.is_read && !now.is_read)
    refuse_if_any(now.variation.name.empty() && !then.variation.name.empty() ? then.refusal : now.refusal);
  if (now.is_read) {
    share_values(now.variation, then.variation, movers.after, movers.before);
  } else {
    share_values(then.variation, now.variation, movers.before, movers.after);
  }
  const Variation& named =
      (now.variation.name.empty() ? movers.before : movers.after).variations.names.back();
  add_variation(movers.variations, named);
}

/// One version at work.
class Side {
public:
  Side(Version& version, const Job& job)
      : version_(version), series_(version.game->graph(), *version.query.rule, {.job = job}) {
    try {
      cases_.emplace(*version.game, version.given, version.variations);
    } catch (Refusal& refusal) {
      if (refusal.diagnostics.front().code != Code::situation) throw;
      version.first_refusal = std::move(refusal.diagnostics);
    }
  }

  /// Says whether the case can arise.
  bool move_to(std::size_t place) {
    situation_ = cases_ ? cases_->situation_in(place) : nullptr;
    if (situation_ == nullptr && version_.refused++ == 0 && cases_)
      version_.first_refusal = cases_->first_refusal();
    return situation_ != nullptr;
  }

  const OddsPtr& odds() {
    OddsPtr odds = series_.in(*situation_);
    if (odds != last_) add_remarks(version_.remarks, *odds);
    return last_ = std::move(odds);
  }

private:
  Version& version_;
  OddsSeries series_;
  std::optional<Cases> cases_;
  const Situation* situation_ = nullptr;
  OddsPtr last_;
};

void compare_cases(Movers& movers, const MoversQuestion& question) {
  const std::size_t count = movers.variations.case_count();
  Side before(movers.before, question.job);
  Side after(movers.after, question.job);
  Shifts shifts(movers.before.type(), movers.after.type());
  Ranking<Movers::Case> ranking(question.top);
  std::size_t bytes = 0;
  for (std::size_t place = 0; place < count; ++place) {
    question.job.stop_if_cancelled();
    question.job.report({movers.after.query.rule->name, place, count});
    const bool arises_before = before.move_to(place);
    if (!after.move_to(place) || !arises_before) continue;
    const OddsPtr& then = before.odds();
    const OddsPtr& now = after.odds();
    const Movement& movement = shifts.between(then, now);
    ++movers.compared;
    if (!then->is_resolved() && !now->is_resolved()) ++movers.unanswered;
    if (movers.variations.names.empty()) movers.only_case = {place, then, now, movement.shift};
    if (!movement.has_moved) continue;
    if (++movers.moved <= question.top.value_or(count)) {
      count_held(bytes, *then);
      count_held(bytes, *now);
    }
    const std::optional<Number>& shift = movement.shift;
    ranking.add({place, then, now, shift}, shift && shift->sign() < 0 ? -*shift : shift);
  }
  if (count > 0 && movers.before.refused == count && movers.after.refused == count)
    refuse_if_any(movers.after.first_refusal);
  movers.cases = ranking.take();
}

Query query_of_old(const Game& before, const std::string& text) {
  try {
    return before.query(text);
  } catch (Refusal& refusal) {
    refusal.diagnostics.front().hint = "The new version can be asked this, but the old one cannot.";
    throw;
  }
}

}  // namespace

Movers find_movers(const GamePtr& before, const GamePtr& after, const MoversQuestion& question) {
  Movers movers{
      .after = {after, after->query(question.query), settings_for_version(*after, *before, question.given)}};
  movers.before = {before, query_of_old(*before, question.query),
                   settings_for_version(*before, *after, question.given)};
  for (const std::string& text : question.varied) vary_both(movers, text);
  compare_cases(movers, question);
  return movers;
}

}  // namespace adjutant
