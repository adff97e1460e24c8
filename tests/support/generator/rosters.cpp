// A roster and its amendments. In longhand it is a kind, and a table for each field.

#include <fmt/format.h>

#include <algorithm>

#include "support/generator/charts.hpp"
#include "support/generator/spelling.hpp"

namespace adjutant::test::generator {
namespace {

struct RosterField {
  std::string name;
  char type;
  std::string declared;
  /// What follows the type in the roster.
  std::string reading;
  std::string caption;
  /// Each cell as printed, with its longhand after `=` if that differs.
  std::string_view cells;
};

const std::vector<RosterField> roster_fields{
    {"pace", 'W', "0..3", " = 1, \"Slow\" means 0", "Pace", "0;2;3+=3;-=1;slow=0;x2=2"},
    {"nerve", 'M', "Mood", " column \"Ld\"", "Ld", "shaky;Bold;steady;n/a"},
    {"drills", 'L', "list of whole", " = []", "drills", "1, 2=[1, 2];3=[3];-=[]"},
    {"long_reach", 'I', "inches", "", "Long reach", "1\";2;1/2"},
    {"escort", 'T', "Troop", "", "escort", "scouts;Old Guard=\"Old Guard\""},
    {"shots", 'W', "whole", "", "shots", "1;2;D2=d2;D2+1=d2 + 1"},
};

class RosterWriter {
public:
  explicit RosterWriter(Draft& draft) : draft_(draft), text_(draft.text), fields_{roster_fields[0]} {
    for (std::size_t i = 1; i < roster_fields.size(); ++i) {
      if (text_.one_in(3)) fields_.push_back(roster_fields[i]);
    }
  }

  void write() {
    declare();
    for (const RosterField& field : fields_) publish(field);
    text_.terms.push_back({'W', "count(@ in Troop where " + read("pace", "@") + " > $w)"});
    draft_.amend([&] { amend(); }, Draft::Siblings::both);
  }

private:
  struct Cell {
    std::string printed;
    std::string longhand;
  };

  Cell cell(const RosterField& field) {
    if (text_.one_in(30)) return {"?", "?"};
    const std::string both = text_.one_of(field.cells);
    const std::size_t sign = both.find('=');
    return {both.substr(0, sign), sign == std::string::npos ? both : both.substr(sign + 1)};
  }

  static std::string read(const std::string& field, const std::string& member) {
    return twins("", field + "_of(") + member + twins("." + field, ")");
  }

  void publish(const RosterField& field) {
    text_.terms.insert(text_.terms.end(), field.type == 'T' ? 1 : 2,
                       {field.type, read(field.name, "$T"), field.name == "shots", text_.home});
  }

  Cells captions() const {
    Cells cells{"name"};
    for (const RosterField& field : fields_) cells.push_back(field.caption);
    return cells;
  }

  void declare() {
    // Nothing names `levy`, so a layer may remove it.
    const Cells members{"scouts", "Old Guard", "levy"};
    std::vector<Cells> rows{captions()};
    for (const std::string& member : members) rows.push_back({member});
    std::string declared;
    std::string longhand = "kind Troop = scouts | \"Old Guard\" | levy\n";
    for (const RosterField& field : fields_) {
      declared += fmt::format("  {}: {}{}\n", field.name, field.declared, field.reading);
      longhand += fmt::format("table {}_of(t: Troop): {} by t {{\n", field.name, field.declared);
      for (std::size_t i = 0; i < members.size(); ++i) {
        const Cell made = cell(field);
        rows[i + 1].push_back(made.printed);
        longhand += row_text({i == 2 ? "else" : members[i], made.longhand}) + "\n";
        if (field.name == "pace" && i == 0) scouts_pace_ = made.longhand;
      }
      longhand += "}\n";
    }
    std::string opening = "roster Troop";
    if (text_.one_in(3)) {
      for (Cells& row : rows) std::reverse(row.begin(), row.end());
      opening += " by \"name\"";
    }
    const bool is_in_file = text_.one_in(2);
    if (is_in_file) opening += " " + from_file(draft_, rows, true);
    draft_.write(
        twins(fmt::format("{}~ {{\n{}{}}}", opening, declared, is_in_file ? "" : rows_text(rows)), longhand));
  }

  std::string sheet(const std::vector<Cells>& rows) {
    return text_.one_in(2) ? from_file(draft_, rows, true) : "{\n" + rows_text(rows) + "}";
  }

  /// Siblings keep to different things.
  void amend() {
    if (text_.home == Home::right) return text_.one_in(2) ? remove_member() : add_field();
    switch (text_.below(text_.home == Home::top ? 6 : 3)) {
      case 0:
      case 1: return change_cell();
      case 2:
      case 3: return update();
      case 4: return add_member();
      default: return has_removed_ ? add_field() : remove_member();
    }
  }

  void change_cell() {
    const std::string members = text_.one_of("scouts;scouts;scouts, Old Guard;any");
    const bool is_scouts = members == "scouts";
    const std::string now = text_.one_of("0;3;previous + 1;max(previous, 2)");
    const std::string was = is_scouts && text_.one_in(2) ? draft_.was(scouts_pace_) : "";
    const std::string change = fmt::format("change pace_of[{{}}] to {}\n", now);
    const bool is_both = members.find(',') != std::string::npos;
    std::string longhand = fmt::format(fmt::runtime(change), is_both ? "scouts" : members);
    if (is_both) longhand += fmt::format(fmt::runtime(change), "Old Guard");
    if (members == "any" && text_.home != Home::top) return;
    draft_.write_amendment(twins(fmt::format("change Troop[{}].pace to {}{}~", members, now, was), longhand));
    scouts_pace_.clear();
  }

  /// A blank leaves its field as it was.
  void update() {
    const std::string pace = text_.one_of("0;1;3");
    const std::string rows =
        sheet({{"name", "Notes", "pace"}, {"Old Guard", "dearer", pace}, {"scouts", "as before", ""}});
    draft_.write(twins("change Troop " + rows, "change pace_of[Old Guard] to " + pace));
  }

  void add_member() {
    Cells row{"horse"};
    std::string longhand = "add Troop.horse\n";
    for (const RosterField& field : fields_) {
      const Cell made = cell(field);
      row.push_back(made.printed);
      longhand += fmt::format("add {}_of {{ {} }}\n", field.name, row_text({"horse", made.longhand}));
    }
    Cells heads = captions();
    heads.insert(heads.end(), added_fields_.begin(), added_fields_.end());
    row.resize(heads.size(), "-");
    draft_.write(twins("add Troop " + sheet({heads, row}), longhand));
  }

  void remove_member() {
    draft_.write(twins("remove Troop[levy]", "remove Troop.levy"));
    has_removed_ = true;
  }

  void add_field() {
    const RosterField field{draft_.new_name("cost"), 'W'};
    const std::string usual = text_.literal('W');
    draft_.write(twins(fmt::format("add Troop.{}: whole = {}", field.name, usual),
                       fmt::format("value {}_of(t: Troop): whole = {}", field.name, usual)));
    added_fields_.push_back(field.name);
    publish(field);
  }

  Draft& draft_;
  RandomText& text_;
  std::vector<RosterField> fields_;
  /// By a layer. A new member needs a column for each, and takes its default.
  Cells added_fields_;
  /// Empty once it is amended.
  std::string scouts_pace_;
  bool has_removed_ = false;
};

}  // namespace

void write_roster(Draft& draft) {
  RosterWriter(draft).write();
  if (!draft.afford(4)) return;
  draft.declare([&] {
    draft.write("fact troop: Troop`; = scouts`");
    return Term{'T', "troop"};
  });
}

}  // namespace adjutant::test::generator
