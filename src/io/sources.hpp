// The files of one load.
#pragma once

#include <rigid/io/files.hpp>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/load.hpp"
#include "io/value.hpp"

namespace rigid::inline v1::io::detail {

enum class FileKind { Other, TiledMap, TiledWorld, TiledProject, Tileset, Template, LdtkProject, LdtkLevel };

/// By what it holds. It never fails the load, so nothing is quoted from a file before it is known to be ours.
[[nodiscard]] FileKind kind_of_file(Value root);

class Sources {
public:
    using Visit = std::function<void(Value root)>;

    /// Without `bytes` the first file is read like the others.
    Sources(const LoadOptions& options, const std::filesystem::path& path, std::optional<std::string_view> bytes);

    [[nodiscard]] Load& load() { return load_; }
    [[nodiscard]] const LoadOptions& options() const { return options_; }
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

    // Each parses a file and visits it, unless that fails or it is of another kind. A document lives as long as its
    // visit.
    void visit_first(const Visit& visit);
    void visit_file(const std::string& path, FileKind kind, const Visit& visit);
    void visit_reference(Value reference, FileKind kind, const Visit& visit);

    /// The path of a file that another refers to.
    [[nodiscard]] static std::string resolve(Value reference);
    /// A path that is relative to the file that holds it, made relative to the first file.
    [[nodiscard]] std::string rebase(Value path) const;

private:
    Result<std::string> read(const std::string& path) const;
    void visit_bytes(const std::string& path, Result<std::string> bytes, const Visit& visit);

    const LoadOptions& options_;
    std::string first_;
    std::optional<std::string_view> first_bytes_;
    Load load_;
    std::vector<std::string> open_;
    std::vector<std::filesystem::path> files_;
};

}  // namespace rigid::inline v1::io::detail
