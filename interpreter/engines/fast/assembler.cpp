// Turns wires into instructions. Wargame rules mostly read facts with few values, so wherever a wire's keys
// have few combinations, all that lies between is worked out now for each, and becomes one look-up.

#include "engines/fast/assembler.hpp"

#include <algorithm>
#include <map>
#include <unordered_set>

namespace adjutant::fast {
namespace {

using Register = Routine::Register;

/// Of all tables together. More would not stay in the processor's cache.
constexpr std::size_t most_entries = std::size_t{1} << 18;

bool is_leaf(const Definition& definition) {
  return definition.operation >= Operation::constant;
}

template <class RegisterOf>
void add_sum(Routine& routine, Routine::Instruction instruction, const std::vector<Addend>& addends,
             const RegisterOf& register_of) {
  instruction.a = static_cast<Register>(routine.addends.size());
  for (std::size_t first = 0; first < addends.size(); first += Routine::Addends::size, ++instruction.b) {
    Routine::Addends& four = routine.addends.emplace_back();
    for (std::size_t i = 0; i < Routine::Addends::size; ++i) {
      const Addend addend = first + i < addends.size() ? addends[first + i] : Addend{addends[first].wire, 0};
      four.weights[i] = static_cast<std::uint64_t>(addend.weight);
      four.sources[i] = register_of(addend.wire);
    }
  }
  routine.instructions.push_back(instruction);
}

/// `entries` has one for each combination of the keys, with the first key changing fastest.
template <class Entries, class RegisterOf>
void add_look_up(Routine& routine, const Wires& wires, const std::vector<Wire>& keys, const Entries& entries,
                 Register result, const RegisterOf& register_of) {
  const bool is_narrow = std::all_of(entries.begin(), entries.end(),
                                     [](auto entry) { return entry >= INT8_MIN && entry <= INT8_MAX; });
  auto offset = static_cast<std::uint64_t>(is_narrow ? routine.bytes.size() : routine.entries.size());
  std::vector<Addend> addends;
  std::int64_t stride = 1;
  for (const Wire key : keys) {
    addends.push_back({key, stride});
    offset -= static_cast<std::uint64_t>(stride) * static_cast<std::uint64_t>(wires[key].low);
    stride *= wires[key].high - wires[key].low + 1;
  }
  add_sum(routine,
          {.operation = is_narrow ? Operation::look_up_byte : Operation::look_up,
           .result = result,
           .offset = static_cast<std::int64_t>(offset)},
          addends, register_of);
  for (const auto entry : entries) {
    if (is_narrow) {
      routine.bytes.push_back(static_cast<std::int8_t>(entry));
    } else {
      routine.entries.push_back(static_cast<std::int32_t>(entry));
    }
  }
}

template <class RegisterOf>
void add_as_defined(Routine& routine, const Wires& wires, Wire wire, Register result,
                    const RegisterOf& register_of) {
  const Definition& definition = wires[wire];
  const std::vector<Wire>& operands = definition.operands;
  if (definition.operation == Operation::look_up) {
    add_look_up(routine, wires, operands, definition.numbers, result, register_of);
  } else if (definition.operation == Operation::sum) {
    std::vector<Addend> addends;
    for (std::size_t i = 0; i < operands.size(); ++i) addends.push_back({operands[i], definition.numbers[i]});
    add_sum(routine, {.result = result, .offset = definition.numbers.back()}, addends, register_of);
  } else {
    routine.instructions.push_back({definition.operation, result, register_of(operands[0]),
                                    register_of(operands[1]), register_of(operands.back())});
  }
}

}  // namespace

class Assembler {
public:
  Assembler(const Wires& wires, std::uint64_t effort)
      : wires_(wires), effort_(effort), last_reader_(wires.size()), registers_(wires.size()) {}

  Program run(const std::vector<Admission>& slots, const std::vector<Fraction>& answers, Wire status) {
    for (const Admission& slot : slots) {
      program_.gates_.push_back(
          {static_cast<std::uint64_t>(slot.low), static_cast<std::uint64_t>(slot.high - slot.low),
           slot.is_whole ? 0 : static_cast<std::uint64_t>(Program::largest_denominator - 1)});
      fresh_register();
    }
    if (status != Wire::zero) keep(status);
    for (const Fraction& answer : answers) {
      keep(answer.numerator);
      if (!answer.is_whole()) keep(answer.denominator);
    }
    const std::vector<Wire> needed = plan();
    for (const Wire wire : needed) {
      if (is_leaf(wires_[wire])) place_leaf(wire);
    }
    for (const Wire wire : needed) {
      if (!is_leaf(wires_[wire])) emit(wire);
    }
    if (status != Wire::zero) program_.status_ = registers_[at(status)];
    for (const Fraction& answer : answers) {
      program_.answers_.push_back({registers_[at(answer.numerator)]});
      if (!answer.is_whole()) program_.answers_.back().denominator = registers_[at(answer.denominator)];
    }
    return std::move(program_);
  }

private:
  static std::size_t at(Wire wire) { return static_cast<std::size_t>(wire); }
  void keep(Wire wire) { last_reader_[at(wire)] = static_cast<Wire>(wires_.size()); }
  const std::vector<Wire>& reads_of(Wire wire) const {
    return tables_.contains(wire) ? wires_[wire].keys : wires_[wire].operands;
  }

  /// The wires that must be worked out, in order. It decides which of them become tables.
  std::vector<Wire> plan() {
    std::vector<Wire> needed;
    for (std::size_t i = wires_.size(); i-- > 0;) {
      if (!last_reader_[i]) continue;
      const auto wire = static_cast<Wire>(i);
      needed.push_back(wire);
      consider_table(wire);
      for (const Wire read : reads_of(wire)) {
        if (!last_reader_[at(read)]) last_reader_[at(read)] = wire;
      }
    }
    std::reverse(needed.begin(), needed.end());
    return needed;
  }

  /// `wire` and all between it and its keys, constants included, in order.
  std::vector<Wire> cone_of(Wire wire) const {
    std::unordered_set<Wire> seen(wires_[wire].keys.begin(), wires_[wire].keys.end());
    std::vector<Wire> cone{wire};
    for (std::size_t i = 0; i < cone.size(); ++i) {
      for (const Wire operand : wires_[cone[i]].operands) {
        if (seen.insert(operand).second) cone.push_back(operand);
      }
    }
    std::sort(cone.begin(), cone.end());
    return cone;
  }

  void consider_table(Wire wire) {
    const Definition& definition = wires_[wire];
    const std::uint64_t entries = wires_.combinations(definition.keys);
    if (definition.keys.empty() || wires_.magnitude(wire) > INT32_MAX || entries > effort_ ||
        entries_ + entries > most_entries)
      return;
    const std::vector<Wire> cone = cone_of(wire);
    std::uint64_t cost = 0;
    for (const Wire part : cone)
      cost += is_leaf(wires_[part]) ? 0 : instruction_cost + wires_[part].operands.size();
    effort_ -= std::min(effort_, cost);
    if (cost <= instruction_cost + definition.keys.size() + 1 || cost * entries > effort_) return;
    effort_ -= cost * entries;
    entries_ += entries;
    tables_.emplace(wire, tabulated(definition.keys, cone, entries));
  }

  std::vector<std::int32_t> tabulated(const std::vector<Wire>& keys, const std::vector<Wire>& cone,
                                      std::uint64_t count) const {
    std::map<Wire, Register> places;
    std::vector<std::int64_t> registers;
    const auto place = [&](Wire wire) {
      places[wire] = static_cast<Register>(registers.size());
      registers.push_back(wires_[wire].low);
    };
    std::for_each(keys.begin(), keys.end(), place);
    std::for_each(cone.begin(), cone.end(), place);
    Routine routine;
    for (const Wire wire : cone) {
      if (!is_leaf(wires_[wire]))
        add_as_defined(routine, wires_, wire, places[wire], [&](Wire read) { return places.at(read); });
    }
    std::vector<std::int32_t> entries(count);
    for (std::int32_t& entry : entries) {
      routine.run(registers.data());
      entry = static_cast<std::int32_t>(registers.back());
      for (std::size_t i = 0; i < keys.size() && ++registers[i] > wires_[keys[i]].high; ++i)
        registers[i] = wires_[keys[i]].low;
    }
    return entries;
  }

  Register fresh_register() {
    if (program_.register_count_ == Program::most_registers) throw TooLarge{};
    return program_.register_count_++;
  }

  void place_leaf(Wire wire) {
    const Definition& leaf = wires_[wire];
    const bool is_input = leaf.operation == Operation::input;
    Register& target = registers_[at(wire)];
    if (is_input && leaf.numbers[1] == 0) {
      target = static_cast<Register>(leaf.numbers[0]);
      return;
    }
    target = fresh_register();
    if (is_input) {
      program_.denominators_.push_back({static_cast<std::size_t>(leaf.numbers[0]), target});
    } else {
      program_.constants_.push_back({leaf.low, target});
    }
  }

  void emit(Wire wire) {
    // An instruction reads all of its operands before it writes, so it may take the register of one.
    for (const Wire read : reads_of(wire)) {
      if (last_reader_[at(read)] != wire) continue;
      last_reader_[at(read)].reset();
      free_.push_back(registers_[at(read)]);
    }
    if (free_.empty()) free_.push_back(fresh_register());
    const Register result = registers_[at(wire)] = free_.back();
    free_.pop_back();
    const auto register_of = [&](Wire read) { return registers_[at(read)]; };
    if (const auto table = tables_.find(wire); table != tables_.end()) {
      add_look_up(program_.routine_, wires_, wires_[wire].keys, table->second, result, register_of);
    } else {
      add_as_defined(program_.routine_, wires_, wire, result, register_of);
    }
  }

  /// An instruction takes about as long as this many of its operands.
  static constexpr std::uint64_t instruction_cost = 2;

  const Wires& wires_;
  std::uint64_t effort_;
  std::uint64_t entries_ = 0;
  std::map<Wire, std::vector<std::int32_t>> tables_;
  std::vector<std::optional<Wire>> last_reader_;
  std::vector<Register> registers_;
  std::vector<Register> free_;
  Program program_;
};

Program assemble(const Wires& wires, const std::vector<Admission>& slots,
                 const std::vector<Fraction>& answers, Wire status, std::uint64_t effort) {
  return Assembler(wires, effort).run(slots, answers, status);
}

}  // namespace adjutant::fast
