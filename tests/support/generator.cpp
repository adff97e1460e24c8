#include "support/generator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "support/random_text.hpp"

namespace adjutant::test {
namespace {

struct FactOnMenu {
  std::string_view declaration;
  std::size_t values;
  char type;
  std::string_view term;
};

constexpr std::array<FactOnMenu, 15> fact_menu{{
    {"fact wet: yes/no", 2, 'B', "wet"},
    {"fact dark: yes/no = no", 2, 'B', "dark"},
    {"fact pins: 0..3", 4, 'W', "pins"},
    {"fact slope: -1..1 = 0", 3, 'W', "slope"},
    {"fact mood: Mood", 3, 'M', "mood"},
    {"fact form: Form = line", 4, 'F', "form"},
    {"fact reach: inches 0..2 in steps of 1/2", 5, 'I', "reach"},
    {"fact share: number 0..1 in steps of 1/3", 4, 'N', "share"},
    {"fact unit: Unit", 4, 'U', "unit"},
    {"fact stack: list of 0..1 up to 2", 7, 'L', "stack"},
    {"fact squad: list of Unit up to 1", 5, 'L', "(@.size for @ in squad where @.keen)"},
    {"option leash: 1..2 = 1", 2, 'W', "leash"},
    {"roll luck = d3", 3, 'W', "luck"},
    {"roll volley = 2d3", 9, 'P', "volley"},
    {"fact guns: 0..2\nroll salvo = dice(guns, d2)", 7, 'P', "salvo"},
}};
constexpr std::size_t most_situations = 150;

std::string_view type_written(char type) {
  switch (type) {
    case 'B': return "yes/no";
    case 'W': return "whole";
    case 'N': return "number";
    case 'I': return "inches";
    case 'M': return "Mood";
    case 'F': return "Form";
    case 'U': return "Unit";
    default: return "list of whole";
  }
}

std::string_view key_cells_of(char type) {
  switch (type) {
    case 'B': return "yes;no;yes;no;any;else";
    case 'W': return "0;1;2;1-2;0 or less;2+;3 or more;0, 2;over 1;under 1;else;else;any";
    case 'I': return "up to 1;over 1;0 to 1;1 1/2+;under 1/2;over 1/2 to 2;else";
    case 'M': return "shaky;steady;bold;shaky..steady;steady, bold;else";
    default: return "line;column;mob;line, column;else";
  }
}

/// Writes each declaration together with an amendment to it, while the same names are in scope.
class Writer {
public:
  explicit Writer(std::uint64_t seed) : text_(seed) {}

  Generated write() {
    files_.base =
        "kind Mood = shaky < steady < bold\nkind Form = line | column | mob\n"
        "record Unit {\n  size: 1..2\n  keen: yes/no = no\n}\n";
    files_.layer = "variant \"Layer\" amends \"base.rules\"\n";
    facts();
    text_.may_be_unknown = text_.one_in(4);
    if (text_.one_in(12)) procedure();
    text_.dice_left = text_.one_in(4) ? 2 : 0;
    const std::size_t count = 2 + text_.below(4);
    const std::size_t surely_amended = text_.below(count);
    for (std::size_t i = 0; i < count; ++i)
      declaration(fmt::format("r{}", i), i == surely_amended || text_.one_in(5));
    if (text_.one_in(3)) files_.base += text_.fill("claim sane: $B or $B\n");
    if (text_.one_in(10)) files_.base += text_.fill("claim always(k: 0..2): k < $W or $B\n");
    return files_;
  }

private:
  std::string hole(char type, int depth = 1) { return text_.fill(std::string{'$', type}, depth); }
  std::string literal(char type) { return hole(static_cast<char>(type | 0x20)); }
  std::string amount(char type) { return text_.one_in(3) ? hole(type) : literal(type); }
  char type_among(std::string_view types) { return types[text_.below(types.size())]; }

  void facts() {
    std::size_t situations = 1;
    std::array<bool, fact_menu.size()> is_taken{};
    for (int tries = 0; tries < 7; ++tries) {
      const std::size_t choice = text_.below(fact_menu.size());
      const FactOnMenu& fact = fact_menu[choice];
      if (is_taken[choice] || situations * fact.values > most_situations) continue;
      is_taken[choice] = true;
      situations *= fact.values;
      files_.base += fmt::format("{}\n", fact.declaration);
      const bool is_roll = fact.declaration.find("roll ") != std::string_view::npos;
      (is_roll ? rolls_ : text_.terms).push_back({fact.type, std::string(fact.term)});
      if (fact.term == "leash" && text_.one_in(3)) files_.layer += "change leash to 2\n";
      if (fact.term == "form" && text_.one_in(4)) files_.layer += "add Form.square\n";
      if (fact.term == "dark" && text_.one_in(4)) files_.layer += "change dark to yes was no\n";
      if (fact.term == "pins" && text_.one_in(6)) files_.layer += "replace fact pins: 1..4\n";
      if (!is_roll && text_.one_in(8)) assumption(fact);
    }
    if (text_.one_in(4)) {
      files_.layer += "fact fog: yes/no = no\n";
      has_fog_ = true;
    }
  }

  void assumption(const FactOnMenu& fact) {
    if (fact.type != 'B' && fact.type != 'W' && fact.type != 'M' && fact.type != 'I') return;
    const std::string ruled_out = literal(fact.type);
    (text_.one_in(4) ? files_.layer : files_.base) +=
        fmt::format("assume never_{0}: {0} != {1}\n", fact.term, ruled_out);
  }

  void procedure() {
    text_.terms.push_back({'W', "left"});
    text_.dice_left = 1;
    files_.base += text_.fill(
        "procedure fight(from: 0..2) {\n  start left = from\n  start total = $w\n  until left <= 0\n"
        "  let gain = $W\n  next left = left - 1\n  next total = total + gain\n}\n",
        1);
    text_.terms.back() = {'W', "fight(clamp($W, 0, 2)).total"};
    if (text_.one_in(3)) {
      files_.layer += text_.fill(
          "replace procedure fight(from: 0..2) {\n  start left = from\n  start total = $w\n  until left <= "
          "0\n"
          "  next left = left - $p\n  next total = total + $w\n}\n");
    }
  }

  void declaration(const std::string& name, bool is_amended) {
    text_.terms.insert(text_.terms.end(), rolls_.begin(), rolls_.end());
    rolls_.clear();
    const std::size_t scope = text_.terms.size();
    name_ = head_ = name;
    std::string call = name;
    if (text_.one_in(4)) {
      const char type = type_among("WWMBU");
      head_ += fmt::format("(given: {})", type == 'W' ? "0..2" : type_written(type));
      call += fmt::format("(${})", type);
      text_.terms.insert(text_.terms.end(), 3, {type, "given"});
    }
    amendment_.clear();
    const std::size_t form = text_.below(10);
    const char type = form < 2 ? one_line() : form < 7 ? block() : table();
    if (is_amended) files_.layer += amendment_ + "\n";
    text_.terms.resize(scope);
    text_.terms.insert(text_.terms.end(), 2, {type, call});
  }

  std::string new_condition() { return has_fog_ && text_.one_in(2) ? "fog" : hole('B'); }

  char one_line() {
    const char type = type_among("WWWBBNIMUL");
    const std::string_view declared = type == 'W' && text_.one_in(3) ? "-1..4" : type_written(type);
    files_.base += fmt::format("value {}: {} = {}\n", head_, declared, hole(type, 3));
    if (text_.one_in(3)) {
      amendment_ = fmt::format("replace value {}: {} = {}", head_, declared, hole(type, 2));
    } else {
      const std::string condition = new_condition();
      amendment_ = fmt::format("change {} to if {} then previous else {}", name_, condition, amount(type));
    }
    return type;
  }

  char block() {
    const std::string keyword = text_.one_of("value;value;action;modifiers;modifiers;multipliers");
    const bool adds_up = keyword[0] == 'm';
    const char type = keyword == "action"        ? 'B'
                      : keyword == "multipliers" ? 'N'
                                                 : type_among(adds_up ? "WWWI" : "WWIMFU");
    const auto clause_amount = [&] {
      return keyword == "action" ? text_.one_of("allow;forbid;forbid") : amount(type);
    };
    const auto clause = [&](const std::string& id) {
      const std::string gives = clause_amount();
      return fmt::format("{}: {} when {}", id, gives, hole('B'));
    };
    files_.base += fmt::format("{} {}{} {{\n", keyword, head_,
                               keyword == "value" ? fmt::format(": {}", type_written(type)) : "");
    const bool has_group = adds_up && text_.one_in(3);
    if (has_group) {
      files_.base += fmt::format("  cover: {} of {{\n", text_.one_of("lowest;highest"));
      for (const char* id : {"hedge", "wall"}) files_.base += fmt::format("    {}\n", clause(id));
      files_.base += "  }\n";
    }
    const std::size_t count = 1 + text_.below(4);
    for (std::size_t i = 0; i < count; ++i) {
      files_.base += "  " + clause(fmt::format("c{}", i));
      if (i > 0 && text_.one_in(3)) {
        files_.base += fmt::format(" overrides c{}", text_.below(i));
      } else if (has_group && text_.one_in(3)) {
        files_.base += text_.one_of(" overrides cover; overrides cover.wall");
      }
      files_.base += "\n";
    }
    if (!adds_up && text_.one_in(2)) files_.base += fmt::format("  usual: {} otherwise\n", clause_amount());
    files_.base += "}\n";

    const std::string target = fmt::format("{}.c{}", name_, text_.below(count));
    const std::string gives = clause_amount();
    const std::string condition = new_condition();
    switch (text_.below(6)) {
      case 0: amendment_ = fmt::format("change {} to {}", target, gives); break;
      case 1: amendment_ = fmt::format("change condition of {} to previous and {}", target, condition); break;
      case 2: amendment_ = fmt::format("change condition of {} to not (not previous)", target); break;
      case 3: amendment_ = fmt::format("replace {}: {} when {}", target, gives, condition); break;
      case 4: amendment_ = fmt::format("remove {}.c{}", name_, count - 1); break;
      default:
        amendment_ = fmt::format("add {}.extra: {} when {}{}", name_, gives, condition,
                                 text_.one_of("; overrides c0"));
    }
    return type;
  }

  struct Key {
    std::string heading;
    std::vector<std::string> cells;
    /// A cell that is not among `cells`, and one that finds the first of them. Either may be empty.
    std::string fresh;
    std::string found;
  };

  Key key(std::size_t count, bool may_shift) {
    const char type = type_among("WWWBIMF");
    Key made{.heading = hole(type)};
    if (type == 'W' && text_.one_in(2)) {
      made.heading += text_.one_of(" rounded down; rounded up; as odds");
      for (std::size_t i = 0; i < count; ++i) made.cells.push_back(std::to_string(i + i / 2));
      if (count > 1 && text_.one_in(2)) made.cells.back() = "else";
      made.fresh = "2";
    } else {
      for (std::size_t i = 0; i < count; ++i) made.cells.push_back(text_.one_of(key_cells_of(type)));
      made.fresh = text_.one_of(key_cells_of(type));
    }
    if (may_shift && text_.one_in(5)) made.heading += " shifted by " + hole('W');
    const std::string& first = made.cells[0];
    if (first != "else" && first.find(',') == std::string::npos) made.found = first;
    return made;
  }

  char table() {
    const char type = type_among("WWWMFBI");
    const auto cell = [&]() -> std::string {
      if (text_.one_in(14)) return "n/a";
      if (text_.may_be_unknown && text_.one_in(8)) return "?";
      return text_.one_in(6) ? "(" + hole(type, 0) + ")" : literal(type);
    };
    const auto cells = [&](std::size_t count) {
      std::string row;
      for (std::size_t i = 0; i < count; ++i) row += fmt::format(" {} |", cell());
      return row;
    };
    const std::size_t rows = 2 + text_.below(3);
    const std::size_t columns = text_.one_in(3) ? 2 + text_.below(2) : 1;
    const bool has_two_keys = columns == 1 && text_.one_in(3);
    std::vector<Key> keys{key(rows, !has_two_keys)};
    if (has_two_keys) keys.push_back(key(rows, false));
    if (columns > 1) keys.push_back(key(columns, true));

    files_.base += fmt::format("table {}: {} by {}", head_, type_written(type), keys[0].heading);
    if (keys.size() > 1) files_.base += (has_two_keys ? ", " : " across ") + keys[1].heading;
    files_.base += " {\n";
    if (columns > 1) files_.base += fmt::format("  | key | {} |\n", fmt::join(keys[1].cells, " | "));
    for (std::size_t row = 0; row < rows; ++row) {
      files_.base += fmt::format("  | {} |", keys[0].cells[row]);
      if (has_two_keys) files_.base += fmt::format(" {} |", keys[1].cells[row]);
      files_.base += cells(columns) + "\n";
    }
    files_.base += "}\n";

    const bool can_be_found = !keys.front().found.empty() && !keys.back().found.empty();
    const std::string found = keys.front().found + (keys.size() > 1 ? ", " + keys.back().found : "");
    if (can_be_found && text_.one_in(2)) {
      amendment_ = fmt::format("change {}[{}] to {}", name_, found, amount(type));
    } else if (can_be_found && keys.size() == 1 && text_.one_in(2)) {
      amendment_ = fmt::format("remove {}[{}]", name_, found);
    } else if (columns > 1 && text_.one_in(2)) {
      amendment_ = fmt::format("add {} across {{ | {} |{} }}", name_, keys[1].fresh, cells(rows));
    } else {
      const std::string second = has_two_keys ? fmt::format(" {} |", keys[1].fresh) : "";
      amendment_ = fmt::format("add {} {{ | {} |{}{} }}", name_, keys[0].fresh, second, cells(columns));
    }
    return type;
  }

  RandomText text_;
  Generated files_;
  /// Kept from the procedure, whose rounds may not read them.
  std::vector<RandomText::Term> rolls_;
  bool has_fog_ = false;
  /// Of the declaration being written.
  std::string name_;
  std::string head_;
  std::string amendment_;
};

}  // namespace

Generated generate(std::uint64_t seed) {
  return Writer(seed).write();
}

}  // namespace adjutant::test
