// A few dice are a variable each. More are a count for each face, which the solver takes
// in its stride whatever their number. Every value of the variables is a possible throw.

#include "engines/proof/encoding/dice.hpp"

#include <algorithm>
#include <map>

#include "base/source/hash.hpp"
#include "base/source/scoped.hpp"
#include "engines/proof/encoding/functions.hpp"
#include "engines/proof/encoding/items.hpp"
#include "engines/proof/solving/limits.hpp"

namespace adjutant::proof {
namespace {

using ThrowOne = FunctionRef<Symbolic()>;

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
Symbolic pool_of_throws(Terms& terms, std::vector<Part> parts, Term count) {
  const Status status = status_of_items(terms, items_of(parts, count));
  for (Part& part : parts) part.item.status = {};
  return then(terms, status, items_of(std::move(parts), count));
}

std::optional<std::vector<Part>> throw_by_faces(BodyEncoder& body, Lineage lineage, Term count,
                                                ThrowOne throw_one) {
  Terms& terms = body.terms;
  ThrowScript script;
  std::vector<Part> faces;
  {
    const Scoped listing(body.script, &script);
    std::map<TermList, std::size_t> places;
    std::size_t throws = 0;
    do {
      const Symbolic face = throw_one();
      if (script.has_failed || ++throws > most_throws_listed) return std::nullopt;
      TermList spelling;
      spell(face, spelling);
      const auto [place, is_new] = places.emplace(std::move(spelling), faces.size());
      if (is_new) faces.push_back({face});
      script.shape = mix(script.shape, place->second);
    } while (script.advance());
  }
  if (terms.bounds(count).is_at_most(faces.size() / 2)) return std::nullopt;
  lineage = body.lineages.depending_on(lineage.along(script.shape), {count});
  const Bounds any_count{Number(0), terms.bounds(count).high};
  Term left = count;
  for (std::size_t i = 0; i + 1 < faces.size(); ++i) {
    faces[i].count = terms.least(body.lineages.variable(lineage, i, any_count), left);
    left = terms.narrowed(terms.subtract(left, faces[i].count), any_count);
  }
  faces.back().count = left;
  return faces;
}

std::vector<Part> throw_many(BodyEncoder& body, SymbolicFrame& frame, Lineage lineage, Term count,
                             bool keeps_order, ThrowOne throw_one) {
  Terms& terms = body.terms;
  const Bounds& bounds = terms.bounds(count);
  if (!bounds.is_at_most(few_dice)) {
    if (body.script != nullptr) body.script->has_failed = true;
    if (body.script != nullptr) return {{lacking({.unknown = yes}), count}};
    auto runs = keeps_order ? std::nullopt : throw_by_faces(body, lineage, count, throw_one);
    if (runs) return std::move(*runs);
  }
  std::vector<Part> dice;
  for (std::int64_t i = 0, most = most_separate(terms, count); i < most; ++i) {
    const Scoped path(frame.lineage, lineage.along(static_cast<std::uint64_t>(i)));
    dice.push_back({throw_one(), terms.among(count, from(i, false))});
  }
  return dice;
}

/// Where a `for` only counts its turns, as in `sum(d3 for k in 1..wounds)`, they are one run.
Symbolic source_of(BodyEncoder& body, const Node& each, SymbolicFrame& frame) {
  const Node& source = *each.operands[0];
  bool only_counts = source.op == Op::apply && source.function == Function::whole_range;
  for (std::size_t i = 1; only_counts && i < each.operands.size(); ++i) {
    for_each_node(*frame.rule, *each.operands[i], [&](const Node& node) {
      only_counts = only_counts && (node.op != Op::local || node.index != each.index);
    });
  }
  if (!only_counts) return body.walk_to_hand_on(source, frame);
  Terms& terms = body.terms;
  const Symbolic low = body.walk(*source.operands[0], frame);
  const Symbolic high = body.walk(*source.operands[1], frame);
  const Term turns = terms.greatest(zero, terms.plus(terms.subtract(high.value, low.value), 1));
  return then(terms, obstacle(terms, {low.status, high.status}), items_of({{scalar(zero), turns}}, turns));
}

}  // namespace

Term ThrowScript::pick(Terms& terms, Term sides) {
  has_failed = has_failed || !terms.is_constant(sides) || terms.number(sides) > most_throws_listed;
  if (has_failed) return zero;
  if (next_ == dice_.size()) dice_.push_back({0, Value(terms.number(sides)).index()});
  shape = mix(shape, dice_[next_].sides);
  return terms.constant(dice_[next_++].face);
}

bool ThrowScript::advance() {
  next_ = 0;
  while (!dice_.empty() && ++dice_.back().face >= dice_.back().sides) dice_.pop_back();
  return !dice_.empty();
}

Symbolic encode_die(BodyEncoder& body, const Node& node, SymbolicFrame& frame) {
  Terms& terms = body.terms;
  const Lineage lineage = body.lineage_at(node, frame);
  if (node.operands.empty()) {
    if (body.script == nullptr)
      return scalar(body.lineages.variable(lineage, 0, {Number(1), Number(node.index)}));
    return scalar(terms.plus(body.script->pick(terms, terms.constant(node.index)), 1));
  }
  const Symbolic faces = body.walk(*node.operands[0], frame);
  const Term sides = terms.greatest(faces.value, one);
  const Term last = terms.plus(sides, -1);
  const Term place = body.script != nullptr
                         ? body.script->pick(terms, sides)
                         : terms.least(body.lineages.variable(body.lineages.depending_on(lineage, {sides}), 1,
                                                              {Number(0), terms.bounds(last).high}),
                                       last);
  const Status has_none = fault_in(terms, *frame.blamed, Code::range, terms.equal(faces.value, zero));
  return then(terms, then(terms, faces.status, has_none), item_at(terms, faces, place));
}

Symbolic encode_dice(BodyEncoder& body, const Node& node, SymbolicFrame& frame) {
  Terms& terms = body.terms;
  const Symbolic count = checked_count(terms, *frame.blamed, body.walk(*node.operands[0], frame));
  const auto throw_one = [&] { return body.walk(*node.operands[1], frame); };
  std::vector<Part> dice =
      throw_many(body, frame, body.lineage_at(node, frame), count.value, false, throw_one);
  return then(terms, count.status, pool_of_throws(terms, std::move(dice), count.value));
}

Symbolic encode_draw(BodyEncoder& body, const Node& node, SymbolicFrame& frame) {
  Terms& terms = body.terms;
  if (body.script != nullptr) body.script->has_failed = true;
  const Symbolic wanted = checked_count(terms, *frame.blamed, body.walk(*node.operands[0], frame));
  const Symbolic deck = body.walk(*node.operands[1], frame);
  const Status runs_out = fault_in(terms, *frame.blamed, Code::range, terms.less(deck.value, wanted.value));
  const Term count = terms.least(wanted.value, deck.value);
  std::vector<Part> hand = gathered(terms, deck.parts());
  TermList circumstances{count};
  for (const Part& run : hand) circumstances.push_back(run.count);
  const Lineage lineage = body.lineages.depending_on(body.lineage_at(node, frame), circumstances);

  Term to_draw = count;
  Term further_on = deck.value;
  for (std::size_t i = 0; i < hand.size(); ++i) {
    const Bounds any_count{Number(0), terms.bounds(terms.least(hand[i].count, count)).high};
    further_on = terms.subtract(further_on, hand[i].count);
    const Term must = terms.subtract(to_draw, further_on);
    const Term may = terms.least(hand[i].count, to_draw);
    hand[i].count =
        terms.narrowed(terms.clamp(body.lineages.variable(lineage, i, any_count), must, may), any_count);
    to_draw = terms.narrowed(terms.subtract(to_draw, hand[i].count), {Number(0), terms.bounds(count).high});
  }
  const Status status = then(terms, obstacle(terms, {wanted.status, deck.status}), runs_out);
  return then(terms, status, pool_of_throws(terms, std::move(hand), count));
}

Symbolic encode_each(BodyEncoder& body, const Node& node, SymbolicFrame& frame, bool minds_order) {
  Terms& terms = body.terms;
  const Type& source_type = node.operands[0]->type;
  const bool is_list = node.type.is(Shape::list) && minds_order;
  const Symbolic source = source_of(body, node, frame);
  const Symbolic ordered =
      is_list && source_type.is(Shape::pool) ? ascending(terms, source, *source_type.item) : source;
  const auto map_one = [&] {
    const Symbolic wanted = body.walk(*node.operands[1], frame);
    return record_of(
        {wanted, wanted.value != no ? body.walk(*node.operands[2], frame) : lacking({.unknown = yes})});
  };
  const bool throws = node.operands[1]->throws || node.operands[2]->throws;
  Lineage lineage = body.lineage_at(node, frame);
  std::vector<Part> results;
  std::vector<Status> statuses;
  bool keeps_all = true;
  for (const Part& run : ordered.parts()) {
    frame.slots[node.index] = run.item;
    body.note(scalar(run.count));
    lineage = lineage.along(UINT64_MAX);
    const std::vector<Part> mapped = throws ? throw_many(body, frame, lineage, run.count, is_list, map_one)
                                            : std::vector<Part>{{map_one(), run.count}};
    for (const auto& [pair, count] : mapped) {
      const Symbolic& wanted = pair.field(0);
      statuses.push_back(only_if(terms, terms.is_positive(count), wanted.status));
      results.push_back({pair.field(1), terms.choice(wanted.value, count, zero)});
      keeps_all = keeps_all && wanted.value == yes;
    }
  }
  const Status status = then(terms, source.status, obstacle(terms, statuses));
  return then(terms, status,
              keeps_all ? items_of(std::move(results), source.value)
                        : some_items(terms, std::move(results), source.value));
}

}  // namespace adjutant::proof
