// Names that come from the standard library, and names that hide others.

#include <fmt/format.h>

#include "support/generator/draft.hpp"
#include "support/generator/spelling.hpp"

namespace adjutant::test::generator {

void write_renamed_parts(Draft& draft, bool has_roster) {
  std::vector<std::string> parts{"Mood.bold", "Mood.shaky", "Form.column", "Form.\"big mob\"", "Unit.size",
                                 "Unit.keen", "kind Mood",  "kind Form",   "record Unit"};
  if (has_roster)
    parts.insert(parts.end(), {"Troop.scouts", "Troop.\"Old Guard\"", "Troop.pace", "roster Troop"});
  for (const std::string& part : parts) {
    if (!draft.text.one_in(3)) continue;
    std::string name =
        part.substr(part.find('.') != std::string::npos ? part.find('.') + 1 : part.find(' ') + 1);
    name.insert(name.size() - (name.ends_with('"') ? 1 : 0), renamed_ending);
    draft.in_layer(draft.some_layer(),
                   [&] { draft.write(twins(fmt::format("rename {} to {}~", part, name), "")); });
  }
  if (draft.text.one_in(3)) draft.write(twins("rename Mood.`firm;\"so so\"` to steady", ""));
}

void write_library(Draft& draft) {
  RandomText& text = draft.text;
  const std::array<std::pair<std::string_view, Term>, 4> menu{{
      {"use \"stdlib/morale\"", {'W', "failed_by($W, $w)"}},
      {"use \"stdlib/morale\"", {'B', "has_lost(3, $W, 50%)"}},
      {"use \"stdlib/army\"", {'W', "one_per($N, $W)"}},
      {"use \"stdlib/cards\"", {'W', "copies_of($L, $W)"}},
  }};
  const auto module = text.among(menu);
  const Home home = text.one_in(5) ? draft.some_layer() : Home::base;
  draft.in_layer(home, [&] { draft.write(module.first); });
  text.terms.insert(text.terms.end(), 2, {module.second.type, module.second.pattern, false, home});
  if (module.second.pattern.starts_with("failed_by") && text.one_in(2)) {
    draft.in_layer(text.one_in(3) ? Home::base : draft.some_layer(),
                   [&] { draft.write("value failed_by(a: -1..3, b: -1..3): whole = a * b"); });
  }
}

void write_hiding(Draft& draft) {
  RandomText& text = draft.text;
  const std::size_t sort = text.below(4);
  if (sort == 0) draft.write("kind Spare = idle | busy\nvalue resting = idle");
  draft.in_layer(text.one_in(4) ? Home::base : draft.some_layer(), [&] {
    constexpr std::array<std::string_view, 4> hiders{"value idle = 3",
                                                     "value abs(n: -2..3): whole = `n * n;max(n, -n)`",
                                                     "value remainder(a: -1..3, b: 1..3): whole = a - b",
                                                     // Without parameters, it hides no function.
                                                     "value abs = 2"};
    draft.write(hiders[sort]);
  });
  if (sort == 1) text.terms.insert(text.terms.end(), 2, {'W', "abs($W)"});
  if (sort == 2) text.terms.insert(text.terms.end(), 2, {'W', "remainder($W, $c)"});
}

}  // namespace adjutant::test::generator
