// The trace says which clauses and cells were read. Inside one of those, the conditions are worked out again
// to see which `?` was reached.
//
// A `?` may stand for many numbers: that of a row for `any`, or of a rule with parameters. What is agreed for
// it then holds only for the keys or arguments that were met.

#include "service/form/meetings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "base/source/text.hpp"
#include "base/values/writing.hpp"
#include "render/report/phrases.hpp"

namespace adjutant::web {
namespace {

/// Of a rule whose working is not in the trace, as beneath `mean`, so many blanks are offered together.
constexpr std::size_t most_offered_unseen = 24;

std::vector<Piece> pieces_read(const Step& step) {
  const Rule& rule = *step.rule;
  std::vector<Piece> pieces = other_pieces(rule);
  if (step.block) {
    for (std::size_t i = 0; i < step.block->clauses.size(); ++i) {
      if (step.block->clauses[i].amount) pieces.push_back(amount_piece(rule, rule.block->clauses[i]));
    }
    if (step.block->used_fallback) pieces.push_back(amount_piece(rule, *rule.block->fallback));
  }
  if (!step.table) return pieces;
  for (const std::size_t row : step.table->rows.read) {
    for (const std::size_t column : step.table->columns.read) pieces.push_back(cell_piece(rule, row, column));
  }
  return pieces;
}

class Meeter {
public:
  Meeter(const Agreed& agreed, const Ruling& ruling, Evaluator& evaluator)
      : agreed_(agreed), game_(*agreed.game()), ruling_(ruling), evaluator_(evaluator) {
    if (ruling.value.is_unknown()) missing_ = ruling.value.missing().not_given;
  }

  Meetings run() && {
    std::set<std::string> with_blanks;
    for (const auto& blank : agreed_.blanks().by_id) with_blanks.insert(blank.second.rule->name);
    for (const Step& step : ruling_.trace.steps) {
      if (step.is_given || !with_blanks.contains(step.rule->name)) continue;
      step_ = &step;
      for (const Piece& piece : pieces_read(step)) look_at(piece);
    }
    for (const std::string& name : missing_) {
      if (!explained_.contains(name)) offer_unseen(name);
    }
    return std::move(result_);
  }

private:
  void look_at(const Piece& piece) {
    ids_.clear();
    seen_.clear();
    for_each_blank(game_, *step_->rule, piece,
                   [&](const Node& node, const std::string& id) { ids_[&node] = id; });
    if (!ids_.empty()) follow(*piece.node, piece);
  }

  void follow(const Node& node, const Piece& piece) {
    if (!seen_.insert(&node).second) return;
    if (ids_.contains(&node)) return meet_blank(ids_.at(&node), piece);
    if (const Rulebook::Agreement* agreement = agreement_at(game_, node)) {
      if (value_of(*node.operands[0]).is_yes()) return add(agreed_.key_of(*agreement), true, piece);
      return follow(*node.operands[2], piece);
    }
    if (node.op == Op::choice && can_work_out(*node.operands[0])) {
      follow(*node.operands[0], piece);
      const Value condition = value_of(*node.operands[0]);
      if (condition.is_known()) follow(*node.operands[condition.is_yes() ? 1 : 2], piece);
      return;
    }
    bool is_decided = false;
    for_each_child(*step_->rule, node, [&](const Node& child) {
      if (is_decided) return;
      follow(child, piece);
      if ((node.op == Op::conjunction || node.op == Op::disjunction) && can_work_out(child))
        is_decided = node.op == Op::conjunction ? value_of(child).is_no() : value_of(child).is_yes();
    });
  }

  bool is_thrown_here(const Node& node) const {
    return node.throws || (node.is_random && step_->rule->is_made());
  }

  /// Not if it has dice of its own, or reads the item of a loop or the state of a procedure.
  bool can_work_out(const Node& node) const {
    if (is_thrown_here(node) || (node.op == Op::local && node.index >= step_->arguments.size())) return false;
    return std::all_of(node.operands.begin(), node.operands.end(),
                       [&](const Node* operand) { return can_work_out(*operand); });
  }

  Value value_of(const Node& node) {
    Frame frame(*step_->rule);
    std::copy(step_->arguments.begin(), step_->arguments.end(), frame.slots.begin());
    return evaluator_.evaluate(node, frame);
  }

  void meet_blank(const std::string& id, const Piece& piece) {
    const Rule& rule = *step_->rule;
    const auto blank = agreed_.blanks().by_id.find(id);
    if (blank == agreed_.blanks().by_id.end()) return;
    if (std::find(missing_.begin(), missing_.end(), rule.name) == missing_.end()) return;
    explained_.insert(rule.name);
    tests_.clear();
    is_placed_ = true;
    if (piece.row != nullptr) {
      pin_keys(rule.table->rows, *piece.row, blank->second.is_shared);
      pin_keys(rule.table->columns, *piece.column, blank->second.is_shared);
    } else if (piece.clause == nullptr || piece.clause->condition == nullptr) {
      const std::vector<Field>& parameters = blank->second.rule->parameters;
      for (std::size_t i = 0; i < parameters.size(); ++i)
        pin(parameters[i].name, step_->arguments[i], parameters[i].type);
    }
    if (!is_placed_) return;
    add(fmt::format("{}{}{}{}", agreed_sign, id, tests_.empty() ? "" : " when ", fmt::join(tests_, " and ")),
        false, piece);
  }

  void pin_keys(const Axis& axis, const Line& line, bool pins_all) {
    for (std::size_t i = 0; i < axis.keys.size(); ++i) {
      const Node& key = *axis.keys[i].node;
      const bool is_wide = line.keys[i].is_else || folded(line.keys[i].text) == "any";
      if ((pins_all || is_wide) && !is_thrown_here(key)) pin(axis.keys[i].text, value_of(key), key.type);
    }
    if (pins_all && axis.shift != nullptr && !is_thrown_here(*axis.shift))
      pin(std::string(axis.shift->span.text()), value_of(*axis.shift), axis.shift->type);
  }

  void pin(const std::string& subject, const Value& value, const Type& type) {
    if (!type.is_scalar()) return;
    if (value.is_scalar()) {
      const bool is_plain = subject.find_first_of(" <>=") == std::string::npos;
      tests_.push_back(fmt::format("{} = {}", is_plain ? subject : "(" + subject + ")",
                                   to_text(value, type, Style::in_expression)));
      return;
    }
    is_placed_ = false;
    if (!value.is_unknown()) return;
    const Missing missing = value.missing();
    result_.needs.insert(result_.needs.end(), missing.needs.begin(), missing.needs.end());
    // The key may be blank itself, though the ruling never looked at it.
    for (const std::string& name : missing.not_given) offer_unseen(name);
  }

  void offer_unseen(const std::string& name) {
    std::vector<std::string> keys;
    for (const auto& blank : agreed_.blanks().by_id) {
      if (blank.second.rule->name == name && !blank.second.is_shared)
        keys.push_back(agreed_sign + blank.first);
    }
    keys.resize(std::min(keys.size(), most_offered_unseen));
    for (std::string& key : keys) add({.key = std::move(key)});
  }

  void add(std::string key, bool is_agreed, const Piece& piece) {
    add({std::move(key), is_agreed, report::call_text(*step_->rule, step_->arguments, nullptr),
         piece.clause != nullptr ? piece.clause->id : ""});
  }

  void add(Meeting meeting) {
    if (keys_.insert(meeting.key).second) result_.met.push_back(std::move(meeting));
  }

  const Agreed& agreed_;
  const Game& game_;
  const Ruling& ruling_;
  Evaluator& evaluator_;
  /// The rules whose blanks the ruling waits for, and those of them where it is known which.
  std::vector<std::string> missing_;
  std::set<std::string> explained_;
  std::set<std::string> keys_;
  Meetings result_;

  // Of the piece at hand, and then of the blank at hand.
  const Step* step_ = nullptr;
  std::map<const Node*, std::string> ids_;
  std::set<const Node*> seen_;
  std::vector<std::string> tests_;
  bool is_placed_ = true;
};

}  // namespace

Meetings meetings_in(const Agreed& agreed, const Ruling& ruling, Evaluator& evaluator) {
  return Meeter(agreed, ruling, evaluator).run();
}

}  // namespace adjutant::web
