#include "render/flat/flat_table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "grammar/parser.hpp"
#include "grammar/printer.hpp"

namespace adjutant::flat {
namespace {

using Cells = std::vector<std::string>;

/// These would end a cell, or its row.
constexpr std::string_view cell_enders = "|#}\n";

bool is_plain_value(const Cell& cell) {
  return cell.value != nullptr && cell.value->op == Op::constant;
}

/// Its text is a row of fields as it was typed, and no expression that an amendment has built up.
bool is_row_of_fields(const Cell& cell) {
  return !cell.field_texts.empty() &&
         (!cell.before || (!is_plain_value(cell) && cell.text.find(" | ") != std::string::npos));
}

std::string written_value(const Value& value, const Type& type) {
  return to_text(value, type, type.is(Shape::kind) ? Style::in_expression : Style::for_people);
}

/// A chart's cell, or an amendment's value, as it has to be typed in a row.
std::string retyped(std::string text, const Type& type) {
  if (text.find_first_of(cell_enders) != std::string::npos) {
    if (type.is(Shape::kind) && type.kind->find(text)) return quoted_if_needed(text);
    const SourcePtr source = SourceFile::make("", text);
    return to_text(*syntax::parse_expression(source->text(), Span::whole(*source)));
  }
  const Type& number = type.has_items() ? *type.item : type;
  if (!number.is(Shape::number) || number.is_whole || text.find_first_of("([") != std::string::npos)
    return text;
  // Under such a type, only a decimal comma can have been let through between two digits.
  const auto is_digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == ',' && is_digit(at - 1) && is_digit(at + 1)) text[at] = '.';
  }
  return text;
}

std::string member_in_cell(const std::string& name, std::string_view enders) {
  return name.find_first_of(enders) == std::string::npos ? name : '"' + name + '"';
}

std::string roster_cell(const Cell& cell, const Type& type, const syntax::Slot& field) {
  const auto is_dash = [](const syntax::Meaning& meaning) { return meaning.word.key == "-"; };
  if (cell.is_default) return std::any_of(field.meanings.begin(), field.meanings.end(), is_dash) ? "" : "-";
  if (!is_plain_value(cell)) return retyped(cell.text, type);
  const Value& value = cell.value->constant;
  if (type.kind) return member_in_cell(to_text(value, type), cell_enders);
  if (!type.has_items() || !type.item->kind || value.items().empty()) {
    const bool is_as_typed =
        !type.has_items() && !cell.text.empty() && (!cell.before || cell.text.find(' ') == std::string::npos);
    return is_as_typed ? retyped(cell.text, type) : written_value(value, type);
  }
  Cells items;
  for (const Value& item : value.items()) items.push_back(member_in_cell(to_text(item, *type.item), ",;|#}"));
  return fmt::format("{}", fmt::join(items, ", "));
}

class RowWriter {
public:
  RowWriter(const Rule& rule, report::Provenance& provenance)
      : rule_(rule), table_(*rule.table), provenance_(provenance) {
    choose_fields();
  }

  std::string write() {
    std::string text = heading();
    for (std::size_t row = 0; row < table_.rows.lines.size(); ++row) {
      Cells cells = key_cells(table_.rows, table_.rows.lines[row]);
      std::set<std::string> remarks;
      for (std::size_t column = 0; column < table_.columns.lines.size(); ++column) {
        const Cell& cell = table_.cell(row, column);
        for (const std::size_t field : fields_) cells.push_back(field_text(cell, field));
        if (fields_.empty()) cells.push_back(whole_text(cell));
        if (cell.origin.span.file != nullptr && cell.origin.layer != rule_.origin.layer)
          remarks.insert(report::credit_text(provenance_.of(rule_, cell), true).to_string(false));
      }
      text += fmt::format("| {} |{}{}\n", fmt::join(cells, " | "), remarks.empty() ? "" : " # ",
                          fmt::join(remarks, " "));
    }
    return text;
  }

private:
  const std::vector<Field>& record_fields() const { return rule_.type.record->fields; }

  /// A record has a cell for each field as it had before, unless one row is not made of such cells.
  void choose_fields() {
    if (!rule_.type.is(Shape::record) || !table_.columns.keys.empty()) return;
    for (std::size_t field = 0; field < record_fields().size(); ++field) {
      const auto has_it = [&](const Cell& cell) {
        return !cell.field_texts.empty() && !cell.field_texts[field].empty();
      };
      const auto can_have_it = [&](const Cell& cell) {
        return cell.value == nullptr || is_plain_value(cell) || (is_row_of_fields(cell) && has_it(cell));
      };
      if (std::none_of(table_.cells.begin(), table_.cells.end(), has_it)) continue;
      if (!std::all_of(table_.cells.begin(), table_.cells.end(), can_have_it)) return fields_.clear();
      fields_.push_back(field);
    }
  }

  std::string heading() const {
    Cells cells;
    for (std::string caption : table_.captions) {
      std::erase_if(caption, [](char c) { return cell_enders.find(c) != std::string_view::npos; });
      cells.push_back(std::move(caption));
    }
    const bool is_needed = !table_.columns.keys.empty() || !fields_.empty();
    if (!is_needed && cells.empty()) return {};
    cells.resize(table_.rows.keys.size());
    for (const Line& column : table_.columns.lines) {
      for (std::string& key : key_cells(table_.columns, column)) cells.push_back(std::move(key));
    }
    for (const std::size_t field : fields_) cells.push_back(record_fields()[field].name);
    if (!is_needed) cells.push_back(rule_.name);
    return fmt::format("| {} |\n|{}|\n", fmt::join(cells, " | "), fmt::join(Cells(cells.size(), "---"), "|"));
  }

  static Cells key_cells(const Axis& axis, const Line& line) {
    Cells cells;
    for (std::size_t i = 0; i < line.keys.size(); ++i)
      cells.push_back(retyped(line.keys[i].text, axis.keys[i].node->type));
    return cells;
  }

  std::string field_text(const Cell& cell, std::size_t field) const {
    const Type& type = record_fields()[field].type;
    if (cell.value == nullptr) return "n/a";
    if (is_row_of_fields(cell) && !cell.field_texts[field].empty())
      return retyped(cell.field_texts[field], type);
    return written_value(cell.value->constant.items()[field], type);
  }

  std::string whole_text(const Cell& cell) const {
    if (cell.value == nullptr) return "n/a";
    const bool is_of_fields = is_row_of_fields(cell);
    // Written out, `previous - 1` could look like a range.
    if (is_plain_value(cell) && (cell.before || is_of_fields))
      return written_value(cell.value->constant, rule_.type);
    if (!is_of_fields) return retyped(cell.text, rule_.type);
    Cells settings;
    for (std::size_t field = 0; field < record_fields().size(); ++field) {
      const Node& part = *cell.value->operands[field];
      if (part.op != Op::constant && cell.field_texts[field].empty()) continue;
      settings.push_back(record_fields()[field].name + " = " +
                         (part.op == Op::constant ? written_value(part.constant, record_fields()[field].type)
                                                  : field_text(cell, field)));
    }
    return fmt::format("{}({})", rule_.type.record->name, fmt::join(settings, ", "));
  }

  const Rule& rule_;
  const Table& table_;
  report::Provenance& provenance_;
  /// Places in the record. Empty where a result is one cell.
  std::vector<std::size_t> fields_;
};

}  // namespace

std::string flat_rows(const Rule& table, report::Provenance& provenance) {
  return RowWriter(table, provenance).write();
}

std::string flat_rows(const Graph& graph, const syntax::Declaration& roster, report::Provenance& provenance) {
  Cells captions{"name"};
  std::vector<const Rule*> fields;
  for (const syntax::Slot& field : roster.fields) {
    captions.push_back(field.name.text);
    fields.push_back(&graph.field(roster, field));
    if (field.name.key == "name") captions.front().clear();
  }
  std::string text = fmt::format("| {} |\n", fmt::join(captions, " | "));
  for (std::size_t member = 0; member < roster.members.size(); ++member) {
    Cells cells{member_in_cell(roster.members[member].text, "|")};
    Cells remarks;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const Cell& cell = fields[i]->table->cells[member];
      cells.push_back(roster_cell(cell, fields[i]->type, roster.fields[i]));
      if (cell.set_by == nullptr) continue;
      const std::string credit = report::credit_text(provenance.of(*fields[i], cell), true).to_string(false);
      // A row that a layer added has the one credit for all of its cells.
      const std::string remark = cell.before ? captions[i + 1] + ' ' + credit : credit;
      if (std::find(remarks.begin(), remarks.end(), remark) == remarks.end()) remarks.push_back(remark);
    }
    text += fmt::format("| {} |{}{}\n", fmt::join(cells, " | "), remarks.empty() ? "" : " # ",
                        fmt::join(remarks, " "));
  }
  return text;
}

}  // namespace adjutant::flat
