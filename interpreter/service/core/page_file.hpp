#pragma once

// What the commands that make a page share.

#include <string>
#include <string_view>
#include <vector>

#include "service/core/reply.hpp"
#include "service/core/request.hpp"
#include "service/core/storage.hpp"

namespace adjutant::service {

inline constexpr Option output_option{"-o", "PAGE", "Write the page to this file, such as sheet.html."};

struct PageResult {
  std::string path;
  /// What to do with it.
  std::string_view advice;

  Exit exit() const { return Exit::fine; }
  report::Json json() const;
  std::string text(const report::Look& look) const;
};

/// The file after `-o`. It refuses if there is none, or if a file that is no page would be written over.
std::string page_path(const Request& request, const Storage& files);
Reply page_reply(const std::string& path, std::string html, std::string_view advice);
/// For a host. One that cannot be written does not keep the others back: all the Refusals are thrown as one.
void write_each(const std::vector<MadeFile>& files, void (*write)(const MadeFile&));

}  // namespace adjutant::service
