#pragma once

#include <string>
#include <vector>

#include "grammar/syntax.hpp"

namespace adjutant::syntax {

/// The words that can start an item of a file.
std::vector<std::string> item_words();

/// Reads what it can from the words of text that did not parse. Where it cannot tell, it takes the text to
/// touch more, since that only withholds an answer.
Wreck salvage(Span text, const Diagnostic& error);

}  // namespace adjutant::syntax
