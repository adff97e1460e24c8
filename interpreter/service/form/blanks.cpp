#include "service/form/blanks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "render/report/phrases.hpp"

namespace adjutant::web {
namespace {

class BlankFinder {
public:
  BlankFinder(const Game& game, const Rule& rule, FunctionRef<void(const Node&, const std::string&)> visit)
      : game_(game), rule_(rule), visit_(visit) {}

  void walk(const Node& node, const std::string& id) {
    if (node.op == Op::constant || !seen_.insert(&node).second) return;
    if (node.op == Op::not_given) {
      const std::size_t count = ++counts_[id];
      visit_(node, count == 1 ? id : fmt::format("{} ({})", id, count));
    } else if (agreement_at(game_, node) != nullptr) {
      walk(*node.operands[2], id);
    } else if (node.op == Op::record) {
      for (std::size_t i = 0; i < node.operands.size(); ++i)
        walk(*node.operands[i], id + "." + node.type.record->fields[i].name);
    } else {
      for_each_child(rule_, node, [&](const Node& child) { walk(child, id); });
    }
  }

private:
  const Game& game_;
  const Rule& rule_;
  FunctionRef<void(const Node&, const std::string&)> visit_;
  std::set<const Node*> seen_;
  std::map<std::string, std::size_t> counts_;
};

/// With the rule's range, where the blank is all of its value.
Type type_of(const Node& blank, const Rule& rule, const Piece& piece) {
  if (&blank != piece.node || !piece.is_result) return blank.type;
  const bool is_combined = rule.block && rule.block->combine != Block::Combine::agree;
  if (!is_combined) return rule.type;
  return blank.type.is(Shape::any) ? rule.type.without_limits() : blank.type;
}

std::vector<Piece> all_pieces(const Rule& rule) {
  std::vector<Piece> pieces = other_pieces(rule);
  if (rule.block) {
    for (const Clause& clause : rule.block->clauses) pieces.push_back(amount_piece(rule, clause));
    if (rule.block->fallback) pieces.push_back(amount_piece(rule, *rule.block->fallback));
  }
  for (std::size_t i = 0; rule.table && i < rule.table->cells.size(); ++i) {
    const std::size_t width = rule.table->columns.lines.size();
    const Node* value = rule.table->cells[i].value;
    if (value != nullptr && value->op != Op::constant)
      pieces.push_back(cell_piece(rule, i / width, i % width));
  }
  return pieces;
}

}  // namespace

Piece cell_piece(const Rule& rule, std::size_t row, std::size_t column) {
  const Table& table = *rule.table;
  return {.node = table.cell(row, column).value,
          .id = report::cell_id(rule, row, column),
          .is_result = true,
          .row = &table.rows.lines[row],
          .column = &table.columns.lines[column]};
}

Piece amount_piece(const Rule& rule, const Clause& clause) {
  return {.node = clause.amount, .id = rule.name + "." + clause.id, .is_result = true, .clause = &clause};
}

std::vector<Piece> other_pieces(const Rule& rule) {
  if (!rule.block && !rule.table) return {{.node = rule.body, .id = rule.name, .is_result = true}};
  std::vector<Piece> pieces;
  if (rule.block) {
    for (const Clause& clause : rule.block->clauses)
      pieces.push_back(
          {clause.condition, fmt::format("{}.{} applies", rule.name, clause.id), false, &clause});
    return pieces;
  }
  for (const Axis* axis : {&rule.table->rows, &rule.table->columns}) {
    const std::string_view name = axis == &rule.table->rows ? "row" : "column";
    for (const TableKey& key : axis->keys)
      pieces.push_back({key.node, fmt::format("{} {}", rule.name, key.text)});
    pieces.push_back({axis->shift, fmt::format("{} {} shift", rule.name, name)});
  }
  return pieces;
}

void for_each_blank(const Game& game, const Rule& rule, const Piece& piece,
                    FunctionRef<void(const Node&, const std::string&)> visit) {
  if (piece.node != nullptr) BlankFinder(game, rule, visit).walk(*piece.node, piece.id);
}

const Rulebook::Agreement* agreement_at(const Game& game, const Node& node) {
  if (node.op != Op::choice) return nullptr;
  for (const Rulebook::Agreement& agreement : game.rulebook().agreements) {
    if (agreement.condition->span.file == node.operands[0]->span.file) return &agreement;
  }
  return nullptr;
}

Blanks::Blanks(const Game& game) {
  std::map<std::pair<const SourceFile*, std::uint32_t>, Blank*> cells_by_place;
  for (const auto& rule : game.graph().rules) {
    for (const Piece& piece : all_pieces(*rule)) {
      for_each_blank(game, *rule, piece, [&](const Node& node, const std::string& id) {
        const Origin& origin = piece.clause != nullptr ? piece.clause->origin : rule->origin;
        const auto added =
            by_id.emplace(id, Blank{node.span, rule.get(), type_of(node, *rule, piece), origin.description});
        if (!added.second || piece.row == nullptr) return;
        const auto first =
            cells_by_place.emplace(std::pair(node.span.file, node.span.begin), &added.first->second);
        if (!first.second) first.first->second->is_shared = added.first->second.is_shared = true;
      });
    }
  }
}

Blanks::Found Blanks::find(const std::string& key) const {
  constexpr std::string_view link = " when ";
  const std::string whole = key.substr(0, key.find('|'));
  for (std::size_t end = whole.find(link);; end = whole.find(link, end + 1)) {
    const bool is_last = end == std::string::npos;
    const auto found = by_id.find(whole.substr(1, is_last ? end : end - 1));
    if (found != by_id.end())
      return {&found->second, found->first, is_last ? "" : whole.substr(end + link.size()), whole};
    if (is_last) return {};
  }
}

std::shared_ptr<const Blanks> blanks_of(service::Workspace& workspace, const GamePtr& game) {
  return workspace.remembered<Blanks>(game, "blanks", [&] { return Blanks(*game); });
}

}  // namespace adjutant::web
