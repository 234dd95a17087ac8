// hash() and first_difference(), which read the same list of values.
#pragma once

#include <rigid/arcade/detail/fields.hpp>
#include <rigid/arcade/detail/handles.hpp>
#include <rigid/arcade/detail/words.hpp>
#include <rigid/detail/bit_cast.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

/// One number of the simulated state, and where it is from.
struct Datum {
    enum class Owner : std::uint8_t { World, Body, Layer, TileKind, Tile };

    Owner owner = Owner::World;
    Ref ref{};  ///< For a kind of tile, `column` is its number.
    const char* field = "";
    std::uint64_t bits = 0;
    bool real = false;
};

/// Takes a model apart into a list of Datum, in which each count comes before what it counts.
template <class Take>
class Inventory {
public:
    explicit Inventory(Take take) : take_(take) {}

    void add_model(const Model& model) {
        const auto add_field = [this](const char* name, const auto& value) { this->add(name, value); };
        for_each_setting(model, add_field);
        add("body slots", model.bodies.size());
        add("layers", model.layers.size());
        for (const BodyRecord& body : model.bodies) {
            now_ = {Datum::Owner::Body, body.ref()};
            add("alive", body.alive);
            add("id", body.id);
            if (body.alive) for_each_lasting_field(body, add_field);
        }
        for (const Layer& layer : model.layers) add_layer(layer);
        // Last, as a difference in these mostly follows from another.
        for (const BodyRecord& body : model.bodies) {
            now_ = {Datum::Owner::Body, body.ref()};
            if (body.alive) for_each_cached_field(body, add_field);
        }
        now_ = {};
        add("free slots", model.free_slots.size());
        for (const Index slot : model.free_slots) add("free slot", slot);
    }

private:
    void add_layer(const Layer& layer) {
        const TileGrid& grid = layer.map.grid();
        now_ = {Datum::Owner::Layer, {Kind::Tile, layer.id}};
        add("id", layer.id);
        add("columns", grid.columns());
        add("rows", grid.rows());
        add("tile_size", grid.tile_size());
        add("origin", grid.origin());
        add("kinds", grid.kind_count());
        for (int id = 1; id < grid.kind_count(); ++id) {
            now_ = {Datum::Owner::TileKind, {Kind::Tile, layer.id, 0, id}};
            add_kind(grid.kind(static_cast<TileId>(id)), grid.geometry(static_cast<TileId>(id)));
        }
        grid.for_each(grid.cells(), [&](int column, int row, TileId id) {
            now_ = {Datum::Owner::Tile, {Kind::Tile, layer.id, row, column}};
            add("", (static_cast<std::uint64_t>(row) * max_grid_side + static_cast<std::uint64_t>(column)) << 16U | id);
            return true;
        });
        now_ = {Datum::Owner::Layer, {Kind::Tile, layer.id}};
        add("end", ~std::uint64_t{0});
    }

    void add_kind(const TileKind& kind, const TileGeometry& geometry) {
        add("one_way", kind.one_way);
        add("friction", kind.friction);
        add("restitution", kind.restitution);
        add("surface_speed", kind.surface_speed);
        add("filter", kind.filter);
        add("sensor", kind.sensor);
        add("events", kind.events);
        add("pieces", geometry.pieces.size());
        for (const Piece& piece : geometry.pieces) {
            add("corners", piece.corners.size());
            add("radius", piece.radius);
            for (const Corner& corner : piece.corners) add("corner", corner.point);
        }
    }

    template <class T>
    void add(const char* field, const T& value) {
        if constexpr (std::is_floating_point_v<T>) {
            const auto bits = detail::bit_cast<std::uint64_t>(static_cast<double>(value));
            take_(Datum{now_.owner, now_.ref, field, bits << 1U == 0 ? 0 : bits, true});  // One zero for both.
        } else if constexpr (std::is_same_v<T, Vec2>) {
            for (const float part : {value.x, value.y}) add(field, part);
        } else if constexpr (std::is_same_v<T, Aabb>) {
            for (const Vec2 part : {value.min, value.max}) add(field, part);
        } else if constexpr (std::is_same_v<T, Filter>) {
            for (const std::uint64_t part : {value.category, value.mask}) add(field, part);
            add(field, value.group);
        } else if constexpr (requires { value.has_value(); }) {
            add(field, value.has_value());
            if (value) add(field, *value);
        } else {
            take_(Datum{now_.owner, now_.ref, field, static_cast<std::uint64_t>(value)});
        }
    }

    Take take_;
    Datum now_{};
};

[[nodiscard]] inline arcade::ArcadeDifference difference_of(const Datum& x, const Datum& y, const Model& a,
                                                            const Model& b) {
    using Owner = Datum::Owner;
    const auto message = [](const std::string& what, const std::string& in_a, const std::string& in_b) {
        return what + " is " + in_a + " in a and " + in_b + " in b";
    };
    const std::string layer = "layer " + std::to_string(x.ref.id);
    if (x.owner == Owner::Tile || y.owner == Owner::Tile) {
        // Empty cells are not listed, so the two may name different ones, of which one is a difference.
        const auto tile = [](const Model& of, const Ref& at) {
            return std::to_string(of.layer(at.id)->map.grid().at(at.column, at.row));
        };
        const Ref at = x.owner == Owner::Tile && tile(a, x.ref) != tile(b, x.ref) ? x.ref : y.ref;
        const std::string cell = "column " + std::to_string(at.column) + ", row " + std::to_string(at.row);
        return {.layer = arcade::TileLayerId{at.id},
                .cell = TileCell{at.column, at.row},
                .field = "tile",
                .message = message(layer + ": the tile at " + cell, tile(a, at), tile(b, at))};
    }
    const auto shown = [](const Datum& of) {
        return of.real ? in_words(detail::bit_cast<double>(of.bits), 17)
                       : std::to_string(static_cast<std::int64_t>(of.bits));
    };
    arcade::ArcadeDifference found{.field = x.field};
    std::string owner = "world";
    if (x.owner == Owner::Body) {
        found.body = arcade::ArcadeBodyId{x.ref.id};
        owner = title_of(x.ref.id);
    } else if (x.owner != Owner::World) {
        found.layer = arcade::TileLayerId{x.ref.id};
        owner = x.owner == Owner::TileKind ? layer + ", kind " + std::to_string(x.ref.column) : layer;
    }
    found.message = message(owner + ": " + x.field, shown(x), shown(y));
    return found;
}

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine

namespace rigid::inline v1::arcade::inline RIGID_FLAVOR {

inline std::uint64_t PhysicsWorld::hash() const {
    using namespace detail::arcade_engine;
    std::uint64_t sum = 0x6a09'e667'f3bc'c908U;
    Inventory{[&](const Datum& datum) {
        sum = (sum ^ datum.bits) * 0x9e37'79b9'7f4a'7c15U;
        sum ^= sum >> 29U;
    }}.add_model(WorldCall{*this, "PhysicsWorld::hash"}.engine.model);
    return sum;
}

inline std::optional<ArcadeDifference> first_difference(const PhysicsWorld& a, const PhysicsWorld& b) {
    using namespace detail::arcade_engine;
    const Model& first = WorldCall{a, "first_difference"}.engine.model;
    const Model& second = WorldCall{b, "first_difference"}.engine.model;
    std::vector<Datum> expected;
    Inventory{[&](const Datum& datum) { expected.push_back(datum); }}.add_model(first);
    std::optional<ArcadeDifference> found;
    std::size_t at = 0;
    Inventory{[&](const Datum& datum) {
        if (!found && expected[at].bits != datum.bits) found = difference_of(expected[at], datum, first, second);
        ++at;
    }}.add_model(second);
    return found;
}

}  // namespace rigid::inline v1::arcade::inline RIGID_FLAVOR
