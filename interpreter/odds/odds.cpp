#include "odds/odds.hpp"

namespace adjutant {

Value ExactOracle::expectation(const Node& /*node*/, const Frame& /*frame*/, Assumed& /*assumed*/) {
  refuse(Diagnostic(Code::limit, "This version cannot work out odds."));
}

bool can_throw(const Graph& /*graph*/, const Rule& /*roll*/, const Value& /*given*/,
               const Situation& /*situation*/) {
  return true;
}

}  // namespace adjutant
