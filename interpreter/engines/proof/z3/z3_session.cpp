#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <thread>

#include "engines/proof/solving/smt.hpp"
#include "engines/proof/z3/z3_library.hpp"

namespace adjutant::proof {
namespace {

/// While it solves, Z3 takes Ctrl-C for itself, and with two threads it may never hand it back.
class KeyboardKeeper {
public:
  KeyboardKeeper() {
    const std::lock_guard turn(mutex);
    if (runs++ == 0) sigaction(SIGINT, nullptr, &hosts);
  }
  ~KeyboardKeeper() {
    const std::lock_guard turn(mutex);
    --runs;
    sigaction(SIGINT, &hosts, nullptr);
  }
  KeyboardKeeper(const KeyboardKeeper&) = delete;
  KeyboardKeeper& operator=(const KeyboardKeeper&) = delete;

  static void hand_back() {
    const std::lock_guard turn(mutex);
    if (runs > 0) sigaction(SIGINT, &hosts, nullptr);
  }

private:
  static inline std::mutex mutex;
  static inline int runs = 0;
  static inline struct sigaction hosts {};
};

class Z3Session final : public SmtSession {
public:
  Z3Session() : context_(new_context()), watcher_([this] { keep_watch(); }) {}
  ~Z3Session() override {
    {
      const std::lock_guard turn(mutex_);
      is_closing_ = true;
    }
    wake_.notify_one();
    watcher_.join();
    z3().del_context(context_);
  }
  Z3Session(const Z3Session&) = delete;
  Z3Session& operator=(const Z3Session&) = delete;

  std::string run(const std::string& commands, const SmtGuard& guard) override {
    const KeyboardKeeper keeper;
    watch(&guard);
    const char* reply = z3().eval_smtlib2_string(context_, commands.c_str());
    watch(nullptr);
    return reply == nullptr || was_broken_off_ || z3().get_error_code(context_) != Z3_OK ? "" : reply;
  }

private:
  static Z3_context new_context() {
    Z3_config config = z3().mk_config();
    Z3_context context = z3().mk_context_rc(config);
    z3().del_config(config);
    z3().set_error_handler(context, nullptr);
    return context;
  }

  void watch(const SmtGuard* guard) {
    const std::lock_guard turn(mutex_);
    guard_ = guard;
  }

  void keep_watch() {
    std::unique_lock turn(mutex_);
    while (!wake_.wait_for(turn, std::chrono::milliseconds(10), [this] { return is_closing_; })) {
      if (guard_ == nullptr) continue;
      KeyboardKeeper::hand_back();
      const double megabytes = static_cast<double>(z3().get_estimated_alloc_size()) / 1e6;
      if (megabytes <= guard_->megabytes && !guard_->should_stop()) continue;
      was_broken_off_ = true;
      z3().interrupt(context_);
    }
  }

  Z3_context context_;
  std::mutex mutex_;
  std::condition_variable wake_;
  const SmtGuard* guard_ = nullptr;
  bool was_broken_off_ = false;
  bool is_closing_ = false;
  std::thread watcher_;
};

}  // namespace

std::unique_ptr<SmtSession> open_smt_session() {
  return std::make_unique<Z3Session>();
}

}  // namespace adjutant::proof
