#include "service/core/request.hpp"

#include <fmt/format.h>

#include <charconv>

#include "base/source/diagnostic.hpp"

namespace adjutant::service {

std::vector<std::string> Request::all(const Option& option) const {
  return has(option) ? options.at(option.name) : std::vector<std::string>();
}

std::string Request::text(const Option& option) const {
  return has(option) ? options.at(option.name).front() : std::string();
}

std::optional<std::uint64_t> Request::number(const Option& option, std::uint64_t least,
                                             std::uint64_t most) const {
  if (!has(option)) return std::nullopt;
  const std::string digits = text(option);
  const char* end = digits.data() + digits.size();
  std::uint64_t value = 0;
  const auto read = std::from_chars(digits.data(), end, value);
  if (read.ec != std::errc() || read.ptr != end || value < least || value > most) {
    misused(fmt::format("`{}` takes a whole number from {} to {}, and `{}` is not one.", option.name, least,
                        most, digits));
  }
  return value;
}

void Request::misused(std::string message, std::string hint) const {
  if (hint.empty()) {
    hint = fmt::format("For example: `adjutant {}`\nSee `adjutant {} --help` for more.",
                       command->examples.front().words, command->name);
  }
  refuse(Code::usage, {}, std::move(message), std::move(hint));
}

std::vector<Option> options_of(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(json_option);
  options.push_back(help_option);
  return options;
}

std::string_view version() {
  return ADJUTANT_VERSION;
}

}  // namespace adjutant::service
