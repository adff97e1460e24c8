#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/source/function_ref.hpp"
#include "render/document/page.hpp"
#include "render/report/json.hpp"

namespace adjutant::service {

enum class Exit : std::uint8_t {
  fine = 0,
  /// An error, a difference, a failed example or a fault of the rules.
  found = 1,
  could_not_run = 2,
  unknown = 3,
};

/// What a command made. Writing it is the host's part.
struct MadeFile {
  enum class Sort : std::uint8_t {
    page,
    /// It takes the place of the file that was read.
    rewritten,
    /// It must not take the place of anything.
    fresh,
    /// Its folder is made, if need be.
    in_folder,
  };
  Sort sort = Sort::page;
  std::string path;
  std::string bytes;
};

/// What a command found. A result is a plain struct, which has
///
///   Exit exit() const;
///   report::Json json() const;                       all that `--json` prints
///   std::string text(const report::Look&) const;     all that is printed otherwise
///   std::string remarks(const report::Look&) const;  if it has any: what goes to standard error beside that
///
/// Nothing is put into words until it is asked for.
class Reply {
public:
  template <class Result>
    requires requires(const Result& result) { result.exit(); }
  Reply(Result result, std::vector<MadeFile> made = {})
      : exit(result.exit()),
        files(std::move(made)),
        held_(std::make_shared<const Holder<Result>>(std::move(result))) {}

  report::Json json() const { return held_->json(); }
  std::string text(const report::Look& look) const { return held_->text(look); }
  std::string remarks(const report::Look& look) const { return held_->remarks(look); }
  /// Null if the result is of another type.
  template <class Result>
  const Result* as() const {
    const auto* holder = dynamic_cast<const Holder<Result>*>(held_.get());
    return holder != nullptr ? &holder->result : nullptr;
  }

  Exit exit;
  /// To be written before the result is shown.
  std::vector<MadeFile> files;

private:
  struct Held {
    virtual ~Held() = default;
    virtual report::Json json() const = 0;
    virtual std::string text(const report::Look& look) const = 0;
    virtual std::string remarks(const report::Look& look) const = 0;
  };

  template <class Result>
  struct Holder final : Held {
    explicit Holder(Result found) : result(std::move(found)) {}
    report::Json json() const override { return result.json(); }
    std::string text(const report::Look& look) const override { return result.text(look); }
    std::string remarks(const report::Look& look) const override {
      if constexpr (requires { result.remarks(look); }) return result.remarks(look);
      return {};
    }
    Result result;
  };

  std::shared_ptr<const Held> held_;
};

/// The result of a command that could not run.
struct Refused {
  Diagnostics findings;

  Exit exit() const { return Exit::could_not_run; }
  report::Json json() const;
  std::string text(const report::Look& /*look*/) const { return {}; }
  std::string remarks(const report::Look& look) const;
};

/// A result that was put into words as it was found, in the one form that was asked for.
struct Worded {
  Exit status;
  std::string answer;
  std::string beside;

  Exit exit() const { return status; }
  report::Json json() const { return report::Json::raw(answer); }
  std::string text(const report::Look& /*look*/) const { return answer; }
  std::string remarks(const report::Look& /*look*/) const { return beside; }
};

/// The reply of a command that answers only programs.
inline Reply answered(const report::Json& json) {
  return Worded{Exit::fine, json.text()};
}

/// The result of a command whose answer has all gone to the host's Outlet. There is nothing left to print.
struct Streamed {
  Exit status;

  Exit exit() const { return status; }
  report::Json json() const { return report::Json::object(); }
  std::string text(const report::Look& /*look*/) const { return {}; }
};

/// What `work` gives, or else why it could not. Only Cancelled is thrown.
Reply or_refused(FunctionRef<Reply()> work);

/// The text of a page that `write` fills.
std::string on_page(const report::Look& look, FunctionRef<void(report::Page&)> write);

}  // namespace adjutant::service
