// A world as JSON that people can read, edit and compare. docs/scene_files.md describes the format.
#pragma once

#include <rigid/io/files.hpp>
#include <rigid/world.hpp>

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rigid::inline v1::io {

inline constexpr int scene_version = 2;

/// In the order of the file.
struct AddedScene {
    std::vector<Body> bodies{};
    std::vector<Joint> joints{};
};

namespace detail {
struct SceneContent;
}

/// A scene that has been read and checked, so that a world will take all of it. It is immutable, cheap to copy and
/// never empty, not even after a move, and can be added any number of times.
class SceneFile {
public:
    SceneFile(const SceneFile&) noexcept = default;
    SceneFile& operator=(const SceneFile&) noexcept = default;
    ~SceneFile() = default;

    [[nodiscard]] WorldDef world_def() const;
    [[nodiscard]] Tuning tuning() const;

    [[nodiscard]] World make_world() const;
    /// Adds its bodies and joints to what is there, and leaves the world's settings alone.
    /// A world that cannot take them all raises an Error before it takes any.
    AddedScene add_to(World& world) const;  // NOLINT(*-nodiscard)
    /// All but units_per_meter, which a world keeps for life.
    void apply_settings(World& world) const;

private:
    friend struct detail::SceneContent;
    explicit SceneFile(std::shared_ptr<const detail::SceneContent> content) : content_(std::move(content)) {}

    std::shared_ptr<const detail::SceneContent> content_;
};

/// An error names the file, the place and the cause.
Result<SceneFile> load_scene(const std::filesystem::path& path, const LoadOptions& options = {});
/// The same from memory. `name` stands in errors.
Result<SceneFile> parse_scene(std::string_view bytes, const std::filesystem::path& name = "scene",
                              const LoadOptions& options = {});

/// It fails if the text would not load, as when rounding has ruined a small shape that
/// was moved far away.
Result<std::string> scene_text(const World& world);
/// Replaces the file in one step, so that a failure or a crash leaves the old one whole. Gives the bytes written.
Result<std::size_t> save_scene(const World& world, const std::filesystem::path& path);

}  // namespace rigid::inline v1::io
