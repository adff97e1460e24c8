#include "clicker.hpp"

#include "service/amending/commands.hpp"
#include "service/arguments/serve.hpp"
#include "service/core/context.hpp"

namespace adjutant::test {

Clicker::Clicker(const Texts& texts, std::string rules, bool is_own_layer)
    : files(texts.begin(), texts.end()), top(std::move(rules)), is_own(is_own_layer) {}

Sent Clicker::ask(std::vector<std::string> args) {
  if (!top.empty()) args.insert(args.end(), {"--rules", top});
  if (is_own && args.front().starts_with("rules-")) args.emplace_back("--own");
  const Sent request{{"args", args}, {"files", files}};
  return Sent::parse(
      service::serve_request(service::amending_commands(), request.dump(), {workspace_}))["result"];
}

std::string Clicker::act(const Sent& sent) {
  const Sent answer = ask({"rules-edit", sent.dump()});
  if (answer["status"] == "error") return answer["findings"][0]["message"];
  for (const auto& file : answer["files"].items()) files[file.key()] = file.value();
  if (answer["files"].empty()) return "";
  top = answer["layer"];
  is_own = true;
  return "";
}

std::string Clicker::added_by(const Sent& sent) {
  const std::string before = is_own ? files[top] : "";
  const std::string why = act(sent);
  if (!why.empty()) return "refused: " + why;
  return files[top].starts_with(before) ? files[top].substr(before.size()) : "rewritten: " + files[top];
}

GamePtr Clicker::game() {
  for (const auto& [path, text] : files) workspace_.files().lay(path, text);
  return workspace_.game({top});
}

}  // namespace adjutant::test
