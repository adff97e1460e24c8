#include "analysis/layers/layering.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace adjutant {
namespace {

class Layering {
public:
  Layering(Stack& stack, const std::vector<Links>& links) : stack_(stack), links_(links) {}

  void run() {
    std::vector<std::size_t> openings;
    for (std::size_t file = 0; file < links_.size(); ++file) {
      if (links_[file].opens_layer) openings.push_back(file);
    }
    const auto order = [&](std::size_t file) {
      return std::tuple(!links_[file].is_module, draft(file).depth,
                        std::string_view(stack_.files[file]->source->path()));
    };
    std::sort(openings.begin(), openings.end(),
              [&](std::size_t a, std::size_t b) { return order(a) < order(b); });
    for (const std::size_t opening : openings) add_layer(draft(opening), links_[opening].is_module);
  }

private:
  Span whole(std::size_t file) const { return Span::whole(*stack_.files[file]->source); }

  /// A layer's own files, and the files that open the layers and modules which they name.
  struct Draft {
    std::vector<std::size_t> files;
    std::vector<std::size_t> beneath;
    std::size_t depth = 0;
  };

  const Draft& draft(std::size_t opening) {
    if (const auto known = drafts_.find(opening); known != drafts_.end()) return known->second;
    Draft made{.files = {opening}, .beneath = links_[opening].amends};
    for (std::size_t i = 0; i < made.files.size(); ++i) {
      for (const std::size_t used : links_[made.files[i]].uses) {
        auto& list = links_[used].opens_layer ? made.beneath : made.files;
        if (std::find(list.begin(), list.end(), used) == list.end()) list.push_back(used);
      }
    }
    for (const std::size_t lower : made.beneath) {
      const std::size_t depth = draft(lower).depth + 1;
      if (links_[lower].is_module == links_[opening].is_module) made.depth = std::max(made.depth, depth);
    }
    return drafts_.emplace(opening, std::move(made)).first->second;
  }

  void add_layer(const Draft& made, bool is_module) {
    Layer layer{.depth = made.depth, .is_library = is_module, .sees = std::vector<bool>(links_.size())};
    for (const std::size_t file : made.files) {
      // A part that two layers use counts once, as the first one's.
      const Stack::Home home{stack_.layers.size(), file};
      layer.sees[file] = true;
      layer.files.push_back(stack_.files[file].get());
      if (!stack_.homes.emplace(whole(file).file, home).second) continue;
      for (const SourcePtr& chart : links_[file].charts) {
        if (stack_.homes.emplace(chart.get(), home).second) stack_.charts.push_back(chart);
      }
    }
    for (const std::size_t opening : made.beneath) {
      const std::size_t lower = stack_.layer_of(whole(opening));
      if (!links_[opening].is_module) layer.amends.push_back(lower);
      for (std::size_t file = 0; file < links_.size(); ++file) {
        if (stack_.layers[lower].sees[file]) layer.sees[file] = true;
      }
    }
    stack_.layers.push_back(std::move(layer));
  }

  Stack& stack_;
  const std::vector<Links>& links_;
  std::map<std::size_t, Draft> drafts_;
};

}  // namespace

void make_layers(Stack& stack, const std::vector<Links>& links) {
  Layering(stack, links).run();
}

}  // namespace adjutant
