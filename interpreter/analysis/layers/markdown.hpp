#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grammar/syntax.hpp"

namespace adjutant {

/// The first table of a page, or the first after a heading, with its rule. Throws a Refusal if there is none.
std::vector<syntax::Row> markdown_table(const SourceFile& page, const std::optional<syntax::Name>& under);

/// Without the marks for bold and italic that stand round all of it.
std::string_view unemphasised(std::string_view text);

}  // namespace adjutant
