#include "render/report/questions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace adjutant::report {
namespace {

std::vector<std::string> parameter_names(const Rule& rule) {
  std::vector<std::string> names;
  names.reserve(rule.parameters.size());
  for (const Field& parameter : rule.parameters) names.push_back(parameter.name);
  return names;
}

}  // namespace

void write_questions(Page& page, const std::vector<Askable>& questions) {
  if (questions.empty()) return;
  std::vector<Row> rows;
  for (const Askable& question : questions) {
    const Rule& rule = *question.rule;
    Text name(rule.name, Tone::strong);
    if (rule.is_function) name += rule.parameters.empty() ? "()" : "(…)";
    Text needs(fmt::format("{}", fmt::join(question.needs, ", ")));
    if (!question.optional.empty())
      needs.then({fmt::format("(optional: {})", fmt::join(question.optional, ", ")), Tone::faint}, " ");
    if (question.is_cut_short) needs.then("and more", " ");
    rows.push_back({name, needs.empty() ? Text("no facts", Tone::faint) : needs});
  }
  page.gap();
  page.line({"What you can ask, and what each may need", Tone::strong});
  page.columns(rows, 2);
}

Json questions_json(const std::vector<Askable>& questions) {
  return Json::array(questions, [](const Askable& question) {
    Json json = Json::object();
    json.set("name", question.rule->name).set("needs", question.needs).set("optional", question.optional);
    if (question.rule->is_function) json.set("parameters", parameter_names(*question.rule));
    if (question.is_cut_short) json.set("is_cut_short", true);
    return json;
  });
}

}  // namespace adjutant::report
