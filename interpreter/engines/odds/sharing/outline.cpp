#include "engines/odds/sharing/outline.hpp"

#include <algorithm>

#include "engines/eval/lookup.hpp"

namespace adjutant::odds {
namespace {

constexpr std::size_t longest_outline = 20'000;
constexpr std::uint32_t deepest_outline = 1'000;
constexpr std::size_t longest_outlined_list = 64;

struct NoOutline {};

class Outliner {
public:
  /// A frame, and those of its slots that hang on dice.
  struct Scope {
    Frame frame;
    std::uint64_t open = 0;
  };

  Outliner(const Situation& situation, Evaluator& evaluator) : situation_(situation), evaluator_(evaluator) {
    text.reserve(256);
  }

  void write(const Node& node, Scope& scope) {
    if (++steps_ + text.size() > longest_outline) throw NoOutline();
    if (is_certain(node, scope)) return write(value_of(node, scope));
    if (node.op == Op::call) return write_call(node, scope);
    if (node.op == Op::choice && is_certain(*node.operands[0], scope)) {
      const Value condition = value_of(*node.operands[0], scope);
      return condition.is_known() ? write(*node.operands[condition.is_yes() ? 1 : 2], scope)
                                  : write(condition);
    }
    if (node.op == Op::table && write_cell(scope)) return;
    write(node.op, node.function, node.index, node.operands.size(), node.type.shape);
    if (node.op == Op::each) return write_each(node, scope);
    if (node.op == Op::block || node.op == Op::table || node.op == Op::procedure)
      return write_parts(node, scope);
    if (node.op == Op::fit) write(to_text(node.type));
    if (node.type.kind) write(node.type.kind->members.size());
    for (const Node* operand : node.operands) {
      const bool may_decide =
          (node.op == Op::conjunction || node.op == Op::disjunction) && is_certain(*operand, scope);
      if (may_decide && value_of(*operand, scope) == Value::of(node.op == Op::disjunction))
        return write(Mark::decided);
      write(*operand, scope);
    }
  }

  std::string text;

private:
  /// They follow on from the sorts of node.
  enum class Mark : std::uint8_t {
    small = 100,
    number,
    items,
    total,
    unknown,
    fault,
    name,
    again,
    fresh,
    call,
    decided,
    left_out,
    loop
  };

  static bool is_certain(const Node& node, const Scope& scope) {
    return !node.is_random && (node.free_slots & scope.open) == 0;
  }

  Value value_of(const Node& node, Scope& scope) {
    return node.op == Op::constant ? node.constant
           : node.op == Op::local  ? scope.frame.slots[node.index]
                                   : evaluator_.evaluate(node, scope.frame);
  }

  template <class... Codes>
    requires((std::is_enum_v<Codes> || std::is_integral_v<Codes>) && ...)
  void write(Codes... codes) {
    for (std::uint64_t code : {static_cast<std::uint64_t>(codes)...}) {
      for (; code >= 128; code /= 128) text += static_cast<char>(128 + code % 128);
      text += static_cast<char>(code);
    }
  }

  void write(const std::string& words) {
    write(words.size());
    text += words;
  }

  void write(const Value& value) {
    if (value.default_of() != Value::no_input || value.weight() > longest_outline) throw NoOutline();
    if (!value.is_known()) return write(value.is_fault() ? Mark::fault : Mark::unknown);
    if (value.has_items()) {
      write(Mark::items, value.items().size());
      for (const Value& item : value.items()) write(item);
    } else if (const auto word = value.number().as_word(); word && value.is_scalar()) {
      write(Mark::small, *word);
    } else {
      write(value.is_total() ? Mark::total : Mark::number);
      write(value.number().to_text());
    }
  }

  void write_call(const Node& call, Scope& caller) {
    const Rule& rule = *call.rule;
    const Rule* given = rule.is_function ? rule.given_as() : &rule;
    if (given != nullptr && situation_.rules.contains(given->id))
      return write(situation_.rules.at(given->id));
    if (!rule.is_function || rule.is_thrown_once()) {
      const std::pair<const Rule*, std::size_t> name{&rule.declared(), rule.is_function ? afresh_ : 0};
      const auto known = std::find(names_.begin(), names_.end(), name);
      if (known != names_.end()) return write(Mark::again, known - names_.begin());
      names_.push_back(name);
      write(Mark::name);
    }
    // An argument that is certain is written wherever it tells, and nowhere else.
    const auto is_open = [&](const Node* operand) { return !is_certain(*operand, caller); };
    if (const auto open = std::count_if(call.operands.begin(), call.operands.end(), is_open))
      write(Mark::call, open);
    Scope scope{Frame(rule)};
    for (std::size_t i = 0; i < call.operands.size(); ++i) {
      if (!is_certain(*call.operands[i], caller)) {
        scope.open |= bit_for(i);
        write(i);
        write(*call.operands[i], caller);
      } else {
        scope.frame.slots[i] = value_of(*call.operands[i], caller);
        if (scope.frame.slots[i].is_fault()) throw NoOutline();
      }
    }
    if (rule.asking == Asking::fresh) write(Mark::fresh);
    const Scoped inside(afresh_, rule.asking == Asking::fresh ? ++afresh_count_ : afresh_);
    write(*rule.body, scope);
  }

  void write_each(const Node& each, Scope& scope) {
    const Node& condition = *each.operands[1];
    const bool is_read = ((condition.free_slots | each.operands[2]->free_slots) & slot_bit(each.index)) != 0;
    const Value source =
        is_read && is_certain(*each.operands[0], scope) ? value_of(*each.operands[0], scope) : Value();
    if (!source.has_items() || source.items().size() > longest_outlined_list) {
      write(Mark::loop);
      write(*each.operands[0], scope);
      const Scoped inside(scope.open, scope.open | bit_for(each.index));
      write(condition, scope);
      return write(*each.operands[2], scope);
    }
    write(Mark::items, source.items().size());
    for (const Value& item : source.items()) {
      scope.frame.slots[each.index] = item;
      if (is_certain(condition, scope) && value_of(condition, scope).is_no()) {
        write(Mark::left_out);
      } else {
        write(condition, scope);
        write(*each.operands[2], scope);
      }
    }
  }

  /// Says whether the keys are certain, and find just one cell.
  bool write_cell(Scope& scope) {
    const Table& table = *scope.frame.rule->table;
    if (table.rows.is_by_member && is_certain(*table.rows.keys[0].node, scope)) {
      const Value member = value_of(*table.rows.keys[0].node, scope);
      return member.is_known() && write_if_any(table.cells[member.index()].value, scope);
    }
    const auto is_key = [&](const Node& node) {
      const auto is_it = [&](const TableKey& key) { return key.node == &node; };
      return &node == table.rows.shift || &node == table.columns.shift ||
             std::any_of(table.rows.keys.begin(), table.rows.keys.end(), is_it) ||
             std::any_of(table.columns.keys.begin(), table.columns.keys.end(), is_it);
    };
    TableTrace found;
    look_up(
        *scope.frame.rule,
        [&](const Node& node) {
          return is_key(node) && is_certain(node, scope) ? value_of(node, scope) : unknown_;
        },
        &found);
    if (found.rows.read.size() != 1 || found.columns.read.size() != 1) return false;
    return write_if_any(table.cell(found.rows.read[0], found.columns.read[0]).value, scope);
  }

  bool write_if_any(const Node* cell, Scope& scope) {
    if (cell != nullptr) write(*cell, scope);
    return cell != nullptr;
  }

  /// The rule's address stands for all of it that is constant.
  void write_parts(const Node& node, Scope& scope) {
    const Rule& rule = *scope.frame.rule;
    write(reinterpret_cast<std::uintptr_t>(&rule));
    if (node.op == Op::procedure) {
      for (const auto& state : rule.procedure->states) scope.open |= bit_for(state.slot);
      for (const auto& let : rule.procedure->lets) scope.open |= bit_for(let.slot);
    }
    const auto write_part = [&](const Node& part) {
      if (part.op != Op::constant) write(part, scope);
    };
    if (node.op != Op::block) return for_each_child(rule, node, write_part);
    bool can_fall_back = rule.block->fallback.has_value();
    for (const Clause& clause : rule.block->clauses) {
      const Node* condition = clause.condition;
      const Value holds = condition == nullptr            ? Value::of(true)
                          : is_certain(*condition, scope) ? value_of(*condition, scope)
                                                          : unknown_;
      if (condition != nullptr) write_part(*condition);
      if (!holds.is_no()) write_part(*clause.amount);
      can_fall_back = can_fall_back && (!holds.is_yes() || !clause.overridden_by.empty());
    }
    if (can_fall_back) write_part(*rule.block->fallback->amount);
  }

  static std::uint64_t bit_for(std::size_t slot) {
    if (slot_bit(slot) == slot_bit(SIZE_MAX)) throw NoOutline();
    return slot_bit(slot);
  }

  static inline const Value unknown_ = Value::needing({});
  const Situation& situation_;
  Evaluator& evaluator_;
  /// Each name with dice that has been written, and the `fresh` that it was thrown in.
  std::vector<std::pair<const Rule*, std::size_t>> names_;
  std::size_t afresh_ = 0;
  std::size_t afresh_count_ = 0;
  std::size_t steps_ = 0;
};

}  // namespace

std::optional<std::string> outline_of(const Node& node, const Frame& frame, const Situation& situation,
                                      Evaluator& evaluator) {
  if (node.is_random && node.depth > deepest_outline) return std::nullopt;
  Outliner outliner(situation, evaluator);
  Outliner::Scope scope{frame};
  try {
    outliner.write(node, scope);
  } catch (const NoOutline&) {
    return std::nullopt;
  } catch (const Refusal&) {
    // It may lie in a branch that no throw takes.
    return std::nullopt;
  }
  return std::move(outliner.text);
}

}  // namespace adjutant::odds
