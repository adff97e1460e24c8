#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engines/odds/distributions/distribution.hpp"
#include "engines/odds/pools/fold.hpp"

namespace adjutant::odds {

class Builder;
class Operands;
class Recipe;
class Rounds;
struct Region;

/// What a variable is, where that lets its readers take it apart.
enum class Form : std::uint8_t {
  plain,
  /// Whatever runs its recipe sets its value.
  parameter,
  /// Field `node->index` of its operand.
  field,
  /// The last state of `rounds`.
  procedure,
  /// What `fold` makes of its operand. fuse_pools() says how it is worked out.
  reading,

  // The rest are sketches, which are never worked out as they stand: see Builder::solid().

  /// Its operands are its items, or its fields.
  list,
  record,
  /// Condition, then, else.
  choice,
  /// Of two lists or pools.
  join,

  // These are handfuls of dice. Their last operands are what `body` captures.

  /// Count; `body` is one throw.
  dice,
  /// Count, list.
  draw,
  /// List or pool; `body`, unless it is null, gives what becomes of an item.
  each,
  /// List or pool, and how many of it `keeps` takes or leaves.
  keep,
};

/// How a variable adds up over dice that are all alike, which lets one die stand for them all.
enum class Linearity : std::uint8_t {
  none,
  /// A sum of multiples of its operands.
  affine,
  /// That, if just one operand varies.
  product,
  /// Sums over so many throws as its first operand says.
  throws,
  /// One of several such sums, which its operand holds together.
  projection,
};

/// One value in one throw of everything. A variable with two readers shows both the same value.
struct Variable {
  using Compute = std::function<Atom(Operands&)>;
  using Throw = std::function<DistributionPtr(Operands&)>;
  /// Takes the odds of each operand, or null for one that is certain. May decline by returning null.
  using Shortcut = std::function<DistributionPtr(std::span<const DistributionPtr>)>;

  bool is(Form other) const { return form == other; }
  bool is_known() const { return scope == nullptr; }
  bool is_parameter() const { return is(Form::parameter); }
  bool is_sketch() const { return form >= Form::list; }
  bool is_handful() const { return form >= Form::dice; }

  /// What it comes to in the throw at hand.
  Atom value = 0;
  /// So many operands are worked out first; the rest only when asked for.
  std::uint32_t strict = 0;
  std::vector<Variable*> operands;
  /// Set by plan(), for each operand that is not strict; null if that is worked out anyway.
  std::vector<Region*> regions;
  /// At most one of these is set.
  Compute compute;
  Throw throws;
  /// For where the operands are independent, and nothing else reads them.
  Shortcut shortcut;
  /// It has one value for each run of this recipe. Null if it is known.
  Recipe* scope = nullptr;
  Place place;

  Form form = Form::plain;
  Fold fold = Fold::sum;
  Function keeps = Function::highest;
  Linearity linearity = Linearity::none;
  /// If set, it is linear only while its first operand keeps to this.
  const Range* linear_within = nullptr;
  /// It is the next link of a ReadingChain.
  bool is_link = false;
  /// It may be a fault, or hold one.
  bool may_fault = false;
  /// It is never below 0.
  bool is_count = false;
  /// For a sketch: its items lie in no order.
  bool is_pool = false;
  /// For a list: its items may be `nothing`, or stops.
  bool is_filtered = false;
  /// For a list or pool: how many operations made it. See Atoms::stop().
  std::uint32_t depth = 1;
  /// For a sketch: how many lists or pools it may be taken apart into.
  std::uint32_t branches = 1;
  /// What its faults are blamed on.
  const Rule* rule = nullptr;
  const Node* node = nullptr;
  Recipe* body = nullptr;
  std::shared_ptr<Rounds> rounds;
  /// For a sketch: its value, once that has been asked for.
  Variable* solid = nullptr;

  /// Its place in the last walk that met it, and which walk that was.
  std::uint32_t position = 0;
  Atom walk = 0;
};

/// The operands of a variable, in the throw at hand.
class Operands {
public:
  Operands(Engine& engine, const Variable& variable, Picker* picker = nullptr)
      : engine_(engine), variable_(variable), picker_(picker) {}

  /// An operand that is not strict is asked for at most once.
  Atom operator[](std::size_t i) { return i < variable_.strict ? variable_.operands[i]->value : work_out(i); }
  Value value(std::size_t i) { return atoms().value((*this)[i]); }
  std::size_t size() const { return variable_.operands.size(); }
  Engine& engine() const { return engine_; }
  Atoms& atoms() const { return engine_.atoms; }

private:
  Atom work_out(std::size_t i);

  Engine& engine_;
  const Variable& variable_;
  Picker* picker_;
};

/// The joint odds of some variables.
struct Factor {
  DistributionPtr odds;
  const std::vector<Variable*>* columns = nullptr;
};

/// Variables that are worked out afresh many times: the body of a function, one throw of a pool, one round.
class Recipe {
public:
  Recipe(Builder& builder, std::size_t depth);
  ~Recipe();

  /// How many recipes it is written inside.
  std::size_t depth() const { return depth_; }
  /// Says what it works out, and so ends its making. Until it is run, it may be told to work out less.
  void close(std::vector<Variable*> results);
  const std::vector<Variable*>& outputs() const { return outputs_; }
  /// The variables of outer recipes that it reads. Whatever runs it has them as strict operands.
  const std::vector<Variable*>& captures() const { return captures_; }
  bool throws() const { return throws_; }

  // Each of these takes the values of `parameters` as they have been set.

  /// Of its one output, which throws no dice.
  Atom value();
  /// The same, for what will not be asked again.
  Atom fresh_value();
  /// Of its one output.
  DistributionPtr odds();
  /// What a recipe of one parameter makes of `item`. One that throws no dice needs no picker.
  Atom map(Atom item, Picker* picker = nullptr);
  /// Independent of one another. An output that is in none of them is certain, and has its value set.
  const std::vector<Factor>& factors();

  std::vector<Variable*> parameters;

private:
  Region& root();
  void fill(std::vector<Atom>& key) const;

  Builder& builder_;
  Engine& engine_;
  std::size_t depth_;
  std::vector<Variable*> outputs_;
  std::vector<Variable*> captures_;
  bool throws_ = false;
  std::vector<std::unique_ptr<Region>> regions_;
  Memo<Atom> values_;
  Memo<DistributionPtr> odds_;
};

/// The variables of `scope` that `outputs` need, each after its operands and with its `position` set.
/// With `heights`, by earlier position, the operand with the longest way down is taken first.
std::vector<Variable*> variables_beneath(Engine& engine, const Recipe& scope,
                                         const std::vector<Variable*>& outputs,
                                         const std::vector<std::uint32_t>* heights = nullptr);

/// Drops repeats, and keeps the order.
void drop_repeats(std::vector<Variable*>& variables);

}  // namespace adjutant::odds
