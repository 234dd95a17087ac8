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

class Sources {
public:
    using Visit = std::function<void(Value root)>;

    /// Without `bytes` the first file is read like the others.
    Sources(const LoadOptions& options, const std::filesystem::path& path, std::optional<std::string_view> bytes);

    [[nodiscard]] Load& load() { return load_; }
    [[nodiscard]] const LoadOptions& options() const { return options_; }
    [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

    // Each parses a file and visits it, unless that fails. A document lives as long as its visit.
    void visit_first(const Visit& visit);
    void visit_file(const std::string& path, const Visit& visit);
    void visit_reference(Value reference, const Visit& visit);

    /// The path of a file that another refers to.
    [[nodiscard]] static std::string resolve(Value reference);

private:
    Result<std::string> read(const std::string& path) const;
    void visit_bytes(const std::string& path, std::string_view bytes, const Visit& visit);

    const LoadOptions& options_;
    std::string first_;
    std::optional<std::string_view> first_bytes_;
    Load load_;
    std::vector<std::string> open_;
    std::vector<std::filesystem::path> files_;
};

}  // namespace rigid::inline v1::io::detail
