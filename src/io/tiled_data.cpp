#include "io/tiled_data.hpp"

#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <limits>

#include "io/numbers.hpp"
#include "io/text.hpp"

namespace rigid::inline v1::io::detail {
namespace {

using Bytes = std::vector<unsigned char>;
using Gids = std::vector<std::uint32_t>;

constexpr std::int64_t largest_gid = std::numeric_limits<std::uint32_t>::max();

Gids gids_from_csv(Value data, std::size_t count) {
    Gids gids;
    for (std::string_view rest = trimmed(data.text()); !rest.empty() && gids.size() <= count;) {
        const std::string_view item = rest.substr(0, rest.find(','));
        const std::optional<std::int64_t> gid = parse_integer(item);
        if (!gid || *gid < 0 || *gid > largest_gid) {
            data.fail(fmt::format(": cell {} is {}; it must be a whole number from 0 to {}", gids.size(),
                                  excerpt(trimmed(item)), largest_gid));
            break;
        }
        gids.push_back(static_cast<std::uint32_t>(*gid));
        rest.remove_prefix(minimum(item.size() + 1, rest.size()));
    }
    return gids;
}

Bytes from_base64(Value data) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Bytes bytes;
    unsigned bits = 0, held = 0;
    for (const char letter : data.text()) {
        if (letter == '=' || static_cast<unsigned char>(letter) <= ' ') continue;
        const std::size_t digit = alphabet.find(letter);
        if (digit == std::string_view::npos) {
            data.fail(fmt::format(" is not base64: it has a {}", excerpt({&letter, 1})));
            break;
        }
        bits = (bits << 6U) | static_cast<unsigned>(digit);
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes.push_back(static_cast<unsigned char>(bits >> held));
    }
    return bytes;
}

// Each fills no more than `out`, and shrinks it to what it filled. It returns what is damaged, or null.

const char* inflate_into(Bytes& packed, Bytes& out) {
    z_stream stream{};
    if (inflateInit2(&stream, MAX_WBITS + 32) != Z_OK) return "there is no memory";  // 32 takes gzip's header too.
    stream.next_in = packed.data();
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = out.data();
    stream.avail_out = static_cast<uInt>(minimum(out.size(), std::size_t{std::numeric_limits<uInt>::max()}));
    const bool sound = inflate(&stream, Z_FINISH) == Z_STREAM_END || stream.avail_out == 0;
    const char* problem = stream.msg != nullptr ? stream.msg : "it ends early";
    out.resize(stream.total_out);
    inflateEnd(&stream);
    return sound ? nullptr : problem;
}

const char* unzstd_into(const Bytes& packed, Bytes& out) {
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return nullptr;
    if (ZSTD_isError(size) != 0) return ZSTD_getErrorName(size);
    out.resize(size);
    return nullptr;
}

Gids gids_from_base64(Value data, Value compression, std::size_t count) {
    constexpr std::array<std::string_view, 3> methods{"zlib", "gzip", "zstd"};
    Bytes bytes = from_base64(data);
    if (!compression.text().empty()) {
        const std::string_view method = methods[compression.choice(methods)];
        if (!data.take(data.load().expanded_bytes, 4 * count)) return {};
        Bytes out(4 * (count + 1));  // One more shows that there are too many.
        const char* problem = method == "zstd" ? unzstd_into(bytes, out) : inflate_into(bytes, out);
        if (problem != nullptr) data.fail(fmt::format(" is not valid {}: {}", method, problem));
        bytes = std::move(out);
    }
    if (bytes.size() % 4 != 0) data.fail(fmt::format(" has {} bytes; a cell takes 4", bytes.size()));
    Gids gids(bytes.size() / 4);
    for (std::size_t i = 0; i < 4 * gids.size(); ++i) gids[i / 4] |= std::uint32_t{bytes[i]} << (8 * (i % 4));
    return gids;
}

/// A list of {x, y}, or XML's "x,y x,y".
std::vector<Vec2> points_of(Value line) {
    std::vector<Vec2> points;
    if (!line.is(NodeKind::Text)) {
        for (const Value point : line.list())
            points.push_back({point.require("x").number(0), point.require("y").number(0)});
        return points;
    }
    for (std::string_view rest = trimmed(line.text()); !rest.empty();) {
        const std::size_t comma = minimum(rest.find(','), rest.size() - 1);
        const std::string_view after = trimmed(rest.substr(comma + 1)), second = after.substr(0, after.find(' '));
        const std::optional<float> x = parse_float(rest.substr(0, comma)), y = parse_float(second);
        if (!x || !y || !any_coordinate.holds(Vec2{*x, *y})) {
            line.fail(fmt::format(": point {} is at {}; it must be two numbers within 1e+07, as in 1.5,2",
                                  points.size(), excerpt(rest)));
            break;
        }
        points.push_back({*x, *y});
        rest = trimmed(after.substr(second.size()));
    }
    return points;
}

}  // namespace

void read_outline(Value node, MapObject& object) {
    if (node["ellipse"].flag(false)) object.kind = ObjectKind::Ellipse;
    if (node["capsule"].flag(false)) object.kind = ObjectKind::Capsule;
    if (node["point"].flag(false)) object.kind = ObjectKind::Point;
    if (node["text"]) object.kind = ObjectKind::Text;
    if (const Value line = node["polygon"].otherwise(node["polyline"])) {
        object.kind = line.key() == "polygon" ? ObjectKind::Polygon : ObjectKind::Polyline;
        object.points = points_of(line);
    }
}

Gids read_gids(Value data, const Packing& packing, std::size_t count) {
    constexpr std::array<std::string_view, 2> encodings{"csv", "base64"};
    Gids gids;
    if (!data.is(NodeKind::Text)) {
        for (const Value gid : data.list()) gids.push_back(static_cast<std::uint32_t>(gid.integer(0, 0, largest_gid)));
    } else if (encodings[packing.encoding.choice(encodings)] == "csv") {
        gids = gids_from_csv(data, count);
    } else {
        gids = gids_from_base64(data, packing.compression, count);
    }
    if (gids.size() < count)
        data.fail(fmt::format(" has {} cells; its width and height call for {}", gids.size(), count));
    if (gids.size() > count)
        data.fail(fmt::format(" has more than the {} cells that its width and height call for", count));
    return data.load().failed() ? Gids{} : std::move(gids);
}

}  // namespace rigid::inline v1::io::detail
