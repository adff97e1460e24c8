// The encoder's dice. A few dice are a variable each. More are a count for each face, which the solver takes
// in its stride whatever their number. Every value of the variables is a possible throw.

#include <algorithm>

#include "base/source/hash.hpp"
#include "base/source/scoped.hpp"
#include "engines/proof/encode_function.hpp"
#include "engines/proof/encoder.hpp"
#include "engines/proof/items.hpp"
#include "engines/proof/limits.hpp"
#include "engines/proof/unknowns.hpp"

namespace adjutant::proof {
namespace {

constexpr int few_dice = 4;
constexpr std::size_t most_throws_listed = 256;

/// Makes one run of the items that are the very same symbol.
std::vector<Part> gathered(Terms& terms, const std::vector<Part>& parts) {
  std::vector<Part> runs;
  std::map<TermList, std::size_t> places;
  for (const Part& part : parts) {
    TermList spelling;
    spell(part.item, spelling);
    const auto [place, is_new] = places.emplace(std::move(spelling), runs.size());
    if (is_new) runs.push_back({part.item, zero});
    runs[place->second].count = terms.add(runs[place->second].count, part.count);
  }
  return runs;
}

/// A pool of what was thrown, unless one of the throws is not known.
Symbol pool_of_throws(Terms& terms, std::vector<Part> parts, Term count) {
  const Status status = status_of_items(terms, items_of(parts, count));
  for (Part& part : parts) part.item.status = {};
  return then(terms, status, items_of(std::move(parts), count));
}

}  // namespace

class Encoder::Script {
public:
  /// The face, from 0, that the next die shows in this throw.
  Term pick(Terms& terms, Term sides) {
    has_failed = has_failed || !terms.is_constant(sides) || terms.number(sides) > most_throws_listed;
    if (has_failed) return zero;
    if (next_ == dice_.size()) dice_.push_back({0, Value(terms.number(sides)).index()});
    shape = mix(shape, dice_[next_].sides);
    return terms.constant(dice_[next_++].face);
  }

  /// Moves to the next throw, and says whether there is one.
  bool advance() {
    next_ = 0;
    while (!dice_.empty() && ++dice_.back().face >= dice_.back().sides) dice_.pop_back();
    return !dice_.empty();
  }

  /// It met dice that it cannot list.
  bool has_failed = false;
  /// Equal for scripts whose throws are equally likely, one by one.
  std::uint64_t shape = 0;

private:
  struct Die {
    std::size_t face;
    std::size_t sides;
  };
  std::vector<Die> dice_;
  std::size_t next_ = 0;
};

Lineage Encoder::lineage_at(const Node& node, const Frame& frame) {
  Lineage lineage = frame.lineage.along(node.site);
  if (!node.throws || job_.script != nullptr) return lineage;
  while (!paths_.insert(lineage.path).second) lineage.path = mix(lineage.path, 1);
  return lineage;
}

Lineage Encoder::depending_on(Lineage lineage, const TermList& circumstances) {
  const TermList& first = desk_.circumstances.try_emplace(lineage.path, circumstances).first->second;
  return {lineage.path, terms_.both(lineage.is_shared, are_equal(terms_, first, circumstances)),
          mix(lineage.own, version_)};
}

/// Of a call that is not followed in detail.
Lineage Encoder::of_result(const Rule& rule, const std::vector<Symbol>& arguments, Lineage lineage) {
  const std::uint64_t fingerprint = fingerprints_.of(rule);
  const TermList circumstances = leaves_of(terms_, record_of(arguments));
  if (rule.body->throws) {
    if (job_.script != nullptr) job_.script->has_failed = true;
    return depending_on(lineage.along(fingerprint), circumstances);
  }
  // Each set of arguments has variables of its own, but takes an earlier call's wherever the two are equal.
  const auto [known, is_new] = desk_.results.try_emplace({fingerprint, circumstances});
  if (is_new)
    known->second = depending_on({mix(lineage.path, fingerprint), yes, desk_.results.size()}, circumstances);
  return known->second;
}

Term Encoder::variable(Lineage lineage, std::uint64_t key, const Bounds& bounds) {
  key = mix(lineage.path, key);
  const Term shared = terms_.variable(key, bounds);
  if (lineage.is_shared == yes) return shared;
  return terms_.choice(lineage.is_shared, shared, terms_.variable(mix(key, lineage.own), bounds));
}

Symbol Encoder::any_result(const Type& type, Lineage lineage) {
  const auto make = [&](std::uint64_t key, const Bounds& bounds, const std::optional<Number>&) {
    return variable(lineage, key, bounds);
  };
  return any_value(terms_, type, 0, make);
}

Symbol Encoder::throw_die(const Node& node, Frame& frame) {
  const Lineage lineage = lineage_at(node, frame);
  if (node.operands.empty()) {
    if (job_.script == nullptr) return scalar(variable(lineage, 0, {Number(1), Number(node.index)}));
    return scalar(terms_.plus(job_.script->pick(terms_, terms_.constant(node.index)), 1));
  }
  const Symbol faces = walk(*node.operands[0], frame);
  const Term sides = terms_.greatest(faces.value, one);
  const Term last = terms_.plus(sides, -1);
  const Term place =
      job_.script != nullptr
          ? job_.script->pick(terms_, sides)
          : terms_.least(variable(depending_on(lineage, {sides}), 1, {Number(0), terms_.bounds(last).high}),
                         last);
  const Status has_none = fault_in(terms_, *frame.rule, Code::range, terms_.equal(faces.value, zero));
  return then(terms_, then(terms_, faces.status, has_none), item_at(terms_, faces, place));
}

Symbol Encoder::throw_dice(const Node& node, Frame& frame) {
  const Symbol count = checked_count(terms_, *frame.rule, walk(*node.operands[0], frame));
  const auto throw_one = [&] { return walk(*node.operands[1], frame); };
  std::vector<Part> dice = throw_many(frame, lineage_at(node, frame), count.value, false, throw_one);
  return then(terms_, count.status, pool_of_throws(terms_, std::move(dice), count.value));
}

std::vector<Part> Encoder::throw_many(Frame& frame, Lineage lineage, Term count, bool keeps_order,
                                      ThrowOne throw_one) {
  const Bounds& bounds = terms_.bounds(count);
  if (!bounds.is_at_most(few_dice)) {
    if (job_.script != nullptr) job_.script->has_failed = true;
    if (job_.script != nullptr) return {{lacking({.unknown = yes}), count}};
    auto runs = keeps_order ? std::nullopt : throw_by_faces(lineage, count, throw_one);
    if (runs) return std::move(*runs);
  }
  std::vector<Part> dice;
  for (std::int64_t i = 0, most = most_separate(terms_, count); i < most; ++i) {
    const Scoped path(frame.lineage, lineage.along(static_cast<std::uint64_t>(i)));
    dice.push_back({throw_one(), terms_.among(count, from(i, false))});
  }
  return dice;
}

std::optional<std::vector<Part>> Encoder::throw_by_faces(Lineage lineage, Term count, ThrowOne throw_one) {
  Script script;
  std::vector<Part> faces;
  {
    const Scoped listing(job_.script, &script);
    std::map<TermList, std::size_t> places;
    std::size_t throws = 0;
    do {
      const Symbol face = throw_one();
      if (script.has_failed || ++throws > most_throws_listed) return std::nullopt;
      TermList spelling;
      spell(face, spelling);
      const auto [place, is_new] = places.emplace(std::move(spelling), faces.size());
      if (is_new) faces.push_back({face});
      script.shape = mix(script.shape, place->second);
    } while (script.advance());
  }
  if (terms_.bounds(count).is_at_most(faces.size() / 2)) return std::nullopt;
  lineage = depending_on(lineage.along(script.shape), {count});
  const Bounds any_count{Number(0), terms_.bounds(count).high};
  Term left = count;
  for (std::size_t i = 0; i + 1 < faces.size(); ++i) {
    faces[i].count = terms_.least(variable(lineage, i, any_count), left);
    left = terms_.narrowed(terms_.subtract(left, faces[i].count), any_count);
  }
  faces.back().count = left;
  return faces;
}

Symbol Encoder::draw(const Node& node, Frame& frame) {
  if (job_.script != nullptr) job_.script->has_failed = true;
  const Symbol wanted = checked_count(terms_, *frame.rule, walk(*node.operands[0], frame));
  const Symbol deck = walk(*node.operands[1], frame);
  const Status runs_out = fault_in(terms_, *frame.rule, Code::range, terms_.less(deck.value, wanted.value));
  const Term count = terms_.least(wanted.value, deck.value);
  std::vector<Part> hand = gathered(terms_, deck.parts());
  TermList circumstances{count};
  for (const Part& run : hand) circumstances.push_back(run.count);
  const Lineage lineage = depending_on(lineage_at(node, frame), circumstances);

  Term to_draw = count;
  Term further_on = deck.value;
  for (std::size_t i = 0; i < hand.size(); ++i) {
    const Bounds any_count{Number(0), terms_.bounds(terms_.least(hand[i].count, count)).high};
    further_on = terms_.subtract(further_on, hand[i].count);
    const Term must = terms_.subtract(to_draw, further_on);
    const Term may = terms_.least(hand[i].count, to_draw);
    hand[i].count = terms_.narrowed(terms_.clamp(variable(lineage, i, any_count), must, may), any_count);
    to_draw =
        terms_.narrowed(terms_.subtract(to_draw, hand[i].count), {Number(0), terms_.bounds(count).high});
  }
  const Status status = then(terms_, obstacle(terms_, {wanted.status, deck.status}), runs_out);
  return then(terms_, status, pool_of_throws(terms_, std::move(hand), count));
}

Symbol Encoder::each(const Node& node, Frame& frame) {
  const Type& source_type = node.operands[0]->type;
  const bool is_list = node.type.is(Shape::list);
  const Symbol source = walk(*node.operands[0], frame);
  const Symbol ordered =
      is_list && source_type.is(Shape::pool) ? ascending(terms_, source, *source_type.item) : source;
  const auto map_one = [&] {
    const Symbol wanted = walk(*node.operands[1], frame);
    return record_of(
        {wanted, wanted.value != no ? walk(*node.operands[2], frame) : lacking({.unknown = yes})});
  };
  const bool throws = node.operands[1]->throws || node.operands[2]->throws;
  Lineage lineage = lineage_at(node, frame);
  std::vector<Part> results;
  std::vector<Status> statuses;
  bool keeps_all = true;
  for (const Part& run : ordered.parts()) {
    frame.slots[node.index] = run.item;
    lineage = lineage.along(UINT64_MAX);
    const std::vector<Part> mapped = throws ? throw_many(frame, lineage, run.count, is_list, map_one)
                                            : std::vector<Part>{{map_one(), run.count}};
    for (const auto& [pair, count] : mapped) {
      const Symbol& wanted = pair.field(0);
      statuses.push_back(only_if(terms_, terms_.is_positive(count), wanted.status));
      results.push_back({pair.field(1), terms_.choice(wanted.value, count, zero)});
      keeps_all = keeps_all && wanted.value == yes;
    }
  }
  const Status status = then(terms_, source.status, obstacle(terms_, statuses));
  return then(terms_, status,
              keeps_all ? items_of(std::move(results), source.value)
                        : some_items(terms_, std::move(results), source.value));
}

}  // namespace adjutant::proof
