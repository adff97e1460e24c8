#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/source/text.hpp"
#include "render/report/phrases.hpp"
#include "render/sheet/card.hpp"
#include "render/words/typeset.hpp"
#include "render/words/words.hpp"

namespace adjutant::report {
namespace {

bool is_a_name(const syntax::Expr& expr) {
  return expr.form == syntax::Form::name || (expr.form == syntax::Form::field && is_a_name(*expr.parts[0]));
}

/// Under a rounded key, what is left lies beyond the last threshold.
Text else_words(const Axis& axis) {
  const Rounding rounding = axis.keys.size() == 1 ? axis.keys.front().rounding : Rounding::none;
  const KeyCell* edge = nullptr;
  for (const Line& line : axis.lines) {
    const KeyCell& key = line.keys.front();
    if (rounding == Rounding::none || !key.threshold) continue;
    if (edge == nullptr || (*key.threshold < *edge->threshold) == (rounding == Rounding::down)) edge = &key;
  }
  return edge == nullptr ? "any other"
                         : (rounding == Rounding::down ? "below " : "above ") + key_words(edge->text);
}

/// A measure that the author left to the key's type is written out.
Text heading_words(const KeyCell& cell, const Type& type, const Axis& axis) {
  if (cell.is_else) return else_words(axis);
  if (type.is(Shape::kind) && type.kind->find(cell.text))
    return spaced(type.kind->members[*type.kind->find(cell.text)]);
  const std::string words = key_words(cell.text);
  const bool lacks_measure =
      type.measure != Measure::none && !words.empty() && words.back() >= '0' && words.back() <= '9';
  return lacks_measure ? words + std::string(suffix(type.measure)) : words;
}

std::vector<ChartLine> lines_of(const Axis& axis) {
  std::map<std::size_t, std::size_t> parts;
  for (const Line& line : axis.lines) ++parts[line.printed];
  std::set<std::string> ids;
  std::vector<ChartLine> lines;
  for (const Line& line : axis.lines) {
    ChartLine& own = lines.emplace_back(ChartLine{.is_split = parts[line.printed] > 1});
    bool takes_the_rest = false;
    for (std::size_t i = 0; i < line.keys.size(); ++i) {
      const KeyCell& key = line.keys[i];
      const Type& type = axis.keys[i].node->type;
      std::vector<std::string> members;
      for (std::size_t m = 0; type.kind && m < type.kind->members.size(); ++m) {
        if (key.admits.contains(m)) members.push_back(folded(type.kind->members[m]));
      }
      std::sort(members.begin(), members.end());
      own.keys.push_back(heading_words(key, type, axis));
      own.id += (key.is_else ? "else" : folded(to_text(key.admits, type))) + "|";
      own.admits.emplace_back(type.kind ? KeySet() : key.admits, std::move(members));
      takes_the_rest = takes_the_rest || key.is_else || key.threshold;
    }
    if (takes_the_rest) own.admits.clear();
    while (!ids.insert(own.id).second) own.id += '+';
  }
  return lines;
}

/// A cell that holds a word for which the rules give a meaning.
bool is_meant(const std::string& text, const std::vector<syntax::Meaning>& meanings) {
  return std::any_of(meanings.begin(), meanings.end(),
                     [&](const syntax::Meaning& meaning) { return meaning.word.key == folded(plain(text)); });
}

/// `node` is what `text` was compiled to: a cell, or one field of it.
Text result_words(const Cell& cell, const std::string& text, const Node* node, const Type& type,
                  const Scope& scope) {
  node = as_printed(node);
  if (node == nullptr) return {cell.not_applicable ? "n/a" : "no entry", Tone::faint};

  if (node->op == Op::not_given) return blank();
  if (node->op != Op::constant) return cell_words(text, scope);
  if (type.has_items()) {
    Text items;
    for (const Value& item : node->constant.items()) items.then(value_words(item, *type.item), ", ");
    return items.empty() ? "none" : items;
  }
  if (type.is(Shape::record))
    return text.find('(') == std::string::npos ? Text(spaced(text)) : cell_words(text, scope);
  const bool is_number = type.is(Shape::number);
  if (is_number && (text.ends_with('+') || text.starts_with('x') || text.starts_with("×"))) return text;
  // A score that is changed to 3 among scores of 4+ is 3+.
  for (const Cell* old = cell.before.get(); is_number && old != nullptr && cell.field_texts.empty();
       old = old->before.get()) {
    if (old->text.ends_with('+')) return value_words(node->constant, type) + "+";
  }
  return (text.starts_with('+') ? "+" : "") + value_words(node->constant, type);
}

class ChartWriter {
public:
  ChartWriter(const Rule& rule, const Scope& scope, Card& card)
      : card_(card),
        type_(rule.type),
        table_(*rule.table),
        written_(*card.declaration().table),
        scope_(scope) {}

  Chart write() {
    Chart chart{.rows = lines_of(table_.rows), .columns = lines_of(table_.columns)};
    for (std::size_t i = 0; i < written_.by.size(); ++i) {
      const syntax::Key& key = written_.by[i];
      const bool is_printed = i < table_.captions.size() && !trimmed(table_.captions[i]).empty();
      const Text by = amount_words(*key.value, scope_).text;
      // "Morale" does not say whose, so a name that holds the caption stands in its place.
      const bool says_more =
          !is_printed ||
          (is_a_name(*key.value) &&
           folded(by.to_string()).find(folded(spaced(table_.captions[i]))) != std::string::npos);
      chart.captions.push_back(says_more ? by : spaced(table_.captions[i]));
      if (!says_more)
        direct(quoted_words(chart.captions.back()) +
               (table_.rows.keys[i].node->type.is(Shape::yes_no) ? " is whether " : " is ") + by + ".");
      add_directions(key, "down", "up");
      chart.is_upright = chart.is_upright || key.shift;
    }
    const bool has_fields = !written_.across && type_.is(Shape::record);
    if (written_.across) {
      chart.across = amount_words(*written_.across->value, scope_).text;
      add_directions(*written_.across, "right", "left");
    } else {
      chart.columns.clear();
      for (const Field& field : has_fields ? type_.record->fields : std::vector<Field>{{"result", {}}})
        chart.columns.push_back({folded(field.name), {spaced(field.name)}});
    }
    for (std::size_t r = 0; r < chart.rows.size(); ++r) {
      for (std::size_t c = 0; c < chart.columns.size(); ++c) {
        const Cell& cell = table_.cell(r, has_fields ? 0 : c);
        chart.cells[{chart.rows[r].id, chart.columns[c].id}].text =
            has_fields ? field_of(cell, c) : result(cell, cell.text, cell.value, type_);
      }
    }
    if (written_.dash) direct("A dash means " + amount_words(*written_.dash, scope_).text + ".");
    for (const syntax::Meaning& meaning : written_.meanings)
      direct(quoted_words(meaning.word.text) + " means " + amount_words(*meaning.value, scope_).text + ".");
    return chart;
  }

private:
  void direct(const Text& sentence) { card_.head.condition.then(sentence, " "); }

  void add_directions(const syntax::Key& key, const Text& forward, const Text& back) {
    using Reading = syntax::Key::Reading;
    if (key.reading != Reading::exact) {
      direct("Round " + amount_words(*key.value, scope_).held(Hold::sum) +
             (key.reading == Reading::rounded_up ? " up" : " down") + " to the nearest heading.");
    }
    if (key.shift)
      direct("Shift " + forward + " by " + amount_words(*key.shift, scope_).text + " (" + back +
             " for a minus), stopping at the edge.");
  }

  Text result(const Cell& cell, const std::string& text, const Node* node, const Type& type) const {
    const bool is_dash =
        written_.dash && node != nullptr && plain(text).find_first_not_of('-') == std::string::npos;
    if (is_dash) return "–";
    return is_meant(text, written_.meanings) ? Text(text) : result_words(cell, text, node, type, scope_);
  }

  Text field_of(const Cell& cell, std::size_t i) const {
    const Node* whole = cell.value;
    Node constant{.op = Op::constant};
    const Node* node = whole != nullptr && whole->op == Op::record ? whole->operands[i] : whole;
    if (whole != nullptr && whole->op == Op::constant) {
      constant.constant = whole->constant.items()[i];
      node = &constant;
    }
    return result(cell, i < cell.field_texts.size() ? cell.field_texts[i] : cell.text, node,
                  type_.record->fields[i].type);
  }

  Card& card_;
  const Type& type_;
  const Table& table_;
  const syntax::Table& written_;
  const Scope& scope_;
};

}  // namespace

void add_roster(const Scope& scope, Card& card) {
  const syntax::Declaration& roster = card.declaration();
  const Type* kind = scope.vocabulary().kind_named(roster.name.key);
  Chart chart{.captions = {card.head.name}, .is_upright = true};
  for (const syntax::Name& member : roster.members) chart.rows.push_back({member.key, {spaced(member.text)}});
  for (const syntax::Slot& field : roster.fields) {
    const Rule* rule = kind != nullptr ? scope.vocabulary().roster_field(*kind, field.name.key) : nullptr;
    if (rule == nullptr) continue;
    chart.columns.push_back({field.name.key, {spaced(field.name.text)}});
    for (std::size_t i = 0; i < roster.members.size(); ++i) {
      const Cell& cell = rule->table->cells[i];
      Text words = !cell.is_default && is_meant(cell.text, field.meanings)
                       ? Text(cell.text)
                       : result_words(cell, cell.text, cell.value, rule->type, scope);
      if (rule->type.has_items() && words == "none") words = "–";
      chart.cells[{roster.members[i].key, field.name.key}].text = std::move(words);
    }
  }
  card.chart = std::move(chart);
}

void add_chart(const Rule& table, const Scope& scope, Card& card) {
  card.chart = ChartWriter(table, scope, card).write();
}

}  // namespace adjutant::report
