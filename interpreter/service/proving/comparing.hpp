#pragma once

#include "render/changes/comparison.hpp"
#include "service/core/commands.hpp"
#include "service/core/situation.hpp"

namespace adjutant::service {

/// The two versions that `OLD NEW name=value…` or `LAYER name=value…` name, and their situation.
struct Versions {
  /// With no clauses or rulings yet.
  report::Comparison comparison;
  Circumstances circumstances;
};

Versions versions_of(const Request& request, const Context& context);

/// It is remembered for as long as the workspace keeps the new version.
std::shared_ptr<const report::Comparison> compare_versions(const Request& request, const Context& context,
                                                           const Versions& versions);

}  // namespace adjutant::service
