#pragma once

#include "engines/odds/distributions/distribution.hpp"

// The odds of small whole numbers, taken as polynomials. Each function is a short cut, and returns null for
// other values, or for numbers too scattered to gain by it.
namespace adjutant::odds {

/// `a + b`, or `a - b` where `sign` is -1, of independent values.
DistributionPtr sum_of_two(Engine& engine, const Distribution& a, const Distribution& b, int sign = 1);

/// The sum of `count` throws of `die`.
DistributionPtr sum_of_throws(Engine& engine, const DistributionPtr& die, std::size_t count);

/// The same for a number of throws that is itself a sum of throws, as the wounds from some hits are.
DistributionPtr sum_of_throws(Engine& engine, const DistributionPtr& die, const Distribution& count);

/// The sums, column by column, of `count` throws of `one`. `least_sum` is given a column and its least value,
/// and says what the column comes to where every throw shows that.
DistributionPtr sums_of_rows(Engine& engine, const Distribution& one, std::size_t count,
                             FunctionRef<Atom(std::size_t, Atom)> least_sum);

/// Of independent values, where `outcome` depends only on which of them is greater.
DistributionPtr comparison_of(Engine& engine, const Distribution& a, const Distribution& b,
                              FunctionRef<Atom(Atom, Atom)> outcome);

}  // namespace adjutant::odds
