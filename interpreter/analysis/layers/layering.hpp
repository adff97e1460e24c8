#pragma once

#include <vector>

#include "analysis/layers/stack.hpp"

namespace adjutant {

/// How one file names others, by place in Stack::files.
struct Links {
  std::vector<std::size_t> amends;
  std::vector<std::size_t> uses;
  std::vector<SourcePtr> charts;
  bool is_bundled = false;
  bool is_module = false;
  bool opens_layer = false;
};

/// Sorts the stack's files into its layers, and gives each file and chart its home. `links` has one for each
/// file.
void make_layers(Stack& stack, const std::vector<Links>& links);

}  // namespace adjutant
