// Reads JSON event by event, so that a number keeps the digits it was written with, and a repeated key
// is seen.

#include "engines/umpire/situation_file.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <sstream>

#include "base/source/limits.hpp"
#include "base/source/text.hpp"

namespace adjutant {
namespace {

using Json = nlohmann::json;

bool are_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string_view without_sign(std::string_view text) {
  return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

/// Whether the text stays one item when it is put between commas.
bool is_one_item(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    if (c == '(' || c == '[') ++depth;
    if (c == ')' || c == ']') --depth;
    if (depth < 0 || (c == ',' && depth == 0)) return false;
  }
  return depth == 0 && !trimmed(text).empty();
}

/// Objects outside any list make dotted names. A list becomes the text of one value, in which an object is
/// `(field = value)`: the record's name may be left out where a cell's type says it.
class SettingGatherer final : public Json::json_sax_t {
public:
  explicit SettingGatherer(const SourceFile& file) : file_(file) {}

  bool null() override { return is_in_list() ? put("?") : put(std::nullopt); }
  bool boolean(bool truth) override { return put(truth ? "yes" : "no"); }
  bool number_integer(number_integer_t number) override { return put(std::to_string(number)); }
  bool number_unsigned(number_unsigned_t number) override { return put(std::to_string(number)); }
  bool number_float(number_float_t /*approximate*/, const string_t& written) override {
    return put(without_exponent(written));
  }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool string(string_t& text) override {
    return put(is_in_list() && !is_one_item(text) ? '"' + text + '"' : text);
  }

  bool key(string_t& name) override {
    open_.back().key = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open({.is_text = is_in_list()}); }
  bool start_array(std::size_t /*size*/) override {
    if (open_.empty()) refuse_whole();
    return open({.is_text = true, .is_list = true});
  }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool parse_error(std::size_t read, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    const std::string& text = file_.text();
    std::size_t at = std::min(read, text.size());
    while (at > 0 && (text[--at] & 0xC0) == 0x80) {
    }
    refuse(
        Code::situation, Span::of(file_, at, at), "This is not JSON from here on.",
        R"(A situation looks like {"range": 12, "moved": "yes"}: with straight double quotes, and no comma after the last value.)");
  }

  std::vector<Setting> settings;

private:
  struct Open {
    bool is_text = false;
    bool is_list = false;
    std::string key;
    std::string text;
  };

  bool is_in_list() const { return !open_.empty() && open_.back().is_text; }

  [[noreturn]] void refuse_whole() const {
    refuse(Code::situation, Span::of(file_, 0, 0), "A situation file holds one JSON object.",
           R"(For example: {"range": 12, "moved": "yes"}.)");
  }

  bool open(Open next) {
    if (open_.size() >= limits::nesting)
      refuse(Code::limit, Span::of(file_, 0, 0),
             fmt::format("This is nested more than {} deep.", limits::nesting));
    open_.push_back(std::move(next));
    return true;
  }

  bool close() {
    const Open done = std::move(open_.back());
    open_.pop_back();
    return !done.is_text || put(fmt::format(fmt::runtime(done.is_list ? "[{}]" : "({})"), done.text));
  }

  bool put(const std::optional<std::string>& text) {
    if (open_.empty()) refuse_whole();
    if (!text) return true;
    if (Open& inner = open_.back(); inner.is_text) {
      inner.text += fmt::format("{}{}{}", inner.text.empty() ? "" : ", ",
                                inner.is_list ? "" : inner.key + " = ", *text);
      return true;
    }
    std::string name;
    for (const Open& outer : open_) name.append(name.empty() ? "" : ".").append(outer.key);
    bytes_ += name.size();
    if (settings.size() >= limits::inputs || bytes_ > limits::file_bytes) {
      refuse(Code::limit, Span::of(file_, 0, 0),
             fmt::format("A situation may give at most {} values.", limits::inputs));
    }
    settings.push_back({std::move(name), *text});
    return true;
  }

  const SourceFile& file_;
  std::vector<Open> open_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::string without_exponent(std::string_view written, char point) {
  const std::size_t mark = written.find_first_of("eE");
  if (mark == std::string_view::npos) return std::string(written);
  const std::vector<std::string_view> parts = split(without_sign(written.substr(0, mark)), point);
  const std::string power(written.substr(mark + 1));
  const long exponent = std::strtol(power.c_str(), nullptr, 10);
  const auto most = static_cast<long>(limits::written_digits);
  if (parts.empty() || parts.size() > 2 || !are_digits(parts.front()) || !are_digits(parts.back()) ||
      !are_digits(without_sign(power)) || exponent > most || exponent < -most)
    return std::string(written);
  const std::string zeros(static_cast<std::size_t>(std::labs(exponent)) + 1, '0');
  std::string figures =
      fmt::format("{0}{1}{2}{0}", zeros, parts.front(), parts.size() == 2 ? parts.back() : "");
  figures.insert(static_cast<std::size_t>(static_cast<long>(zeros.size() + parts.front().size()) + exponent),
                 1, point);
  figures.erase(figures.find_last_not_of('0') + 1);
  figures.erase(0, std::min(figures.find_first_not_of('0'), figures.find(point) - 1));
  if (figures.ends_with(point)) figures.pop_back();
  // Three figures after a comma could be read as thousands.
  if (point == ',' && figures.size() > 3 && figures[figures.size() - 4] == point) figures += '0';
  return (written.starts_with('-') ? "-" : "") + figures;
}

std::optional<std::pair<std::size_t, std::size_t>> after_key(std::string_view object, std::string_view key) {
  using Event = Json::parse_event_t;
  std::istringstream text{std::string(object)};
  std::optional<std::pair<std::size_t, std::size_t>> found;
  bool is_inside = false;
  const auto watch = [&](int depth, Event event, Json& parsed) {
    if (depth != 1) return true;
    const auto at = static_cast<std::size_t>(static_cast<std::streamoff>(text.tellg()));
    if (event == Event::key) is_inside = parsed.get_ref<const std::string&>() == key;
    if (is_inside && event == Event::key) found.emplace(at, at);
    // A number is known to have ended only once the next character has been read.
    if (is_inside) found->second = at - (parsed.is_number() ? 1 : 0);
    return true;
  };
  return Json::parse(text, watch, false).is_discarded() ? std::nullopt : found;
}

std::vector<Setting> parse_situation_file(const std::string& path, std::string_view bytes) {
  const SourcePtr file = SourceFile::make(path, bytes);
  SettingGatherer gatherer(*file);
  Json::sax_parse(file->text(), &gatherer);
  return std::move(gatherer.settings);
}

}  // namespace adjutant
