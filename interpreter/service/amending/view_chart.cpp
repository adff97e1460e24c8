#include <unordered_map>

#include "service/amending/edits.hpp"
#include "service/amending/view_parts.hpp"
#include "service/typing/was.hpp"

namespace adjutant::amending {

using report::Json;

namespace {

/// The cells that stand, by the ids that the card gives their lines. It shows those that were removed too.
class StandingCells {
public:
  StandingCells(ViewParts& parts, const Entry& entry) {
    const syntax::Declaration& declared = *entry.declaration;
    if (declared.sheet) {
      for (const syntax::Name& member : declared.members) rows_.emplace(member.key, rows_.size());
      for (const syntax::Slot& field : declared.fields)
        columns_.emplace(field.name.key, Column{&parts.game().graph().field(declared, field)});
      return;
    }
    const Rule* rule = parts.vocabulary().rule_of(&declared);
    const report::Chart chart = report::card_of(parts.vocabulary(), entry).chart.value_or(report::Chart());
    const bool has_fields = rule->type.record && rule->table->columns.keys.empty();
    for (const report::ChartLine& row : chart.rows) rows_.emplace(row.id, rows_.size());
    for (const report::ChartLine& column : chart.columns) {
      const std::size_t place = columns_.size();
      columns_.emplace(column.id, has_fields ? Column{rule, 0, place} : Column{rule, place});
    }
  }

  struct Column {
    const Rule* rule = nullptr;
    std::size_t place = 0;
    std::optional<std::size_t> field;

    const Type& type() const { return field ? rule->type.record->fields[*field].type : rule->type; }
  };

  const Column* column(const std::string& id) const {
    const auto found = columns_.find(id);
    return found != columns_.end() ? &found->second : nullptr;
  }

  const Cell* cell(const std::string& row, const Column* column) const {
    const auto found = rows_.find(row);
    return found != rows_.end() && column != nullptr
               ? &column->rule->table->cell(found->second, column->place)
               : nullptr;
  }

private:
  std::unordered_map<std::string, std::size_t> rows_;
  std::unordered_map<std::string, Column> columns_;
};

/// Most cells are just their words, which are also what was typed.
Json cell_json(const ViewParts& parts, const report::GridCell& shown, const Cell* cell,
               const StandingCells::Column* column) {
  const std::string words = shown.text.to_string();
  const std::string typed =
      cell != nullptr ? typing::typed_in(*cell, column->rule->type, column->field) : words;
  const bool is_own = cell != nullptr && cell->set_by != nullptr && parts.owns(cell->set_by->span);
  if (typed == words && shown.marks.empty() && !is_own) return words;
  Json json = Json::object().set("text", words_json(shown.text)).set("typed", typed);
  parts.set_marks(json, shown.marks);
  if (is_own) json.set_if_any("reason", cell->set_by->words.description);
  return json;
}

Json line_json(const ViewParts& parts, const report::ChartLine& line) {
  Json json =
      Json::object().set("id", line.id).set("keys", Json::array(line.keys, [](const report::Text& key) {
                                              return key.to_string();
                                            }));
  parts.set_marks(json, line.marks);
  return json;
}

Json blanks_json(ViewParts& parts, const Entry& entry) {
  const std::vector<Blank> blanks =
      entry.declaration->sheet ? blanks_of_roster(parts.game(), entry)
                               : blanks_of_table(*parts.vocabulary().rule_of(entry.declaration.get()));
  return Json::array(blanks, [&](const Blank& blank) {
    return Json::object()
        .set("caption", blank.caption)
        .set_if_any("type", blank.type != nullptr ? parts.type_key(*blank.type) : "")
        .set("is_key", blank.is_key)
        .set("may_be_empty", blank.may_be_empty);
  });
}

}  // namespace

Json chart_json(ViewParts& parts, const report::Card& card, bool stands) {
  const report::Chart& chart = *card.chart;
  const std::optional<StandingCells> standing =
      stands ? std::optional(StandingCells(parts, *card.entry)) : std::nullopt;
  const auto column_at = [&](const report::ChartLine& line) {
    return standing ? standing->column(line.id) : nullptr;
  };
  const auto column_json = [&](const report::ChartLine& line) {
    const StandingCells::Column* column = column_at(line);
    return line_json(parts, line).set_if_any("type", column != nullptr ? parts.type_key(column->type()) : "");
  };
  const auto row_json = [&](const report::ChartLine& row) {
    return line_json(parts, row).set("cells", Json::array(chart.columns, [&](const report::ChartLine& line) {
                                       const auto shown = chart.cells.find({row.id, line.id});
                                       return cell_json(
                                           parts,
                                           shown != chart.cells.end() ? shown->second : report::GridCell(),
                                           standing ? standing->cell(row.id, column_at(line)) : nullptr,
                                           column_at(line));
                                     }));
  };
  return Json::object()
      .set("captions", Json::array(chart.captions, [](const report::Text& text) { return text.to_string(); }))
      .set("across", chart.across.to_string())
      .set("columns", Json::array(chart.columns, column_json))
      .set("rows", Json::array(chart.rows, row_json))
      .set("blanks", stands ? blanks_json(parts, *card.entry) : Json::array());
}

}  // namespace adjutant::amending
