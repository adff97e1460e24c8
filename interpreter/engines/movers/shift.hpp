#pragma once

// How far the odds of one query move from one version of the rules to another.

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/values/type.hpp"
#include "engines/odds/series.hpp"

namespace adjutant {

struct Movement {
  /// The outcomes differ, or whether there is a whole answer, or the codes of the faults.
  bool has_moved = false;
  /// Only where both have a whole answer.
  std::optional<Number> shift;
};

/// It borrows the types of the query in the two versions.
class Shifts {
public:
  enum class Sort : std::uint8_t {
    /// The new mean less the old.
    of_mean,
    /// Likewise for the chance of yes.
    of_yes,
    /// Half the sum of how far each outcome's chance moved.
    of_chances,
  };
  struct Chances {
    /// As people read it.
    std::string outcome;
    Number before;
    Number after;
  };

  Shifts(const Type& before, const Type& after);

  Sort sort() const { return sort_; }
  /// It is good until the next call. A pair that was met lately is not worked out again.
  const Movement& between(const OddsPtr& before, const OddsPtr& after);
  /// Each outcome of either side: by size for numbers, and else in the new version's order.
  std::vector<Chances> side_by_side(const Odds& before, const Odds& after) const;

private:
  Movement work_out(const Odds& before, const Odds& after) const;

  const Type& before_;
  const Type& after_;
  Sort sort_ = Sort::of_chances;
  std::map<std::pair<OddsPtr, OddsPtr>, Movement> known_;
  std::size_t known_outcomes_ = 0;
};

/// A value of one version as another has it: the same number, or the member that answers to the same name.
std::optional<Value> carried_over(const Value& value, const Type& from, const Type& to);

}  // namespace adjutant
