#pragma once

#include <map>
#include <string>
#include <vector>

#include "render/report/json.hpp"
#include "service/form/form.hpp"

namespace adjutant::web {

/// Answers all that the phone page asks about one stack of layers. page/types.d.ts describes the replies.
/// Each method may throw a Refusal.
class Desk {
public:
  explicit Desk(GamePtr game) : whole_(std::move(game)) {}

  /// The layers, the worked examples and the names of the options.
  report::Json contents() const;
  report::Json questions(const std::vector<std::string>& layers);
  /// The enquiry that sets an example up.
  report::Json example(const std::string& name);
  /// With the controls that bear on it.
  report::Json ruling(const Enquiry& enquiry);
  report::Json odds(const Enquiry& enquiry);

private:
  const Game& game_of(const std::vector<std::string>& layers);

  GamePtr whole_;
  /// By their top layers.
  std::map<std::vector<std::size_t>, GamePtr> games_;
};

}  // namespace adjutant::web
