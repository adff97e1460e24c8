// One-line values and procedures.

#include <fmt/format.h>

#include "base/source/scoped.hpp"
#include "support/generator/draft.hpp"
#include "support/generator/patterns.hpp"

namespace adjutant::test::generator {
namespace {

/// It ends, since `left` falls in each round.
std::string procedure_text(Draft& draft, const std::string& name) {
  RandomText& text = draft.text;
  const Scoped no_named_dice(text.may_read_dice, false);
  const Scoped one_die(text.dice_left, text.one_in(2) ? 1 : 0);
  const std::string from = text.local_name('W', "from");
  std::string gain = text.local_name('W', "gain");
  if (gain == from) gain = "gain";
  // A `let` hides its name from its own line and from `until`.
  const std::vector<Term> hidden = text.terms;
  std::erase_if(text.terms, [&](const Term& term) { return term.pattern == gain; });

  std::string lines = text.fill(fmt::format(
      "procedure {0}({1}: 0..2)~ {{\n  start left = {1}\n  start total`;;: -2..6` = $w\n", name, from));
  text.terms.insert(text.terms.end(), {{'W', "left"}, {'W', "left"}, {'W', "total"}, {'W', from}});
  if (text.one_in(3)) {
    lines += text.fill("  start nerve: Mood = $m\n  next nerve = step(nerve, $W)\n", 0);
    text.terms.push_back({'M', "nerve"});
  }
  lines += without_dice(draft, [&] { return text.fill("  until left <= 0`;; or $B`\n", 0); });
  lines += text.fill(fmt::format("  let {0}`;;: 0..3` = $W\n  next left = left - `1;1;2`\n"
                                 "  next total = `total + ;total - ;`{0}\n}}",
                                 gain),
                     1);
  text.terms = hidden;
  return lines;
}

}  // namespace

Term write_one_line(Draft& draft) {
  RandomText& text = draft.text;
  const Head head = new_head(draft);
  const char type = text.type_among("WWWWBBNIMULSP");
  std::string declared = fmt::format(": {}", type == 'W' && text.one_in(3) ? "-1..4" : sort_of(type).type);
  if ((type == 'W' || type == 'B') && text.one_in(4)) declared.clear();
  std::string value = text.expression(type, 3);
  draft.write(fmt::format("value {}{} = {}~", head.declared, declared, value));
  draft.amend([&] {
    const bool is_plain = value.find("previous") == std::string::npos;
    const std::size_t way = text.below(8);
    const std::string old = value;
    // The same words may mean something else in a layer.
    if (way != 0 || !is_plain) value = text.one_in(4) ? text.expression(type, 2) : draft.amended(type, old);
    if (way < 3) return draft.write(fmt::format("replace value {}{} = {}", head.declared, declared, value));
    draft.write_amendment(
        fmt::format("change {} to {}{}~", head.name, value, way == 3 ? draft.was(old) : ""));
    if (way == 5) draft.write_described("change description of " + head.name);
    if (way == 4) draft.write(fmt::format("change cite of {} to \"12.3\"", head.name));
  });
  return {type, head.call};
}

Term write_procedure(Draft& draft) {
  const std::string name = draft.new_name("fight");
  draft.write(procedure_text(draft, name));
  draft.amend([&] {
    if (draft.text.one_in(3)) return draft.write("replace " + procedure_text(draft, name));
    draft.write("change " + name +
                ".`until to previous or total > 1;start.total to previous + 1;next.total to previous * 2;"
                "next.total to total + left;until to any(previous for left in 1..2)`");
  });
  return {'W', name + "(clamp($W, 0, 2)).total"};
}

}  // namespace adjutant::test::generator
