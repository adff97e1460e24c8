#include "service/arguments/serve.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/source/limits.hpp"
#include "service/core/page_file.hpp"

namespace adjutant::service {
namespace {

using Message = nlohmann::json;

[[noreturn]] void refuse_message(std::string why) {
  refuse(Code::usage, {}, std::move(why),
         R"(A request is one line, such as {"id": 7, "args": ["odds", "2d6"]}.)");
}

Message read_message(std::string_view line) {
  const auto keep_shallow = [](int depth, Message::parse_event_t /*event*/, Message& /*parsed*/) {
    if (static_cast<std::size_t>(depth) > limits::nesting)
      refuse(Code::limit, {}, fmt::format("This is nested more than {} deep.", limits::nesting));
    return true;
  };
  Message message = Message::parse(line, keep_shallow, false);
  if (!message.is_object()) refuse_message("This line is not a JSON object.");
  return message;
}

bool holds_only_texts(const Message& items) {
  return std::all_of(items.begin(), items.end(), [](const Message& item) { return item.is_string(); });
}

void require_shape(const Message& message) {
  if (!message.contains("args") || !message["args"].is_array() || !holds_only_texts(message["args"]))
    refuse_message("A request needs `args`: a list of the words of a command, each as text.");
  if (message.contains("files") && (!message["files"].is_object() || !holds_only_texts(message["files"])))
    refuse_message("`files` must be an object that gives each path its text.");
  if (message.contains("despite_errors") && !message["despite_errors"].is_boolean())
    refuse_message("`despite_errors` must be true or false.");
}

Reply reply_to(const Commands& commands, const Message& message, const Context& context) {
  require_shape(message);
  const LaidFiles laid(context.workspace.files(),
                       message.value("files", std::map<std::string, std::string>()));
  return respond(commands, message["args"].get<Arguments>(), [&](Request& request) {
    if (request.has(watch_option))
      request.misused("A request gets one answer, so it cannot `--watch`.", "Ask again after each change.");
    request.despite_errors = message.value("despite_errors", false);
    request.options[json_option.name] = {"true"};
    request.keeps_files = false;
    return request.command->run(request, {context.workspace, context.job});
  });
}

report::Json result_json(const Reply& reply) {
  report::Json result = reply.json();
  report::Json files = report::Json::object();
  bool has_files = false;
  for (const MadeFile& file : reply.files) {
    const bool is_page = file.sort == MadeFile::Sort::page && reply.files.size() == 1;
    (is_page ? result : files).set(is_page ? "html" : file.path, file.bytes);
    has_files = !is_page;
  }
  return has_files ? result.set("files", files) : result;
}

}  // namespace

std::string serve_request(const Commands& commands, std::string_view request, const Context& context) {
  report::Json answer = report::Json::object();
  const Reply reply = or_refused([&] {
    const Message message = read_message(request);
    if (message.contains("id")) answer.set("id", report::Json::raw(message["id"].dump(-1, ' ', true)));
    const Reply found = reply_to(commands, message, context);
    // Putting it into words can run into a limit too.
    return Reply(Worded{found.exit, result_json(found).text()});
  });
  return answer.set("exit", static_cast<int>(reply.exit)).set("result", reply.json()).text();
}

}  // namespace adjutant::service
