// All that touches the disk.
#include <fmt/format.h>
#include <rigid/io/scene_file.hpp>

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "io/load.hpp"
#include "io/text.hpp"

namespace rigid::inline v1::io {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, CloseFile>;

OpenFile open_file(const fs::path& path, const char* mode) {
#ifdef _WIN32
    return OpenFile(_wfsopen(path.c_str(), fs::path(mode).c_str(), _SH_DENYNO));
#else
    return OpenFile(std::fopen(path.c_str(), mode));
#endif
}

bool reaches_disk(std::FILE* file) {
#ifdef _WIN32
    return std::fflush(file) == 0 && _commit(_fileno(file)) == 0;
#else
    return std::fflush(file) == 0 &&
           (fsync(fileno(file)) == 0 || errno == EINVAL);  // Some file systems have no such call.
#endif
}

std::error_code last_error() { return {errno, std::generic_category()}; }

Error disk_error(const fs::path& path, std::string_view verb, std::string_view cause,
                 ErrorCode code = ErrorCode::BadData) {
    return {code, fmt::format("{}: cannot {} it: {}", detail::without_controls(detail::path_text(path)), verb, cause)};
}

const char* irregularity(fs::file_status status) {
    return fs::is_directory(status) ? "it is a folder" : "it is not a regular file";
}

}  // namespace

Result<std::string> read_file(const fs::path& path, std::size_t max_bytes) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) return disk_error(path, "read", error.message());
    if (!fs::is_regular_file(status)) return disk_error(path, "read", irregularity(status));
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) return disk_error(path, "read", error.message());
    if (size > max_bytes)
        return disk_error(path, "read", "it " + detail::past_limit("bytes", max_bytes), ErrorCode::LimitExceeded);

    // No more than the stated size: the kernel's endless files look regular, and state none.
    std::string bytes(static_cast<std::size_t>(size), '\0');
    if (bytes.empty()) return bytes;
    const OpenFile file = open_file(path, "rb");
    if (!file) return disk_error(path, "read", last_error().message());
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()) != 0) return disk_error(path, "read", last_error().message());
    return bytes;
}

Result<std::size_t> save_scene(const World& world, const fs::path& path) {
    const Result<std::string> text = scene_text(world);
    if (!text) return disk_error(path, "write", text.error().what(), text.error().code());
    std::error_code error, ignored;
    const fs::file_status old = fs::status(path, ignored);
    if (fs::exists(old) && !fs::is_regular_file(old)) return disk_error(path, "write", irregularity(old));
    const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;  // A link stays a link.
    if (error) return disk_error(path, "write", error.message());

    // Beside the target, as a rename is atomic only within one file system. Mode x takes no file that is there.
    fs::path draft;
    OpenFile file;
    for (int attempt = 0; !file; ++attempt) {
        draft = target.parent_path() / fmt::format(".rigid-{}.tmp", attempt);
        file = open_file(draft, "wbx");
        if (!file && errno != EEXIST) return disk_error(path, "write", last_error().message());
    }
    if (fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
    if (std::fwrite(text->data(), 1, text->size(), file.get()) != text->size() || !reaches_disk(file.get())) {
        error = last_error();
    }
    file.reset();
    if (!error) fs::rename(draft, target, error);
    if (!error) return text->size();
    fs::remove(draft, ignored);
    return disk_error(path, "write", error.message());
}

}  // namespace rigid::inline v1::io
