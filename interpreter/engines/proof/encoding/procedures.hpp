#pragma once

#include "engines/proof/encoding/body.hpp"

namespace adjutant::proof {

Symbolic encode_procedure(BodyEncoder& body, SymbolicFrame& frame);

/// The start, end and round, from any state, of a procedure that the encoder has encoded.
Symbolic workings_of(Encoder& encoder, const Rule& procedure, const std::vector<Symbolic>& parameters);

}  // namespace adjutant::proof
