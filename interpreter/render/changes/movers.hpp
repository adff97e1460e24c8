#pragma once

// What `diff --ask` says. The comparison has its clauses, and no rulings.

#include <string>

#include "engines/movers/movers.hpp"
#include "render/changes/comparison.hpp"

namespace adjutant::report {

struct Teller;

/// The table of before and after, cut short after `most_rows`.
void write_movers(Page& page, const Comparison& comparison, const Movers& movers, std::size_t most_rows,
                  bool is_in_words);
/// Where two names are varied, the shift of each case that is listed. Of many values, it has those that move
/// most.
void write_heat_map(Page& page, const Movers& movers);
/// What was left out, what was assumed, and what the cases without an answer need. With a teller, what
/// was assumed is put as it would put it.
void write_movers_remarks(Page& page, const Movers& movers, const Teller* teller = nullptr);

Json movers_json(const Comparison& comparison, const Movers& movers);
/// A row for each case that moved.
std::string movers_csv(const Movers& movers);

}  // namespace adjutant::report
