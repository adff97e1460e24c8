#pragma once

#include "hosts/cli/command.hpp"
#include "render/report/comparison.hpp"

namespace adjutant::cli {

/// Loads and compares the versions that `OLD NEW name=value…` or `LAYER name=value…` name.
report::Comparison compare_versions(const Request& request);

}  // namespace adjutant::cli
