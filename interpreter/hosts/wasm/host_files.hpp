#pragma once

#include "service/core/storage.hpp"

namespace adjutant::wasm {

/// The files of the script that runs the engine. What it does not answer is as a bare Storage has it.
class HostFiles : public service::Storage {
public:
  std::optional<FoundFile> read(const std::string& path) const override;
  std::optional<FoundFile> read_bundled(const std::string& path) const override;
  Sort what_is(const std::string& path) const override;
  std::vector<std::string> names_in(const std::string& folder) const override;
  std::unique_ptr<service::Stream> open(const std::string& path) const override;
  std::string whole_path(const std::string& folder) const override;
  void require_writable(const std::string& path) const override;
};

}  // namespace adjutant::wasm
