#include "io/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/text.hpp"

namespace rigid::inline v1::io::detail {

FileKind kind_of_file(Value root) {
    if (!root.is(NodeKind::Object)) return FileKind::Other;
    if (root["defs"] || root["jsonVersion"] || root["levels"]) return FileKind::LdtkProject;
    if (root["layerInstances"].is(NodeKind::List)) return FileKind::LdtkLevel;
    if (root["propertyTypes"] || root["folders"]) return FileKind::TiledProject;

    // Early versions of Tiled state no type, nor need a world that was written by hand.
    std::string_view type = root["type"].is(NodeKind::Text) ? root["type"].text() : "";
    if (type.empty() && (root["maps"].is(NodeKind::List) || root["patterns"].is(NodeKind::List))) type = "world";
    if (type.empty() && root["tilewidth"].is(NodeKind::Number)) type = root["layers"] ? "map" : "tileset";
    if (type == "map") return FileKind::TiledMap;
    if (type == "world") return FileKind::TiledWorld;
    if (type == "tileset") return FileKind::Tileset;
    return type == "template" && root["object"] ? FileKind::Template : FileKind::Other;
}

Sources::Sources(const LoadOptions& options, const std::filesystem::path& path, std::optional<std::string_view> bytes)
    : options_(options), first_(path_text(path)), first_bytes_(bytes), load_(options.limits) {}

std::string Sources::resolve(Value reference) {
    std::string written(reference.text());
    std::replace(written.begin(), written.end(), '\\', '/');
    if (written.empty() || written.find('\0') != std::string::npos || valid_utf8(written) < written.size() ||
        written.size() > 4096) {
        reference.refuse("the path of a file");
        return {};
    }
    // Windows would log in to that host.
    if (written.starts_with("//") || written.starts_with("/?\?/")) reference.refuse("a path on this machine");
    const std::string& holder = reference.document().name;
    reference.take(reference.load().expanded_bytes, holder.size());
    return path_text((text_path(holder).parent_path() / text_path(written)).lexically_normal());
}

std::string Sources::rebase(Value path) const {
    const std::string_view written = path.text();
    const std::string& holder = path.document().name;
    const bool is_relative = !written.empty() && !written.starts_with('/') && written.find(':') == std::string::npos;
    if (holder == first_ || !is_relative || !path.take(path.load().expanded_bytes, holder.size() + first_.size()))
        return std::string(written);
    const auto folder_of = [](const std::string& file) {
        std::error_code ignored;
        return std::filesystem::absolute(text_path(file), ignored).lexically_normal().parent_path();
    };
    return path_text(
        (folder_of(holder) / text_path(written)).lexically_normal().lexically_proximate(folder_of(first_)));
}

Result<std::string> Sources::read(const std::string& path) const {
    if (options_.read) {
        Result<std::string> bytes = options_.read(path);
        if (bytes || std::string_view(bytes.error().what()).starts_with(without_controls(path))) return bytes;
        return Error(bytes.error().code(), fmt::format("{}: {}", path, bytes.error().what()));
    }
    if (!first_bytes_) return read_file(text_path(path), load_.bytes.limit);
    return Error(ErrorCode::BadData, path + ": a load from memory needs LoadOptions::read to get at other files");
}

void Sources::visit_first(const Visit& visit) {
    visit_bytes(first_, first_bytes_ ? std::string(*first_bytes_) : read(first_), visit);
}

void Sources::visit_file(const std::string& path, FileKind kind, const Visit& visit) {
    constexpr std::array names{"",          "a Tiled map", "a Tiled world",   "a Tiled project",
                               "a tileset", "a template",  "an LDtk project", "an LDtk level"};
    if (load_.failed()) return;
    visit_bytes(path, read(path), [&](Value root) {
        if (kind_of_file(root) == kind) return visit(root);
        root.document().fail(0, fmt::format("the file is not {}", names[static_cast<std::size_t>(kind)]));
    });
}

void Sources::visit_reference(Value reference, FileKind kind, const Visit& visit) {
    const std::string path = resolve(reference);
    const Limits& limits = load_.limits;
    if (std::find(open_.begin(), open_.end(), path) != open_.end()) {
        reference.fail(fmt::format(" leads back to {}, in a cycle", path));
    } else if (open_.size() > limits.reference_depth) {
        reference.fail(' ' + past_limit("reference_depth", limits.reference_depth), ErrorCode::LimitExceeded);
    } else if (files_.size() >= limits.files) {
        reference.fail(' ' + past_limit("files", limits.files), ErrorCode::LimitExceeded);
    }
    if (load_.failed()) return;
    visit_file(path, kind, visit);
    if (load_.failed()) load_.add_context(fmt::format(" (from {})", reference.place()));
}

void Sources::visit_bytes(const std::string& path, Result<std::string> bytes, const Visit& visit) {
    if (!bytes) return load_.fail(bytes.error().code(), bytes.error().what());
    if (!load_.bytes.take(bytes->size())) {
        return load_.fail(ErrorCode::LimitExceeded,
                          fmt::format("{}: it {}", path, past_limit("bytes", load_.bytes.limit)));
    }
    files_.push_back(text_path(path));
    Document document{&load_, path, to_utf8(*std::move(bytes))};
    if (const std::size_t zero = document.text.find('\0'); zero != std::string::npos) {
        document.fail(zero, "this is not text in UTF-8 or UTF-16");
    } else if (trimmed(document.text).empty()) {
        document.fail(0, "the file is empty");
    } else {
        trimmed(document.text).starts_with('<') ? parse_tiled_xml(document) : parse_json(document);
    }
    if (load_.failed()) return;

    open_.push_back(path_text(text_path(path).lexically_normal()));
    visit(Value(document));
    open_.pop_back();
}

}  // namespace rigid::inline v1::io::detail
