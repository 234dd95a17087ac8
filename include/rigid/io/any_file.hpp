#pragma once

#include <rigid/io/map.hpp>
#include <rigid/io/scene_file.hpp>

#include <filesystem>
#include <variant>

namespace rigid::inline v1::io {

using AnyFile = std::variant<Map, SceneFile>;

/// For tools that open whatever they are given. The content decides, not the extension.
Result<AnyFile> load_any(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace rigid::inline v1::io
