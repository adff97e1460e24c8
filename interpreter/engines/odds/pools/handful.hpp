#pragma once

#include "engines/odds/unfolding/builder.hpp"

namespace adjutant::odds {

struct PoolReading {
  Fold fold;
  Variable* source;
};

/// Dice that are all alike, or cards from one deck.
struct Lot {
  std::size_t count = 0;
  /// Of one die: what each reading makes of it and, where there is a base, what it is there.
  DistributionPtr die;
  /// The same for every card, one row after another, where there is no die.
  std::vector<Atom> deck;
};

/// The joint odds of several readings of one pool, without going through its throws.
///
/// Where nothing is sorted or drawn, the dice are independent, and the odds are a power of those of one die.
/// Otherwise they are dealt face by face (handful_faces.cpp). Only one pool, the base, is ever sorted. A die
/// reaches it by one way at most, and no dice are thrown for one that is kept or drawn.
class Handful {
public:
  Handful(Engine& engine, const std::vector<PoolReading>& readings);

  /// All that the odds depend on.
  const Variables& operands() const { return operands_; }
  /// Its readings are sums over dice that are all alike, and its first operand is their number.
  bool only_adds_up_dice() const;
  bool sorts() const { return base_ != none; }
  /// For the values that the operands have now, with a column for each reading.
  DistributionPtr odds();
  /// See Variable::Shortcut.
  DistributionPtr odds_for_all(std::span<const DistributionPtr> operands);

private:
  friend class Dealer;
  static constexpr std::size_t none = SIZE_MAX;

  /// A sketch, or a value that is taken as given. Each comes after its inputs.
  struct Step {
    const Variable* variable = nullptr;
    std::size_t input = none;
    /// Of a join.
    std::size_t other = none;
    /// A stop, if its operands or those of its inputs leave it no value.
    Atom spoiled = nothing;
    /// How many dice it throws, draws, keeps or drops.
    std::size_t count = 0;
  };

  std::size_t add_step(Variable* variable);
  void read_operands(Step& step);
  Atom through(const Step& step, Atom item, Picker* picker);
  /// Fills in a row of a Lot for an item of the step `source`, as if it were always kept.
  void read_item(std::size_t source, Atom item, Picker* picker, Atom* row);
  std::size_t lot_width() const { return folds_.size() + (base_ != none ? 1 : 0); }
  std::vector<Atom> empty_row() const;
  std::vector<Atom> items_of(const Variable& list);
  DistributionPtr odds_of_one_die(std::size_t source);
  void add_given_lots(std::size_t source, std::vector<Lot>& lots);
  std::vector<Lot> lots();

  DistributionPtr together(const Distribution& a, const Distribution& b);
  DistributionPtr as_one_sum(const DistributionPtr& one, std::size_t count);
  DistributionPtr raised(const DistributionPtr& one, std::size_t count);
  DistributionPtr die_by_die(const std::vector<Lot>& lots);
  DistributionPtr face_by_face(const std::vector<Lot>& lots);

  Engine& engine_;
  std::vector<Step> steps_;
  std::vector<Fold> folds_;
  /// The step that each fold reads.
  std::vector<std::size_t> sources_;
  std::size_t base_ = none;
  Variables operands_;
  /// The first operand is the number of dice, and has no other use.
  bool starts_with_count_ = false;
  std::vector<Atom> items_;
};

}  // namespace adjutant::odds
