#include "hosts/wasm/terminal.hpp"

#include <fmt/format.h>

#include "base/source/text.hpp"
#include "hosts/wasm/host.hpp"
#include "service/core/page_file.hpp"

namespace adjutant::wasm {
namespace {

using service::Reply;

/// `stream` is `out` or `error`.
report::Look look_of(std::string_view stream) {
  report::Look look;
  const auto width = ask_host("widthOf", stream);
  if (width) look = {.colour = ask_host("hasColour").has_value(), .width = std::stoul(*width)};
  return look;
}

/// Says whether anybody still reads it.
bool print(std::string_view stream, std::string_view text) {
  return ask_host("print", stream, text).has_value();
}

class HostOutlet final : public service::Outlet {
public:
  HostOutlet() {
    remarks_look = look_of("error");
    is_attended = ask_host("widthOf", "error").has_value();
  }
  bool put(std::string_view answers) override { return print("out", answers); }
  void remark(std::string_view text) override { print("error", text); }
};

class HostPlayer final : public service::Player {
public:
  std::optional<std::string> answer(const service::Prompt& prompt) override {
    print("out", service::on_page(look_of("out"), [&](report::Page& page) {
            if (!has_begun_) page.paragraph({"Type ? for what you do not know.", report::Tone::faint});
            for (const report::Text& line : prompt.lines) page.paragraph(line);
          }));
    has_begun_ = true;
    return ask_host("readLine", printable(prompt.name) + "? ");
  }
  void hear_objection(const Diagnostics& why) override {
    print(
        "out", service::on_page(look_of("out"), [&](report::Page& page) {
          for (const Diagnostic& one : why)
            page.paragraph(report::prose(one.message, report::Tone::bad).then(report::prose(one.hint), " "));
        }));
  }

private:
  bool has_begun_ = false;
};

void write_file(const service::MadeFile& file) {
  using Sort = service::MadeFile::Sort;
  ask_host(file.sort == Sort::fresh       ? "writeNew"
           : file.sort == Sort::in_folder ? "writeInFolder"
                                          : "write",
           file.path, file.bytes);
}

Reply perform(const service::Request& request) {
  if (request.has(service::watch_option))
    ask_host("watch", request.has(service::json_option) ? "json" : "text");
  HostPlayer player;
  HostOutlet outlet;
  const bool may_converse = !request.has(service::json_option) && ask_host("canConverse").has_value();
  const std::string_view activity = request.command->activity;
  const Job job{.on_progress = [&](const Progress& so_far) {
    if (outlet.is_attended && !activity.empty())
      ask_host("progress", activity, fmt::format("{} {}", so_far.done, so_far.total));
  }};
  Reply reply = request.command->run(request, {workspace(), job, may_converse ? &player : nullptr, &outlet});
  service::write_each(reply.files, write_file);
  return reply;
}

service::Exit show(const Reply& reply, bool as_json) {
  const Reply shown = service::or_refused([&] {
    print("out", service::printed(reply, as_json, look_of("out")));
    if (!as_json) print("error", reply.remarks(look_of("error")));
    return Reply(service::Streamed{reply.exit});
  });
  return shown.as<service::Refused>() != nullptr ? show(shown, as_json) : shown.exit;
}

}  // namespace

service::Exit run_at_terminal(const service::Commands& commands, const service::Arguments& arguments) {
  return show(
      service::respond(commands, arguments, [](service::Request& request) { return perform(request); }),
      service::wants_json(arguments));
}

}  // namespace adjutant::wasm
