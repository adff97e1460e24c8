#pragma once

#include "odds/builder.hpp"

namespace adjutant::odds {

struct Reading {
  Fold fold;
  Term* source;
};

/// Dice that are all alike, or cards from one deck.
struct Lot {
  std::size_t count = 0;
  /// Of one die.
  DistributionPtr die;
  /// Every card, where there is no die.
  std::vector<Atom> deck;
};

/// The joint odds of several readings of one pool, without going through its throws.
///
/// Where nothing is sorted or drawn, the dice are independent, and the odds are a power of those of one die.
/// Otherwise they are dealt face by face (handful_faces.cpp). That needs a base: one pool that is all that
/// is ever sorted. Nothing else reads what leads to it, and no dice are thrown after it.
class Handful {
public:
  Handful(Engine& engine, const std::vector<Reading>& readings);

  /// All that the odds depend on.
  const Terms& operands() const { return operands_; }
  /// For the values that the operands have now, with a column for each reading.
  DistributionPtr odds();
  /// See Term::Shortcut.
  DistributionPtr odds_for_all(std::span<const DistributionPtr> operands);

private:
  friend class Dealer;
  static constexpr std::size_t none = SIZE_MAX;

  /// A sketch, or a value that is taken as given. Each comes after its inputs.
  struct Step {
    const Term* term = nullptr;
    std::size_t input = none;
    /// Of a join.
    std::size_t other = none;
    /// A stop, if its operands or those of its inputs leave it no value.
    Atom spoiled = nothing;
    /// How many dice it throws, draws, keeps or drops.
    std::size_t count = 0;
  };

  std::size_t add_step(Term* term);
  void read_operands(Step& step);
  Atom through(const Step& step, Atom item, Picker* picker);
  /// What each reading makes of an item as it leaves step `from`, if it is kept.
  void read_item(std::size_t from, Atom item, Picker* picker, Atom* parts);
  std::vector<Atom> empty_row() const;
  std::vector<Atom> items_of(const Term& list);
  void add_lots(std::size_t place, std::vector<Lot>& lots);

  DistributionPtr odds_of_one(FunctionRef<Atom(Picker&)> item);
  DistributionPtr odds_of_one_die();
  DistributionPtr together(const Distribution& a, const Distribution& b);
  DistributionPtr as_one_sum(const DistributionPtr& one, std::size_t count);
  DistributionPtr raised(const DistributionPtr& one, std::size_t count);
  DistributionPtr die_by_die();
  DistributionPtr face_by_face();

  Engine& engine_;
  std::vector<Step> steps_;
  std::vector<Fold> folds_;
  /// The step that each fold reads.
  std::vector<std::size_t> sources_;
  std::size_t base_ = none;
  Terms operands_;
  /// The first operand is the number of dice, and has no other use.
  bool starts_with_count_ = false;
  std::vector<Atom> items_;
};

}  // namespace adjutant::odds
