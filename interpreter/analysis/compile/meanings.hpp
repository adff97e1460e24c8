#pragma once

#include <map>

#include "analysis/layers/rulebook.hpp"

namespace adjutant {

/// By file, and then by where it starts.
struct InPlaceOrder {
  bool operator()(Span a, Span b) const {
    return a.file != b.file ? std::less<>()(a.file, b.file) : a.begin < b.begin;
  }
};

/// For the place of each name that is used in the rules, the name of what it means, where that is declared.
using Meanings = std::map<Span, syntax::Name, InPlaceOrder>;

/// It covers what later layers have overwritten, and as much of a broken rule as makes sense, but not the
/// targets of amendments. It costs about as much as compiling the rules twice.
Meanings meanings_in(const Rulebook& book);

}  // namespace adjutant
