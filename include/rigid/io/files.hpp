// How every loader gets at its files, and how much it will take.
#pragma once

#include <rigid/error.hpp>

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>

namespace rigid::inline v1::io {

/// A load that would pass one of these fails with ErrorCode::LimitExceeded, before it takes the memory. A limit
/// above its most counts as that.
struct Limits {
    std::size_t bytes = std::size_t{256} << 20U;  ///< Of a file and all that it refers to. At most 1 GiB.
    /// What decompressed layers, objects, tiles and properties may take together; and each XML file's elements.
    std::size_t expanded_bytes = std::size_t{256} << 20U;
    std::size_t cells = std::size_t{1} << 25U;   ///< Of all layers and chunks, empty ones too. At most 2^28.
    std::size_t values = std::size_t{1} << 25U;  ///< JSON values, or XML elements and attributes.
    std::size_t files = 10'000;
    std::size_t nesting = 128;        ///< Of brackets or elements. At most 256.
    std::size_t reference_depth = 8;  ///< A map whose template's tileset is a file of its own has 2. At most 32.
};

/// Gives the bytes of a file, or says why not. The path is UTF-8 with forward slashes, already joined to the folder of
/// the file that refers to it. It is asked once for each file, and never for an image.
using ReadFile = std::function<Result<std::string>(const std::string& path)>;

struct LoadOptions {
    /// For archives and embedded assets. Without it, load_* reads the disk and parse_* refuses references.
    ReadFile read{};
    Limits limits{};
    /// A .tiled-project, whose classes then supply the properties that a Tiled map leaves at their defaults.
    std::filesystem::path tiled_project{};
};

/// Reads a regular file: never a folder, a device or a pipe.
Result<std::string> read_file(const std::filesystem::path& path, std::size_t max_bytes = Limits{}.bytes);

}  // namespace rigid::inline v1::io
