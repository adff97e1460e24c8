#pragma once

namespace adjutant::cli {

/// Asks for the start of the heap in large pages. In small ones, a quarter of the time that a long book takes
/// to load goes on the system's handing them out. Call it before any thread starts.
void ask_for_large_pages();

}  // namespace adjutant::cli
