#pragma once

#include <string_view>

#include "engines/odds/unfolding/builder.hpp"

namespace adjutant::odds {

/// A procedure that never stops gives an unknown, which needs this and then the procedure's name.
inline constexpr std::string_view endless_mark = "\n";

/// The odds of how one procedure ends.
class Rounds {
public:
  /// The parameters of both recipes are the states. `round` gives the next value of each.
  Rounds(Builder& builder, const Rule& rule, Recipe& until, Recipe& round);

  std::size_t state_count() const { return is_followed_.size(); }
  /// Stops following the states that neither are `wanted` nor bear on those that are, such as a count of
  /// rounds that nobody asks for.
  void narrow_to(std::vector<bool> wanted);
  /// The first operands are the starts.
  DistributionPtr endings(Operands& starts);

private:
  /// What `until` came to, or `nothing` before it is tested; and then the states.
  using Position = std::vector<Atom>;
  /// For each factor of a move: which of its columns goes to which place of the next position.
  using Layout = std::vector<std::vector<std::pair<std::size_t, std::size_t>>>;

  /// The result, if the procedure ends at `position`. Otherwise it sets the members that hold a move.
  std::optional<Atom> prepare_move(const Atom* position);
  void lay_out(const std::vector<Factor>& factors);
  void place_row(std::size_t factor, std::size_t row);
  void list_targets(std::size_t factor, RowIndex& positions, std::vector<std::uint32_t>& targets);
  void spread(std::size_t factor, double chance, Tally& next);
  DistributionPtr solve(RowIndex& positions, std::uint64_t most_work);
  DistributionPtr follow(const Position& start);
  [[noreturn]] void refuse_growth(const RowIndex& positions) const;

  Builder& builder_;
  Engine& engine_;
  const Rule& rule_;
  Recipe& until_;
  Recipe& round_;
  std::vector<bool> is_followed_;
  const Layout test_layout_{{{0, 0}}};
  Layout round_layout_;

  // The move at hand.
  std::vector<DistributionPtr> factors_;
  const Layout* layout_ = nullptr;
  Position next_;
};

/// Tells each procedure of the recipe which of its states are read.
void narrow_procedures(Engine& engine, const Recipe& recipe);

}  // namespace adjutant::odds
