// bench_process RUNS OUTPUT COMMAND…
//
// Runs a command several times, with what it prints going to the file OUTPUT. It gives the median CPU time
// in milliseconds, the median time by the clock, the most memory in MB, and the last exit status.

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

double milliseconds(const timeval& time) {
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_usec) / 1e3;
}

double median(std::vector<double> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

}  // namespace

int main(int argc, char** argv) {
  const long runs = argc > 3 ? std::strtol(argv[1], nullptr, 10) : 0;
  if (runs < 1) {
    std::fputs("Usage: bench_process RUNS OUTPUT COMMAND...\n", stderr);
    return 2;
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, argv[2], O_WRONLY | O_CREAT | O_TRUNC, 0644);

  std::vector<double> cpu;
  std::vector<double> wall;
  long kilobytes = 0;
  int status = 0;
  for (long run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    pid_t child = 0;
    rusage usage{};
    if (posix_spawnp(&child, argv[3], &actions, nullptr, argv + 3, environ) != 0 ||
        wait4(child, &status, 0, &usage) != child || !WIFEXITED(status)) {
      std::fprintf(stderr, "%s did not run to its end.\n", argv[3]);
      return 2;
    }
    wall.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    cpu.push_back(milliseconds(usage.ru_utime) + milliseconds(usage.ru_stime));
    kilobytes = std::max(kilobytes, usage.ru_maxrss);
  }
  std::printf("%.1f %.1f %.1f %d\n", median(cpu), median(wall), static_cast<double>(kilobytes) / 1024,
              WEXITSTATUS(status));
}
