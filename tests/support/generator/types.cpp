// The kinds and records that every stack has.

#include <fmt/format.h>

#include "support/generator/draft.hpp"

namespace adjutant::test::generator {

void write_kinds(Draft& draft) {
  RandomText& text = draft.text;
  // Nothing names `routed`, so a layer may remove it.
  const bool has_spare = text.one_in(8);
  draft.write(
      fmt::format("`kind;kind;sequence` Mood = {}shaky < steady < bold~", has_spare ? "routed < " : ""));
  draft.write("kind Form = line | column | \"big mob\"~");
  if (text.one_in(10)) draft.write("kind Result = D1 | D2\nvalue outcome: Result = `D2;Result.D2`");
  if (has_spare) {
    draft.in_layer(draft.some_layer(), [&] { draft.write("remove Mood.routed"); });
  } else if (text.one_in(8)) {
    draft.in_layer(draft.some_layer(), [&] {
      draft.write(
          "`add Mood.wary after shaky;add Mood.wary before shaky;add Mood.\"all in\";"
          "replace kind Mood = shaky < steady < wary < bold`");
    });
  }
  if (text.one_in(8))
    draft.in_layer(draft.some_layer(), [&] { draft.write("add Form.square`; before \"big mob\"`"); });
}

void write_records(Draft& draft) {
  RandomText& text = draft.text;
  std::string keen = text.one_in(3) ? without_dice(draft, [&] { return text.expression('B'); }) : "no";
  draft.write(fmt::format("record Unit~ {{\n  size: 1..2`;,`\n  keen: yes/no = {}~\n}}", keen));
  draft.amend([&] {
    keen = without_dice(draft, [&] { return draft.amended('B', keen); });
    draft.write(fmt::format("`change Unit.keen to ;replace Unit.keen: yes/no = `({})", keen));
  });
}

}  // namespace adjutant::test::generator
