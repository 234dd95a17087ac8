#include "io/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace rigid::inline v1::io::detail {

Sources::Sources(const LoadOptions& options, const std::filesystem::path& path, std::optional<std::string_view> bytes)
    : options_(options), first_(path_text(path)), first_bytes_(bytes), load_(options.limits) {}

std::string Sources::resolve(Value reference) {
    std::string written(reference.text());
    std::replace(written.begin(), written.end(), '\\', '/');
    if (written.empty() || first_bad_byte(written) || written.size() > 4096) {
        reference.refuse("the path of a file");
        return {};
    }
    // Windows would log in to that host.
    if (written.starts_with("//") || written.starts_with("/?\?/")) reference.refuse("a path on this machine");
    return path_text((text_path(reference.document().name).parent_path() / text_path(written)).lexically_normal());
}

Result<std::string> Sources::read(const std::string& path) const {
    if (options_.read) {
        Result<std::string> bytes = options_.read(path);
        if (bytes || std::string_view(bytes.error().what()).starts_with(path)) return bytes;
        return Error(bytes.error().code(), fmt::format("{}: {}", path, bytes.error().what()));
    }
    if (!first_bytes_) return read_file(text_path(path), load_.bytes.limit);
    return Error(ErrorCode::BadData, path + ": a load from memory needs LoadOptions::read to get at other files");
}

void Sources::visit_first(const Visit& visit) {
    first_bytes_ ? visit_bytes(first_, *first_bytes_, visit) : visit_file(first_, visit);
}

void Sources::visit_file(const std::string& path, const Visit& visit) {
    if (load_.failed()) return;
    const Result<std::string> bytes = read(path);
    bytes ? visit_bytes(path, *bytes, visit) : load_.fail(bytes.error().code(), bytes.error().what());
}

void Sources::visit_reference(Value reference, const Visit& visit) {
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
    visit_file(path, visit);
    load_.add_context(fmt::format(" (from {}:{})", reference.document().name, reference.line()));
}

void Sources::visit_bytes(const std::string& path, std::string_view bytes, const Visit& visit) {
    if (!load_.bytes.take(bytes.size())) {
        return load_.fail(ErrorCode::LimitExceeded,
                          fmt::format("{}: it {}", path, past_limit("bytes", load_.bytes.limit)));
    }
    files_.push_back(text_path(path));
    Document document{&load_, path};
    if (std::string text = to_utf8(bytes); const std::optional<std::size_t> bad = first_bad_byte(text)) {
        document.fail(LineCounter(text).line_at(*bad), "this is not text in UTF-8 or UTF-16");
    } else if (trimmed(text).empty()) {
        document.fail(1, "the file is empty");
    } else if (trimmed(text).starts_with('<')) {
        parse_tiled_xml(text, document);
    } else {
        parse_json(std::move(text), document);
    }
    if (load_.failed()) return;

    const Value root(document);
    if (!root.is(NodeKind::Object)) return root.refuse("an object");
    open_.push_back(path_text(text_path(path).lexically_normal()));
    visit(root);
    open_.pop_back();
}

}  // namespace rigid::inline v1::io::detail
