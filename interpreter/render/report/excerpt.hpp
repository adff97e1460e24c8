#pragma once

#include "base/source/diagnostic.hpp"
#include "render/document/page.hpp"

namespace adjutant::report {

/// `base.rules:12:5`, or nothing for text that was typed on the command line.
std::string place_name(Span span);

/// The lines that a finding points at, with each place marked and labelled. `tone` marks the main one.
void write_excerpts(Page& page, const Diagnostic& finding, Tone tone);

}  // namespace adjutant::report
