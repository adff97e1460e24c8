#include "hosts/wasm/host.hpp"

#include "base/source/diagnostic.hpp"

extern "C" {
/// The size of the answer; or -1 for none; or, for a refusal, -2 less the size of its words.
int host_ask(const char* verb, std::size_t verb_size, const char* subject, std::size_t subject_size,
             const char* bytes, std::size_t size);
/// Copies that answer, or those words.
void host_take(char* place);
}

namespace adjutant::wasm {

std::optional<std::string> ask_host(std::string_view verb, std::string_view subject, std::string_view bytes) {
  const int size =
      host_ask(verb.data(), verb.size(), subject.data(), subject.size(), bytes.data(), bytes.size());
  if (size == -1) return std::nullopt;
  std::string answer(static_cast<std::size_t>(size < 0 ? -2 - size : size), '\0');
  host_take(answer.data());
  if (size >= 0) return answer;
  const std::size_t end = answer.find('\0');
  refuse(Code::file, {}, answer.substr(0, end), answer.substr(end + 1));
}

}  // namespace adjutant::wasm
