#pragma once

#include "render/report/comparison.hpp"
#include "service/core/commands.hpp"

namespace adjutant::service {

/// Loads and compares the versions that `OLD NEW name=value…` or `LAYER name=value…` name.
std::shared_ptr<const report::Comparison> compare_versions(const Request& request, const Context& context);

}  // namespace adjutant::service
