#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "analysis/compile/cell_text.hpp"
#include "analysis/compile/cells.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

/// Words that make a value one end of a range.
struct Limit {
  std::string_view before;
  std::string_view after;
  bool is_low;
  bool is_included;
};

// clang-format off
constexpr std::array<Limit, 25> limit_words{{
    {">=", "", true, true},   {"at least ", "", true, true}, {"", "+", true, true},       {"", " or more", true, true},
    {"", " or higher", true, true}, {"", " or above", true, true}, {"", " and over", true, true}, {"", " or over", true, true},
    {">", "", true, false},   {"over ", "", true, false},    {"above ", "", true, false}, {"more than ", "", true, false},
    {"<=", "", false, true},  {"up to ", "", false, true},   {"at most ", "", false, true}, {"", " or less", false, true},
    {"", " or fewer", false, true}, {"", " or lower", false, true}, {"", " or below", false, true}, {"", " or under", false, true},
    {"<", "", false, false},  {"under ", "", false, false},  {"below ", "", false, false}, {"less than ", "", false, false},
    {"", "-", false, true}}};
// clang-format on

class KeyReader {
public:
  KeyReader(CellText& cell, const TableKey& key) : cell_(cell), key_(key) {}

  /// Nothing for text that is no key at all. That is no Refusal yet, since captions are found by trying them.
  std::optional<KeyCell> read() {
    const bool is_member = cell_.member(cell_.text()).has_value();
    if (!is_member && (cell_.text() == "any" || cell_.text() == "else"))
      return KeyCell{.admits = KeySet::all(), .is_else = cell_.text() == "else"};
    if (cell_.type.is(Shape::number)) cell_.refuse_if_misleading("a key");
    cell_.settle_commas();
    if (key_.rounding != Rounding::none) return threshold();

    std::vector<Interval> runs;
    for (const std::string_view part : is_member ? std::vector<std::string_view>{cell_.text()} : parts()) {
      if (!add(trimmed(part), runs)) return std::nullopt;
    }
    return KeyCell{.admits = KeySet(std::move(runs)).tidied_for(cell_.type)};
  }

private:
  /// Parted by commas outside quoted members.
  std::vector<std::string_view> parts() const {
    std::vector<std::string_view> found;
    const std::string_view text = cell_.text();
    std::size_t start = 0;
    bool is_quoted = false;
    for (std::size_t at = 0; at <= text.size(); ++at) {
      if (at < text.size() && text[at] == '"' && cell_.type.is(Shape::kind)) is_quoted = !is_quoted;
      if (at < text.size() && (text[at] != ',' || is_quoted)) continue;
      found.push_back(text.substr(start, at - start));
      start = at + 1;
    }
    return found;
  }

  /// On percentile dice, 00 is 100.
  std::optional<Number> value(std::string_view text, bool may_be_hundred) const {
    const bool is_hundred = may_be_hundred && trimmed(text) == "00" && cell_.type.is(Shape::number) &&
                            KeySet::of(cell_.type).contains(100);
    return is_hundred ? Number(100) : cell_.single(text);
  }

  std::optional<Interval> one_sided(std::string_view text) const {
    text = trimmed(text);
    for (const Limit& limit : limit_words) {
      if (text.size() <= limit.before.size() + limit.after.size() || !text.starts_with(limit.before) ||
          !text.ends_with(limit.after))
        continue;
      const std::string_view inner =
          text.substr(limit.before.size(), text.size() - limit.before.size() - limit.after.size());
      const auto end = key_.is_odds ? odds(inner) : value(inner, !limit.is_low);
      if (!end) continue;
      return limit.is_low ? Interval{.low = end, .includes_low = limit.is_included}
                          : Interval{.high = end, .includes_high = limit.is_included};
    }
    return std::nullopt;
  }

  std::optional<Interval> two_sided(std::string_view left, std::string_view right, bool needs_limits) const {
    auto from = one_sided(left);
    auto to = one_sided(right);
    if (!from && !needs_limits) from = Interval{.low = value(left, false)};
    if (!to && !needs_limits) to = Interval{.high = value(right, true)};
    if (!from || !to || !from->low || !to->high) return std::nullopt;
    return Interval{from->low, to->high, from->includes_low, to->includes_high};
  }

  std::optional<Interval> range(std::string_view text) const {
    if (auto side = one_sided(text)) return side;
    constexpr std::size_t longest_range = 200;
    if (text.size() > longest_range) return std::nullopt;
    for (const std::string_view between : {"..", " up to ", " to ", " and ", "-"}) {
      std::optional<Interval> found;
      for (auto at = text.find(between, 1); at != std::string_view::npos; at = text.find(between, at + 1)) {
        const auto run = two_sided(text.substr(0, at), text.substr(at + between.size()), between == " and ");
        if (run && found)
          cell_.refuse_cell("This range can be read in two ways.", "Put `to` between its ends.");
        if (run) found = run;
      }
      if (found) return found;
    }
    return std::nullopt;
  }

  void add_value(const Number& number, std::vector<Interval>& runs) const {
    if (cell_.type.is_whole && !number.is_whole()) {
      cell_.refuse_cell(fmt::format("`{}` is always a whole number, so it is never {}.", key_.text,
                                    number.to_mixed_text()));
    }
    runs.push_back({number, number});
  }

  bool add(std::string_view part, std::vector<Interval>& runs) const {
    if (const auto number = value(part, true)) {
      add_value(*number, runs);
      return true;
    }
    if (const auto run = range(part)) {
      if (!cell_.type.is_ordered())
        cell_.refuse_cell("A range needs an order, and these keys have none.",
                          "List them with commas between.");
      if (run->low && run->high && *run->low > *run->high) {
        cell_.refuse_cell("This range runs from high to low.",
                          "Put its low end first. For odds, write `3:2`, or say `as odds` after the key.");
      }
      runs.push_back(*run);
      return true;
    }
    for (auto at = part.find(" or "); at != std::string_view::npos; at = part.find(" or ", at + 1)) {
      const auto ends_limit = [&](const Limit& limit) {
        return limit.after.starts_with(" or ") && part.substr(at).starts_with(limit.after);
      };
      constexpr std::size_t longest_choice = 1000;
      if (std::any_of(limit_words.begin(), limit_words.end(), ends_limit) || part.size() > longest_choice)
        continue;
      return add(part.substr(0, at), runs) && add(part.substr(at + 4), runs);
    }
    const auto numbers = cell_.type.is(Shape::number) ? cell_.hyphenated(part) : std::nullopt;
    if (!numbers || !std::is_sorted(numbers->begin(), numbers->end())) return false;
    for (const Number& number : *numbers) add_value(number, runs);
    return true;
  }

  std::optional<Number> odds(std::string_view text) const {
    if (auto number = cell_.single(text)) return number;
    return cell_.single(replace_all(replace_all(text, " to ", ":"), "-", ":"));
  }

  std::optional<KeyCell> threshold() const {
    const bool is_down = key_.rounding == Rounding::down;
    auto edge = key_.is_odds ? odds(cell_.text()) : value(cell_.text(), true);
    if (const auto side = edge ? std::nullopt : one_sided(cell_.text())) {
      const bool is_included = side->includes_low && side->includes_high;
      // `6+` says no more than a threshold of 6 does. The other end is open, or is `else`.
      if (const std::optional<Number>& open_end = is_down ? side->high : side->low) {
        return is_included ? KeyCell{.admits = KeySet::all(), .threshold = open_end}
                           : KeyCell{.admits = KeySet::all(), .is_else = true, .stops_at = open_end};
      }
      if (is_included) edge = is_down ? side->low : side->high;
    }
    if (!edge && (range(cell_.text()) || cell_.hyphenated(cell_.text()) || parts().size() > 1)) {
      cell_.refuse_cell("Under a rounded key, each key cell is one threshold.",
                        "Write just the number. For odds such as 3-2, say `as odds`; for all beyond the last "
                        "threshold, `else`.");
    }
    if (!edge) return std::nullopt;
    return KeyCell{
        .admits = KeySet({is_down ? Interval{.low = edge} : Interval{.high = edge}}).tidied_for(cell_.type),
        .threshold = edge};
  }

  CellText& cell_;
  const TableKey& key_;
};

}  // namespace

KeyCell read_key_cell(const Symbols& symbols, const syntax::Cell& typed, const TableKey& key,
                      char separator) {
  const syntax::Cell cell = without_emphasis(symbols, typed, key.node->type, separator);
  CellText text(symbols, cell, key.node->type, separator);
  std::optional<KeyCell> result = KeyReader(text, key).read();
  if (!result) text.refuse_unreadable("a key");
  result->text = symbols.book.respelling.of(cell.text, cell.span);
  return std::move(*result);
}

bool is_key_cell(const Symbols& symbols, const syntax::Cell& typed, const TableKey& key, char separator) {
  const syntax::Cell cell = without_emphasis(symbols, typed, key.node->type, separator);
  CellText text(symbols, cell, key.node->type, separator);
  try {
    return KeyReader(text, key).read().has_value();
  } catch (const Refusal&) {
    return false;
  }
}

}  // namespace adjutant
