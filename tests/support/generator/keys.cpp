#include "support/generator/keys.hpp"
#include "support/generator/spelling.hpp"

#include <map>

#include "base/source/text.hpp"

namespace adjutant::test::generator {
namespace {

/// Cells have `|` between them, and a cell may have a part of itself after `^`.
const std::map<char, std::vector<std::string_view>> tidy_cells{
    {'B', {"yes|no", "yes|else", "any^no"}},
    {'W',
     {"0 or less^0|1|2+^3", "under 1^-1|1-2^2|over 2", "0|1|else", "<0|0..1^1|>=2^2-3", "0|1|2",
      "-2 to 0^0|1, 3^1|4-5-6^5"}},
    {'I', {"up to 1^1/2|over 1", "under 1/2|1/2 to 1 1/2^1|over 1 1/2", R"(0"|over 0 to 1^1|1-1/2"|else)"}},
    {'M', {"shaky|steady..bold^bold", "shaky..steady^shaky|else", "shaky|steady|bold"}},
    {'F', {"line|column|big mob", "line, column^column|else"}},
};

const std::map<char, std::string_view> any_cells{
    {'B', "yes;no;yes;no;any;else"},
    {'W', "0;1;2;1-2;0 or less;2+;3 or more;0, 2;over 1;under 1;else;else;any"},
    {'I', "up to 1;over 1;0 to 1;1 1/2+;under 1/2;over 1/2 to 2;else"},
    {'M', "shaky;steady;bold;shaky..steady;steady, bold;else"},
    {'F', "line;column;big mob;line, column;else"},
};

void take_cells(TableKey& key, std::string_view cells, RandomText& text) {
  for (const std::string_view cell : split(cells, '|')) {
    const auto parts = split(cell, '^');
    key.cells.emplace_back(parts.front());
    const bool is_several = parts.front().find(',') != std::string_view::npos;
    const std::string_view finder = is_several || text.one_in(2) ? parts.back() : parts.front();
    key.finders.emplace_back(finder == "else" || finder.find(',') != std::string_view::npos ? "" : finder);
  }
}

}  // namespace

TableKey new_key(RandomText& text, bool may_shift) {
  const char type = text.type_among("WWWBIMF");
  TableKey key{.heading = text.expression(type)};
  key.fresh = text.one_of(any_cells.at(type));
  if (type == 'W' && text.one_in(3)) {
    const bool is_odds = text.one_in(3);
    key.heading += is_odds ? " / 2 as odds" : text.one_of(" rounded down; rounded up");
    take_cells(key, text.one_of(is_odds ? "1:2|1:1|3-2;else|1:1|2:1" : "0|1|3;0|3|else;-1|1"), text);
    if (key.cells.back() == "2:1") key.cells.back() = twins(text.one_of("2:1+;2:1 or more"), "2:1");
    // Beside a second key, the row for 1:1 may be left out.
    if (key.cells.front() == "else" && may_shift)
      key.cells.front() = twins(text.one_of("<1:1;under 1:1"), "else");
    key.fresh = is_odds ? "5:4" : "2";
  } else if (text.one_in(2)) {
    take_cells(key, text.among(tidy_cells.at(type)), text);
  } else {
    key.is_tidy = false;
    for (std::size_t count = 2 + text.below(2); count > 0; --count)
      take_cells(key, text.one_of(any_cells.at(type)), text);
  }
  if (may_shift && text.one_in(5)) key.heading += " shifted by " + text.expression('W');
  return key;
}

}  // namespace adjutant::test::generator
