#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source/diagnostic.hpp"
#include "base/source/job.hpp"
#include "render/document/page.hpp"
#include "service/core/workspace.hpp"

namespace adjutant::service {

struct Prompt {
  std::string name;
  /// What it is, what it may be, and how to answer.
  std::vector<report::Text> lines;
  /// Whole answers, for completion.
  std::vector<std::string> choices;
};

/// Someone who can be asked for what a ruling needs.
class Player {
public:
  virtual ~Player() = default;
  /// Nothing, if they will answer no more.
  virtual std::optional<std::string> answer(const Prompt& prompt) = 0;
  virtual void hear_objection(const Diagnostics& why) = 0;
};

/// Takes the answers to a file of situations as they come, so that they need not all be held.
class Outlet {
public:
  virtual ~Outlet() = default;
  /// Says no once nobody reads them.
  virtual bool put(std::string_view answers) = 0;
  virtual void remark(std::string_view text) = 0;

  report::Look remarks_look;
  /// A person sees the remarks, and not a program or a log.
  bool is_attended = false;
};

/// What a host lends a command.
struct Context {
  Workspace& workspace;
  Job job;
  /// Without one, a ruling says what it needs.
  Player* player = nullptr;
  /// Without one, the reply holds every answer.
  Outlet* outlet = nullptr;

  const Storage& files() const { return workspace.files(); }
};

}  // namespace adjutant::service
