#include "service/amending/act.hpp"

#include <nlohmann/json.hpp>

namespace adjutant::amending {

Act read_act(std::string_view json) {
  using Sent = nlohmann::json;
  using Texts = std::vector<std::string>;
  try {
    const Sent sent = Sent::parse(json);
    Act act{.verb = sent.value("verb", ""),
            .rule = sent.value("rule", ""),
            .is_type = sent.value("is_type", false),
            .clause = sent.value("clause", ""),
            .row = sent.value("row", ""),
            .column = sent.value("column", ""),
            .value = sent.value("value", ""),
            .words = sent.value("words", ""),
            .is_any = sent.value("is_any", false),
            .prevails = sent.value("prevails", false),
            .rows = sent.value("rows", Texts()),
            .columns = sent.value("columns", Texts()),
            .cells = sent.value("cells", Texts()),
            .sort = sent.value("sort", ""),
            .query = sent.value("query", ""),
            .file = sent.value("file", "")};
    for (const Sent& term : sent.value("terms", Sent::array())) {
      act.terms.push_back({term.value("text", ""), term.value("new_fact", ""), term.value("subject", ""),
                           term.value("test", ""), term.value("value", "")});
    }
    for (const Sent& choice : sent.value("choices", Sent::array()))
      act.choices.push_back({choice.value("name", ""), choice.value("reading", "")});
    const Sent settings = sent.value("settings", Sent::object());
    for (const auto& setting : settings.items())
      act.settings.push_back({setting.key(), setting.value().get<std::string>()});
    return act;
  } catch (const Sent::exception&) {
    refuse(Code::usage, {}, "This is not an act of the Rules view.");
  }
}

}  // namespace adjutant::amending
