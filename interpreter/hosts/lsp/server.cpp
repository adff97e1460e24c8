#include "hosts/lsp/server.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <deque>
#include <mutex>
#include <nlohmann/json.hpp>
#include <stdexcept>
#include <utility>

#include "base/source/limits.hpp"
#include "hosts/lsp/editor.hpp"
#include "hosts/lsp/progress.hpp"
#include "hosts/lsp/uris.hpp"
#include "hosts/lsp/utf16.hpp"

namespace adjutant::lsp {
namespace {

enum class Failure : int {
  not_json = -32700,
  not_a_request = -32600,
  no_such_method = -32601,
  bad_params = -32602,
  internal = -32603,
  not_initialized = -32002,
  cancelled = -32800,
  refused = -32803,
};

struct Failed {
  Failure code;
  std::string message;
};

/// Discarded if it is not JSON, or is nested past the limit.
Message parsed(std::string_view text) {
  bool is_too_deep = false;
  const auto keep_shallow = [&](int depth, Message::parse_event_t /*event*/, Message& /*parsed*/) {
    is_too_deep = is_too_deep || static_cast<std::size_t>(depth) > limits::nesting;
    return !is_too_deep;
  };
  Message message = Message::parse(with_stand_ins(text), keep_shallow, false);
  return is_too_deep ? Message(Message::value_t::discarded) : std::move(message);
}

std::string told(const Diagnostic& why) {
  const std::string place = why.place.file
                                ? fmt::format("{}, line {}: ", editing::file_name(why.place.file->path()),
                                              why.place.span.position().line)
                                : "";
  return place + why.message;
}

std::optional<Failed> failure_of(FunctionRef<void()> work) {
  try {
    work();
    return std::nullopt;
  } catch (const Failed& failed) {
    return failed;
  } catch (const Cancelled& stopped) {
    return Failed{Failure::cancelled, stopped.what()};
  } catch (const Refusal& refusal) {
    return Failed{Failure::refused, told(refusal.diagnostics.front())};
  } catch (const Message::exception& error) {
    return Failed{Failure::bad_params, error.what()};
  } catch (const std::invalid_argument& error) {
    return Failed{Failure::bad_params, error.what()};
  } catch (const std::exception& error) {
    return Failed{Failure::internal,
                  fmt::format("Something went wrong in Adjutant itself: {}.", error.what())};
  }
}

/// Asks the host for news at most a hundred times a second, and keeps to a yes.
Job job_that_stops(const Server::Listen& listen, std::function<bool(bool is_heard)> should_stop) {
  using Clock = std::chrono::steady_clock;
  struct Watch {
    std::mutex turn;
    Clock::time_point next = Clock::now();
    bool has_stopped = false;
  };
  if (!listen) return {};
  return {.should_stop = [&listen, should_stop = std::move(should_stop), watch = std::make_shared<Watch>()] {
    const std::lock_guard turn(watch->turn);
    if (watch->has_stopped || Clock::now() < watch->next) return watch->has_stopped;
    watch->next = Clock::now() + std::chrono::milliseconds(10);
    return watch->has_stopped = should_stop(listen());
  }};
}

}  // namespace

class Server::State {
public:
  enum class Phase : std::uint8_t { unborn, running, shut_down };

  State(const service::Storage* files, Send send, Settings settings)
      : editor_(files, std::move(settings)), send_(std::move(send)) {}

  void receive(std::string_view text) {
    Message message = parsed(text);
    const bool is_object = message.is_object();
    // Nothing hangs on the editor's answers to our own requests.
    if (is_object && !message.contains("method") && (message.contains("result") || message.contains("error")))
      return;
    if (!is_object || message.value("method", Message()) != "$/cancelRequest") {
      queue_.push_back({std::move(message)});
      return;
    }
    const Message params = message.value("params", Message());
    for (Queued& queued : queue_) {
      if (params.contains("id") && queued.message.contains("id") &&
          queued.message.at("id") == params.at("id"))
        queued.is_cancelled = true;
    }
  }

  void answer(const Listen& listen) {
    // A message stays at the front while it is dealt with, so that it can still be cancelled.
    for (; !queue_.empty() && !has_exited; queue_.pop_front()) deal_with(queue_.front(), listen);
    if (phase == Phase::running && std::exchange(is_dirty_, false)) log_failure([&] { publish(); });
  }

  bool has_idle_work() {
    bool has_any = false;
    if (phase == Phase::running && editor_.settings.check)
      log_failure([&] { has_any = editor_.session.has_unchecked(); });
    return has_any;
  }

  void work_while_idle(const Listen& listen) {
    if (!has_idle_work() || !queue_.empty()) return;
    Job job = job_that_stops(listen, [&](bool is_heard) { return !is_heard || !queue_.empty(); });
    ProgressReport progress([this](Json message) { send(std::move(message)); },
                            fmt::format("check {}", ++checks_));
    if (editor_.can("/window/workDoneProgress"))
      job.on_progress = [&](const Progress& so_far) { progress.advance(so_far); };
    log_failure([&] {
      editor_.session.check_next(job);
      publish();
    });
    progress.end();
  }

  Phase phase = Phase::unborn;
  bool has_exited = false;

private:
  struct Queued {
    Message message;
    bool is_cancelled = false;
  };

  void send(Json message) const { send_(message.set("jsonrpc", "2.0").text()); }
  void notify(std::string_view method, const Json& params) const {
    send(Json::object().set("method", method).set("params", params));
  }

  void log_failure(FunctionRef<void()> work) const {
    const auto failed = failure_of(work);
    if (failed && failed->code != Failure::cancelled)
      notify("window/logMessage", Json::object().set("type", 1).set("message", failed->message));
  }

  void deal_with(const Queued& queued, const Listen& listen) {
    static const Message no_params = Message::object();
    const Message& message = queued.message;
    const bool has_method = message.contains("method") && message.at("method").is_string();
    const bool has_id =
        message.contains("id") && (message.at("id").is_number() || message.at("id").is_string());
    const Message& params = message.contains("params") ? message.at("params") : no_params;
    if (has_method && !message.contains("id"))
      return log_failure([&] { hear(message.at("method"), params); });

    Json reply = Json::object().set("id", Json::raw(has_id ? message.at("id").dump() : "null"));
    const auto failed = failure_of([&] {
      if (message.is_discarded()) throw Failed{Failure::not_json, "This is not JSON that I can read."};
      if (!has_method || !has_id)
        throw Failed{Failure::not_a_request, "A request has a `method` and an `id`."};
      if (queued.is_cancelled) throw Cancelled();
      const Job job = job_that_stops(listen, [&](bool /*is_heard*/) { return queued.is_cancelled; });
      reply.set("result", result_of(message.at("method"), params, job));
    });
    if (failed)
      reply.set("error",
                Json::object().set("code", static_cast<int>(failed->code)).set("message", failed->message));
    send(std::move(reply));
  }

  Json result_of(const std::string& name, const Message& params, const Job& job) {
    if (phase == Phase::unborn && name == "initialize") return initialize(params);
    if (phase == Phase::unborn) throw Failed{Failure::not_initialized, "`initialize` comes first."};
    if (phase == Phase::shut_down || name == "initialize")
      throw Failed{Failure::not_a_request, fmt::format("It is too late for `{}`.", name)};
    if (name == "shutdown") {
      phase = Phase::shut_down;
      return Json::raw("null");
    }
    const Method method = method_named(name);
    if (method == nullptr) throw Failed{Failure::no_such_method, fmt::format("I do not serve `{}`.", name)};
    // It may find that files have changed on disk.
    is_dirty_ = is_dirty_ || name == "textDocument/rename";
    return method(editor_, params, job);
  }

  Json initialize(const Message& params) {
    editor_.capabilities = std::make_shared<const Message>(params.value("capabilities", Message::object()));
    if (const Message options = params.value("initializationOptions", Message()); options.is_object()) {
      editor_.settings.check = options.value("check", editor_.settings.check);
      editor_.settings.bundled_uri = options.value("bundledUri", editor_.settings.bundled_uri);
    }
    Message folders = params.value("workspaceFolders", Message());
    if (const Message root = params.value("rootUri", Message()); folders.empty() && root.is_string())
      folders = Message::array({Message::object({{"uri", root}})});
    change_folders(folders, {});
    phase = Phase::running;
    return server_json();
  }

  void change_folders(const Message& added, const Message& removed) {
    for (const Message& folder : removed)
      std::erase(folders_, path_of_uri(folder.at("uri").get<std::string>()).value_or(""));
    for (const Message& folder : added) {
      if (const auto path = path_of_uri(folder.at("uri").get<std::string>())) folders_.push_back(*path);
    }
    editor_.session.set_folders(folders_);
  }

  void hear(const std::string& name, const Message& params) {
    has_exited = name == "exit";
    if (phase != Phase::running) return;
    is_dirty_ = true;
    if (name == "initialized") {
      ask_to_watch();
    } else if (name == "textDocument/didOpen") {
      const Message& opened = params.at("textDocument");
      const std::string path = editor_.documents.open(
          {opened.at("uri"), version_in(opened), to_units(opened.at("text").get_ref<const std::string&>())},
          opened.value("languageId", "") == "adjutant");
      editor_.session.lay(path, to_utf8(editor_.documents.at(path)->text));
    } else if (name == "textDocument/didChange") {
      change(params);
    } else if (name == "textDocument/didClose") {
      const std::string path = editor_.path_in(params);
      if (!path.empty()) editor_.session.lay(path, std::nullopt);
      editor_.documents.close(path);
    } else if (name == "textDocument/didSave" || name == "workspace/didChangeWatchedFiles") {
      editor_.session.reread();
    } else if (name == "workspace/didChangeWorkspaceFolders") {
      change_folders(params.at("event").at("added"), params.at("event").at("removed"));
    }
  }

  static std::int64_t version_in(const Message& document) {
    if (!document.at("version").is_number_integer())
      throw std::invalid_argument("A version is a whole number.");
    return document.at("version");
  }

  /// All of its changes are made, or none.
  void change(const Message& params) {
    const std::string path = editor_.path_in(params);
    Document* open = editor_.documents.at(path);
    if (open == nullptr) throw std::invalid_argument("A document was changed that is not open.");
    Document changed{open->uri, version_in(params.at("textDocument")), open->text};
    if (changed.version <= open->version) throw std::invalid_argument("A change came to an older version.");
    for (const Message& edit : params.at("contentChanges")) {
      const auto& text = edit.at("text").get_ref<const std::string&>();
      if (!edit.contains("range") || edit.at("range").is_null()) {
        changed.text = to_units(text);
      } else {
        changed.replace(position_in(edit.at("range").at("start")), position_in(edit.at("range").at("end")),
                        text);
      }
    }
    *open = std::move(changed);
    editor_.session.lay(path, to_utf8(open->text));
  }

  void ask_to_watch() const {
    if (!editor_.can("/workspace/didChangeWatchedFiles/dynamicRegistration")) return;
    const Json params =
        Json::raw(R"({"registrations": [{"id": "files", "method": "workspace/didChangeWatchedFiles", )"
                  R"("registerOptions": {"watchers": [{"globPattern": "**/*.{rules,csv,tsv,txt,md}"}]}}]})");
    send(Json::object().set("id", "files").set("method", "client/registerCapability").set("params", params));
  }

  /// For each file whose problems or version differ from what the editor was last told.
  void publish() {
    auto problems = editor_.session.problems();
    for (const std::string& path : editor_.session.open_files()) problems[path];
    std::map<std::string, std::string> now;
    for (const auto& [path, own] : problems) {
      const std::string uri = editor_.documents.uri_of(path);
      Json params = Json::object().set("uri", uri);
      if (const Document* open = editor_.documents.at(path)) params.set("version", open->version);
      params.set("diagnostics",
                 Json::array(own, [&](const auto& one) { return editor_.diagnostic_json(one); }));
      now[uri] = params.text();
    }
    // Clearing comes first, since a file that is opened may get another spelling of its URI.
    for (const auto& old : published_) {
      if (!now.contains(old.first))
        notify("textDocument/publishDiagnostics",
               Json::object().set("uri", old.first).set("diagnostics", Json::array()));
    }
    for (const auto& [uri, params] : now) {
      if (published_[uri] != params) notify("textDocument/publishDiagnostics", Json::raw(params));
    }
    published_ = std::move(now);
  }

  Editor editor_;
  Send send_;
  std::deque<Queued> queue_;
  std::vector<std::string> folders_;
  bool is_dirty_ = false;
  std::size_t checks_ = 0;
  /// By URI.
  std::map<std::string, std::string> published_;
};

Server::Server(const service::Storage* files, Send send, Settings settings)
    : state_(std::make_unique<State>(files, std::move(send), std::move(settings))) {}

Server::~Server() = default;

void Server::receive(std::string_view message) {
  state_->receive(message);
}

void Server::answer(const Listen& listen) {
  state_->answer(listen);
}

bool Server::has_idle_work() {
  return state_->has_idle_work();
}

void Server::work_while_idle(const Listen& listen) {
  state_->work_while_idle(listen);
}

bool Server::was_shut_down() const {
  return state_->phase == State::Phase::shut_down;
}

bool Server::has_exited() const {
  return state_->has_exited;
}

}  // namespace adjutant::lsp
