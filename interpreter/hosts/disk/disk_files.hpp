#pragma once

#include "service/core/storage.hpp"

namespace adjutant {

class DiskFiles : public service::Storage {
public:
  std::optional<FoundFile> read(const std::string& path) const override;
  Sort what_is(const std::string& path) const override;
  std::vector<std::string> names_in(const std::string& folder) const override;
  std::unique_ptr<service::Stream> open(const std::string& path) const override;
  std::string whole_path(const std::string& folder) const override;
  void require_writable(const std::string& path) const override;
};

/// A name on disk may have its accents apart from their letters, while the rules' text has them joined.
std::string path_on_disk(const std::string& path);

}  // namespace adjutant
