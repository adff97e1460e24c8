#include "service/asking/question.hpp"

#include "engines/umpire/giving.hpp"
#include "service/core/words.hpp"

namespace adjutant::service {

Posed pose(const Request& request, const Context& context) {
  const report::Asked asked = read_question(request, context);
  Posed posed = pose(context.workspace.game(asked.paths, request.despite_errors), asked, context.files());
  if (!request.has(example_option)) return posed;
  const std::vector<Setting> kept =
      posed.circumstances.start_from(settings_of_example(*posed.game, request.text(example_option)));
  posed.asked.given.insert(posed.asked.given.begin(), kept.begin(), kept.end());
  return posed;
}

}  // namespace adjutant::service
