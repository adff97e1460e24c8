#include "base/source/text.hpp"
#include "render/sheet/card.hpp"
#include "render/sheet/terms.hpp"
#include "render/sheet/words.hpp"

namespace adjutant::sheet {
namespace {

bool is_dash(std::string_view cell) {
  return plain(cell).find_first_not_of('-') == std::string::npos;
}

class ChartWriter {
public:
  ChartWriter(const Edition& edition, Card& card)
      : card_(card),
        table_(*card.rule->table),
        written_(*card.declaration().table),
        words_(edition, &card.declaration()) {}

  Chart write() {
    const Type& type = card_.rule->type;
    for (std::size_t i = 0; i < written_.by.size(); ++i) {
      const bool is_printed = i < table_.captions.size() && !trimmed(table_.captions[i]).empty();
      chart_.captions.push_back(is_printed ? spaced(table_.captions[i]) : caption(written_.by[i]));
      if (is_printed && !is_simple(*written_.by[i].value))
        direct("Find the row by " + Html(table_.rows.keys[i].node->type.is(Shape::yes_no) ? "whether " : "") +
               caption(written_.by[i]) + ".");
      add_directions(written_.by[i], "row", "down", "up");
    }
    const bool has_fields = !written_.across && type.is(Shape::record);
    if (written_.across) {
      chart_.across = words_.amount(*written_.across->value);
      add_directions(*written_.across, "column", "right", "left");
      for (const Line& column : table_.columns.lines)
        chart_.column_keys.push_back(key(column.keys.front(), table_.columns.keys.front()));
    } else if (has_fields) {
      for (const Field& field : type.record->fields) chart_.column_keys.emplace_back(spaced(field.name));
      chart_.cells_per_result = type.record->fields.size();
    } else {
      chart_.column_keys.emplace_back("result");
    }
    for (const Line& row : table_.rows.lines) {
      std::vector<Html>& keys = chart_.row_keys.emplace_back();
      for (std::size_t i = 0; i < row.keys.size(); ++i) keys.push_back(key(row.keys[i], table_.rows.keys[i]));
    }
    for (const Cell& cell : table_.cells) {
      if (has_fields) {
        add_fields(cell, *type.record);
      } else {
        chart_.cells.push_back({result(cell.text, cell.value, cell.not_applicable, type)});
      }
    }
    if (written_.dash) direct("A dash means " + words_.amount(*written_.dash) + ".");
    return std::move(chart_);
  }

private:
  static bool is_simple(const syntax::Expr& expr) {
    return expr.form == syntax::Form::name || (expr.form == syntax::Form::field && is_simple(*expr.parts[0]));
  }

  Html caption(const syntax::Key& written) { return words_.amount(*written.value); }

  /// A measure that the author left to the column's type is written out.
  static Html key(const KeyCell& cell, const TableKey& of) {
    const Type& type = of.node->type;
    if (type.is(Shape::kind) && type.kind->find(cell.text)) return spaced(cell.text);
    const std::string words = key_words(cell.text);
    const bool lacks_measure =
        type.measure != Measure::none && !words.empty() && words.back() >= '0' && words.back() <= '9';
    return lacks_measure ? words + std::string(suffix(type.measure)) : words;
  }

  void direct(const Html& sentence) { card_.head.condition.then(sentence); }

  void add_directions(const syntax::Key& written, const Html& line, const Html& forward, const Html& back) {
    using Reading = syntax::Key::Reading;
    if (written.reading != Reading::exact) {
      direct("Round " + Html(written.reading == Reading::rounded_up ? "up" : "down") + " to the nearest " +
             line + " for " + caption(written) + ".");
    }
    if (written.shift) {
      direct("Shift " + forward + " by " + words_.amount(*written.shift) + " (" + back +
             " for a minus), stopping at the edge.");
    }
  }

  Html result(const std::string& text, const Node* node, bool not_applicable, const Type& type) {
    while (node != nullptr && node->op == Op::fit) node = node->operands.front();
    if (node == nullptr) return element("span.none", not_applicable ? "n/a" : "no entry");
    const bool is_member = type.is(Shape::kind) && type.kind->find(text);
    if (is_member) return spaced(text);
    if (written_.dash && is_dash(text)) return element("span.none", "–");
    if (node->op == Op::not_given) return blank();
    if (node->op != Op::constant) return words_.written(text);
    if (type.has_items() || type.is(Shape::record))
      return text.find_first_of("[(") == std::string::npos ? Html(spaced(text)) : words_.written(text);
    return (text.starts_with('+') ? "+" : "") + value_words(node->constant, type);
  }

  void add_fields(const Cell& cell, const Record& record) {
    const Node* whole = cell.value;
    for (std::size_t i = 0; i < record.fields.size(); ++i) {
      const Type& type = record.fields[i].type;
      const std::string& text = i < cell.field_texts.size() ? cell.field_texts[i] : cell.text;
      Node folded_field{.op = Op::constant};
      const Node* node = whole;
      if (whole != nullptr && whole->op == Op::record) node = whole->operands[i];
      if (whole != nullptr && whole->op == Op::constant) {
        folded_field.constant = whole->constant.items()[i];
        node = &folded_field;
      }
      chart_.cells.push_back({result(text, node, cell.not_applicable, type)});
    }
  }

  Card& card_;
  const Table& table_;
  const syntax::Table& written_;
  Words words_;
  Chart chart_;
};

}  // namespace

void add_chart(const Edition& edition, Card& card) {
  card.chart = ChartWriter(edition, card).write();
}

}  // namespace adjutant::sheet
