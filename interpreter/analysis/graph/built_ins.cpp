#include "analysis/graph/built_ins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <range/v3/algorithm/contains.hpp>
#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/find.hpp>
#include <range/v3/algorithm/max_element.hpp>
#include <range/v3/algorithm/min_element.hpp>

#include "analysis/graph/functions.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

using Items = std::vector<Value>;

Value clamped(const Application& call) {
  if (call[1] <= call[2]) return std::clamp(call[0], call[1], call[2]);
  return call.out_of_range(
      fmt::format("`clamp` cannot keep a value from {} up to {}.", call.text(1), call.text(2)),
      "The low end comes first: `clamp(x, low, high)`.");
}

Number sum_of(const Application& call) {
  Number sum;
  for (const Value& item : call.items()) sum = checked_size(sum + item.number(), call.node.span);
  return sum;
}

Value of_something(const Application& call) {
  const Function function = call.node.function;
  const Items& items = call.items();
  if (items.empty()) {
    const char* what = function == Function::average ? "average"
                       : function == Function::min   ? "least"
                                                     : "greatest";
    return call.out_of_range(fmt::format("There is nothing here to take the {} of.", what),
                             "Say what happens then, with `if count(…) = 0 then … else …`.");
  }
  if (function == Function::average) return sum_of(call) / items.size();
  return function == Function::min ? *ranges::min_element(items) : *ranges::max_element(items);
}

Value connected(const Items& items, bool decisive) {
  Connective result(decisive);
  for (const Value& item : items) {
    if (result.add(item)) break;
  }
  return result.value();
}

Value largest_set(const Application& call) {
  Items items = call.items();
  std::sort(items.begin(), items.end());
  std::size_t largest = 0;
  for (std::size_t i = 0, run = 0; i < items.size(); ++i) {
    run = i > 0 && items[i] == items[i - 1] ? run + 1 : 1;
    largest = std::max(largest, run);
  }
  return Number(largest);
}

Value nth(const Application& call) {
  const Items& items = call.items();
  if (call[1] < 1 || call[1] > items.size()) {
    return call.out_of_range(
        fmt::format("There is no number {} among {}.", call.text(1), counted(items.size(), "item")),
        "Items are counted from 1.");
  }
  const std::size_t place = call.operands[1].index();
  if (call.node.function == Function::item) return items[place - 1];
  return Value::pool(items).items()[items.size() - place];
}

Value kept(const Application& call) {
  if (call[1] < 0) return call.out_of_range(fmt::format("I cannot keep or drop {} dice.", call.text(1)));
  const Value pool = Value::pool(call.items());
  const Items& dice = pool.items();
  const auto count = *std::min(call[1], Number(dice.size())).as_word();
  switch (call.node.function) {
    case Function::highest: return Value::of(Items(dice.end() - count, dice.end()));
    case Function::lowest: return Value::of(Items(dice.begin(), dice.begin() + count));
    case Function::drop_highest: return Value::of(Items(dice.begin(), dice.end() - count));
    default: return Value::of(Items(dice.begin() + count, dice.end()));
  }
}

Value joined(const Application& call) {
  Items both = call.items(0);
  both.insert(both.end(), call.items(1).begin(), call.items(1).end());
  return call.node.type.is(Shape::pool) ? Value::pool(std::move(both)) : Value::of(std::move(both));
}

Value whole_range(const Application& call) {
  const Number room = (call[1] - call[0] + 1) * call.operands[1].weight();
  check_room_for(call.node, room, "items");
  Items items;
  for (Number next = call[0]; next <= call[1]; next = next + 1) items.emplace_back(next);
  return Value::of(std::move(items));
}

Value repeated(const Application& call) {
  Value count = checked_count(call.rule, call.node, call.operands[0], "items");
  if (!count.is_known()) return count;
  const Number room = count.number() * call.operands[1].weight();
  check_room_for(call.node, room, "items");
  return Value::of(Items(count.index(), call.operands[1]));
}

// clang-format off
#define MEANS(result) [](const Application& x) -> Value { return result; }

constexpr std::array operators{
  BuiltIn{MEANS(-x[0]), Function::negate},
  BuiltIn{MEANS(x.sized(x[0] + x[1])), Function::add},
  BuiltIn{MEANS(x.sized(x[0] - x[1])), Function::subtract},
  BuiltIn{MEANS(x.sized(x[0] * x[1])), Function::multiply},
  BuiltIn{MEANS(x.sized(x[0] / x[1])), Function::divide, Needs::all, Faults::if_second_is_zero},
  BuiltIn{MEANS(negated(x.operands[0])), Function::logical_not},
  BuiltIn{MEANS(Value::of(x[0] < x[1])), Function::less},
  BuiltIn{MEANS(Value::of(x[0] <= x[1])), Function::at_most},
  BuiltIn{MEANS(Value::of(x[0] > x[1])), Function::greater},
  BuiltIn{MEANS(Value::of(x[0] >= x[1])), Function::at_least},
  BuiltIn{MEANS(Value::of(x[1] <= x[0] && x[0] <= x[2])), Function::between},
  BuiltIn{MEANS(Value::of(x.operands[0] == x.operands[1])), Function::equal, Needs::all_fields},
  BuiltIn{MEANS(Value::of(x.operands[0] != x.operands[1])), Function::not_equal, Needs::all_fields},
  BuiltIn{MEANS(Value::of(ranges::contains(x.items(), x.operands[1]))), Function::contains, Needs::all_fields},
  BuiltIn{MEANS(Value::pool(x.items())), Function::as_pool, Needs::list},
  BuiltIn{MEANS(x.operands[0]), Function::as_list, Needs::list},
  BuiltIn{whole_range, Function::whole_range},
};

constexpr std::array functions{
  BuiltIn{MEANS(x[0].sign() < 0 ? -x[0] : x[0]), Function::absolute, Needs::all, Faults::never,
    Signature::number_to_number, "abs(x)", "#1, ignoring any minus sign", "",
    "The number without its sign."},
  BuiltIn{MEANS(x[0].rounded_up()), Function::round_up, Needs::all, Faults::never,
    Signature::number_to_rounded, "round_up(x)", "#1, rounded up", "",
    "The least whole number that is not below it."},
  BuiltIn{MEANS(x[0].rounded_down()), Function::round_down, Needs::all, Faults::never,
    Signature::number_to_rounded, "round_down(x)", "#1, rounded down", "",
    "The greatest whole number that is not above it."},
  BuiltIn{MEANS(x[0].rounded()), Function::round, Needs::all, Faults::never,
    Signature::number_to_rounded, "round(x)", "#1, to the nearest whole number", "",
    "The nearest whole number; a half goes up."},
  BuiltIn{MEANS(x.sized(x[0] - x[1] * (x[0] / x[1]).rounded_down())), Function::remainder, Needs::all,
    Faults::if_second_is_zero,
    Signature::numbers_to_number, "remainder(a, b)", "what is left over when #1 is divided by #2", "",
    "What `round_down(a / b)` leaves over."},
  BuiltIn{clamped, Function::clamp, Needs::all, Faults::sometimes,
    Signature::ordered_values_to_one, "clamp(x, low, high)", "#1, kept between #2 and #3", "",
    "The value, kept between two limits."},
  BuiltIn{of_something, Function::min, Needs::all, Faults::sometimes,
    Signature::values_or_list_to_one, "min(a, …)", "the lowest of #1", "the lower of #1 and #2",
    "The least of several values, or of one list or pool."},
  BuiltIn{of_something, Function::max, Needs::all, Faults::sometimes,
    Signature::values_or_list_to_one, "max(a, …)", "the highest of #1", "the higher of #1 and #2",
    "The greatest of several values, or of one list or pool."},
  BuiltIn{MEANS(x[0] + 1), Function::rank, Needs::all, Faults::never,
    Signature::member_to_whole, "rank(member)", "the rank of #1", "",
    "A member's place in its kind, from 1."},
  BuiltIn{MEANS(std::clamp(x[0] + x[1], Number(0), Number(x.node.type.kind->members.size() - 1))), Function::step,
    Needs::all, Faults::never,
    Signature::member_and_whole_to_member, "step(member, places)", "#1, moved #2 along its scale", "",
    "The member so many places on, stopping at the ends."},
  BuiltIn{MEANS(Number(x.items().size())), Function::count, Needs::items, Faults::never,
    Signature::list_to_whole, "count(list)", "the number of #1", "",
    "How many items a list or pool has."},
  BuiltIn{MEANS(sum_of(x)), Function::sum, Needs::all, Faults::never,
    Signature::numbers_to_total, "sum(list)", "the total of #1", "",
    "The total of a list or pool; 0 if it is empty."},
  BuiltIn{of_something, Function::average, Needs::all, Faults::sometimes,
    Signature::numbers_to_fraction, "average(list)", "the average of #1", "",
    "The total of a list or pool, divided by its count."},
  BuiltIn{MEANS(connected(x.items(), true)), Function::any, Needs::list, Faults::never,
    Signature::truths_to_truth, "any(list)", "any of #1", "",
    "Whether some item is `yes`."},
  BuiltIn{MEANS(connected(x.items(), false)), Function::all, Needs::list, Faults::never,
    Signature::truths_to_truth, "all(list)", "all of #1", "",
    "Whether every item is `yes`."},
  BuiltIn{nth, Function::item, Needs::list, Faults::sometimes,
    Signature::list_and_whole_to_item, "item(list, i)", "entry #2 of #1", "",
    "One item of a list, counted from 1."},
  BuiltIn{joined, Function::join, Needs::list, Faults::never,
    Signature::lists_to_list, "join(a, b)", "#1, together with #2", "",
    "Two lists, or two pools, as one."},
  BuiltIn{repeated, Function::repeat, Needs::operands, Faults::sometimes,
    Signature::whole_and_value_to_list, "repeat(n, x)", "#1 lots of #2", "",
    "A list of so many copies of one value."},
  BuiltIn{kept, Function::highest, Needs::all, Faults::if_second_is_negative,
    Signature::sorted_and_whole_to_pool, "highest(pool, k = 1)", "the highest of #1", "the highest #2 of #1",
    "The highest dice, as a pool."},
  BuiltIn{kept, Function::lowest, Needs::all, Faults::if_second_is_negative,
    Signature::sorted_and_whole_to_pool, "lowest(pool, k = 1)", "the lowest of #1", "the lowest #2 of #1",
    "The lowest dice, as a pool."},
  BuiltIn{kept, Function::drop_highest, Needs::all, Faults::if_second_is_negative,
    Signature::sorted_and_whole_to_pool, "drop_highest(pool, k = 1)", "#1, without the highest", "#1, without the highest #2",
    "The pool without its highest dice."},
  BuiltIn{kept, Function::drop_lowest, Needs::all, Faults::if_second_is_negative,
    Signature::sorted_and_whole_to_pool, "drop_lowest(pool, k = 1)", "#1, without the lowest", "#1, without the lowest #2",
    "The pool without its lowest dice."},
  BuiltIn{nth, Function::nth_highest, Needs::all, Faults::sometimes,
    Signature::sorted_and_whole_to_item, "nth_highest(pool, k)", "number #2 from the top of #1", "",
    "One die, counted from the highest."},
  BuiltIn{largest_set, Function::largest_set, Needs::all_fields, Faults::never,
    Signature::list_to_whole, "largest_set(pool)", "the most that match in #1", "",
    "How many dice the best double, triple or longer set has."},
  BuiltIn{.signature = Signature::die, .usage = "die([faces])", .words = "a die with the faces #1",
    .help = "One throw of a die with those faces."},
  BuiltIn{.signature = Signature::dice, .usage = "dice(n, die)", .words = "as many #2 as #1",
    .help = "A pool of so many throws."},
  BuiltIn{.signature = Signature::draw, .usage = "draw(n, list)", .words = "#1 drawn from #2",
    .help = "A pool of so many items, drawn and not put back."},
  BuiltIn{.signature = Signature::fresh, .usage = "fresh(x)", .words = "a fresh throw of #1",
    .help = "The value again, with every die thrown anew."},
  BuiltIn{.signature = Signature::chance, .usage = "chance(condition)", .words = "the chance that #1",
    .help = "The exact chance of `yes`, from 0 to 1."},
  BuiltIn{.signature = Signature::mean, .usage = "mean(x)", .words = "the average result of #1",
    .help = "The exact average over all throws."},
  BuiltIn{.signature = Signature::is_unknown, .usage = "unknown(x)", .words = "#1 is not known",
    .help = "Whether it is unknown. Only in a query, or after `expect`."},
};

#undef MEANS
// clang-format on

constexpr auto rows_by_function = [] {
  std::array<const BuiltIn*, static_cast<std::size_t>(Function::repeat) + 1> rows{};
  for (const auto table : {std::span<const BuiltIn>(operators), std::span<const BuiltIn>(functions)}) {
    for (const BuiltIn& row : table) {
      if (row.signature < Signature::die) rows.at(static_cast<std::size_t>(row.function)) = &row;
    }
  }
  return rows;
}();

}  // namespace

bool BuiltIn::takes(std::size_t arguments) const {
  if (usage.ends_with("…)")) return arguments > 0;
  const auto most = static_cast<std::size_t>(ranges::count(usage, ',')) + 1;
  return arguments == most || (arguments + 1 == most && ranges::contains(usage, '='));
}

std::string_view BuiltIn::words_for(std::size_t arguments) const {
  if (words_for_two.empty() || arguments == 1) return words;
  return arguments == 2 ? words_for_two : "";
}

std::span<const BuiltIn> built_ins() {
  return functions;
}

const BuiltIn* find_built_in(std::string_view name) {
  const auto* found = ranges::find(functions, name, &BuiltIn::name);
  return found != functions.end() ? found : nullptr;
}

const BuiltIn& built_in_for(Function function) {
  return *rows_by_function[static_cast<std::size_t>(function)];
}

}  // namespace adjutant
