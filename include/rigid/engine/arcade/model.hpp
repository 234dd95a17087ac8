// What a PhysicsWorld is, as a plain value: a snapshot is a copy of it.
#pragma once

#include <rigid/arcade/events.hpp>
#include <rigid/engine/arcade/minkowski.hpp>
#include <rigid/engine/support/array.hpp>
#include <rigid/field_table.hpp>
#include <rigid/limits.hpp>
#include <rigid/math/rot.hpp>

#include <array>
#include <compare>
#include <tuple>

namespace rigid::inline v1::detail::arcade_engine {

using arcade::ArcadeBody, arcade::ArcadeBodyDef, arcade::ArcadeBodyId, arcade::ArcadeContact, arcade::ArcadeItem;
using arcade::PhysicsWorld, arcade::PhysicsWorldDef;

inline constexpr double max_travel = 1e9;  ///< Within a step, no body moves itself further from the origin.
inline constexpr double max_speed = 1e15;
inline constexpr float default_friction = ColliderDef{}.friction;

/// The slot is in the high half, so ids sort as slots do.
[[nodiscard]] constexpr std::uint64_t id_of(Index slot, std::uint32_t generation) {
    return (std::uint64_t{slot} + 1) << 32U | generation;
}
[[nodiscard]] constexpr Index slot_of(std::uint64_t id) { return static_cast<Index>(id >> 32U) - 1; }
[[nodiscard]] constexpr std::uint64_t raw(arcade::ArcadeBodyId id) { return static_cast<std::uint64_t>(id); }

enum class Kind : std::uint8_t { Nothing, Body, Tile, Bounds };
constexpr EnumNames<4> names_of(Kind /*value*/) { return {"nothing", "body", "tile", "bounds"}; }

/// Names something that a body can meet.
struct Ref {
    Kind kind = Kind::Nothing;
    std::uint64_t id = 0;  ///< Of the body or the layer; for the bounds, the side.
    int row = 0, column = 0;

    friend constexpr auto operator<=>(const Ref&, const Ref&) = default;
};

/// Sides, as bits.
using SideSet = std::uint8_t;
inline constexpr SideSet left_side = 1, right_side = 2, top_side = 4, bottom_side = 8;

/// Supported is held up, or slowed in its fall, by what is not ground: a steep slope, or the balls under a ball.
enum class GroundState : std::uint8_t { Air, Ground, Supported };
constexpr EnumNames<3> names_of(GroundState /*value*/) { return {"air", "ground", "supported"}; }

enum class Turn : std::uint8_t { Done, Waiting, Moving };

struct alignas(64) BodyRecord {
    // All that a step reads of a body at rest fits in the first cache line.
    std::uint64_t id = 0;
    bool alive = false;
    bool active = false;          ///< Alive and enabled.
    bool moves = false;           ///< Active and not static.
    bool collides = false;        ///< Active, dynamic and not a sensor.
    bool may_overlap = false;     ///< An edit or a crush may have left it inside something.
    bool teleported = false;      ///< Placed anew since the last step,
    bool warped = false;          ///< or before or during it.
    bool changed = false;         ///< Moved or edited since the last step began,
    bool changed_before = false;  ///< or in the time before that.
    bool crushed = false, was_crushed = false;
    bool has_target = false;
    bool one_step_target = false;  ///< Its target came from a listener, so it has one step to get there.
    GroundState ground_state = GroundState::Air;
    std::int8_t down = 0;              ///< The sign of its gravity's y.
    SideSet blocked = 0, touched = 0;  ///< By impacts in the last step.
    SideSet rests_on = 0;              ///< Not empty while it lies still, which it then does until a support changes.

    // Within a step:
    SideSet touched_before = 0;
    SideSet held = 0;  ///< Where it was stopped, and has not moved since.
    Turn turn = Turn::Done;
    std::uint8_t pushes = 0;
    bool listed = false;
    bool idle = false;  ///< It began at rest, and has not been accelerated.

    DVec2 velocity{};
    std::array<std::uint64_t, 2> supports{};  ///< The bodies, if any, that last stopped it.
    std::uint64_t pushed_by = 0;              ///< The serial of the last move that did.
    DVec2 pending{};                          ///< The motion that it has yet to begin.
    Ref ground{};

    Primitive shape{};
    DVec2 ground_normal{};
    DVec2 anchor{};             ///< Where its ground was when it was last carried.
    double platform_speed = 0;  ///< The speed along x of what carries it.
    DVec2 previous{}, target{};
    double skin = 0;
    double min_up = 0;            ///< The cosine of max_slope.
    arcade::ArcadeBodyDef def{};  ///< Without position and velocity.

    [[nodiscard]] bool dynamic() const { return def.type == BodyType::Dynamic; }
    [[nodiscard]] Ref ref() const { return {Kind::Body, id}; }
    [[nodiscard]] double thickness() const { return minimum(shape.half.x, shape.half.y) + shape.radius; }

    /// The overlap that counts as none: a sliver of its size, and what rounding a position to floats can cause.
    void update_skin() {
        skin = minimum(thickness() * 0x1p-12 + longer_side(shape.position) * 0x1p-23, thickness() / 16);
    }
    /// Derives what follows from `def`.
    void update() {
        shape.half = 0.5 * to_double(def.size);
        shape.radius = to_double(def.radius);
        active = alive && def.enabled;
        moves = active && def.type != BodyType::Static;
        collides = active && dynamic() && !def.sensor;
        min_up = to_double(rotation(def.max_slope).cos) - 1e-6;
        update_skin();
    }
    void leave_ground() {
        ground_state = GroundState::Air;
        ground = {};
        ground_normal = {};
        platform_speed = 0;
        rests_on = 0;
    }
};

[[nodiscard]] inline DVec2 interpolated(const BodyRecord& body, float alpha) {
    return body.shape.position - (1 - to_double(alpha)) * (body.shape.position - body.previous);
}

struct Layer {
    std::uint64_t id = 0;
    TileMap map{TileGrid{0, 0, {1, 1}}};
};

/// A contact without handles.
struct Touch {
    std::uint64_t a = 0;
    Ref b{};
    bool sensor = false;
    TileId tile = 0;
    std::uint64_t user_data_a = 0, user_data_b = 0;
    Vec2 normal{}, point{};
    float depth = 0, approach_speed = 0;
    std::uint64_t step = 0;  ///< In which it was reported; of one that goes on, in which it began.
};

/// By pair alone.
[[nodiscard]] constexpr std::strong_ordering order_of(const Touch& x, const Touch& y) {
    if (x.a != y.a) return x.a <=> y.a;
    return x.b != y.b ? x.b <=> y.b : static_cast<int>(x.sensor) <=> static_cast<int>(y.sensor);
}

template <class T>
struct PerEvent : std::array<T, event_kind_count> {
    [[nodiscard]] T& operator[](EventKind kind) { return this->data()[static_cast<std::size_t>(kind)]; }
    [[nodiscard]] const T& operator[](EventKind kind) const { return this->data()[static_cast<std::size_t>(kind)]; }
};

/// The events of one call of step() or update(). Only the lists that ArcadeEvents has are used.
struct EventLog {
    template <std::size_t... Each>
    EventLog(Memory* memory, std::index_sequence<Each...> /*kinds*/)
        : contacts{{{(static_cast<void>(Each), Array<Touch>{memory})...}}},
          bodies{{{(static_cast<void>(Each), Array<std::uint64_t>{memory})...}}} {}

    PerEvent<Array<Touch>> contacts;
    PerEvent<Array<std::uint64_t>> bodies;
};

/// What is stored for a View of Items.
template <class Item, class AnyLog>
[[nodiscard]] auto& list_of(AnyLog& log, EventKind kind) {
    return std::get<std::is_same_v<Item, ArcadeBody> ? 1 : 0>(std::tie(log.contacts, log.bodies))[kind];
}

/// Calls visit(kind, the list of that kind in each log).
template <class Visit, class... Logs>
void for_each_log_list(const Visit& visit, Logs&... logs) {
    arcade::ArcadeEvents events;
    detail::for_each_event_list(
        events, [&]<class Item>(EventKind kind, View<Item>& /*view*/) { visit(kind, list_of<Item>(logs, kind)...); });
}

struct Model {
    explicit Model(Memory* memory = pmr::get_default_resource())
        : bodies(memory),
          free_slots(memory),
          layers(memory),
          touches(memory),
          passing(memory),
          log(memory, std::make_index_sequence<event_kind_count>{}) {}

    PhysicsWorldDef settings{};
    double time = 0;
    std::uint64_t step_count = 0;
    std::uint64_t layers_made = 0;
    Array<BodyRecord> bodies;
    Array<Index> free_slots;
    Array<Layer> layers;   ///< By id.
    Array<Touch> touches;  ///< Those that have begun and not ended, in order.
    Array<Touch> passing;  ///< The others that touched during the last step.
    EventLog log;

    /// Calls visit with the same list of each model, for every list.
    template <class Visit, class... Models>
    static void for_each_list(Visit visit, Models&... models) {
        visit(models.bodies...), visit(models.free_slots...), visit(models.layers...);
        for_each_event_list(visit, models...);
    }
    /// Their order is the format's.
    template <class Visit, class... Models>
    static void for_each_event_list(Visit visit, Models&... models) {
        visit(models.touches...), visit(models.passing...);
        for_each_log_list([&](EventKind /*kind*/, auto&... lists) { visit(lists...); }, models.log...);
    }

    /// After this, assigning the other cannot fail.
    void make_room_for(const Model& other) {
        for_each_list([](auto& own, const auto& its) { own.reserve(its.size()); }, *this, other);
    }

    /// no_index if there is none.
    [[nodiscard]] RIGID_INLINE Index find(std::uint64_t id) const {
        const Index slot = slot_of(id);
        return slot < bodies.size() && bodies[slot].alive && bodies[slot].id == id ? slot : no_index;
    }
    /// Whether the bodies that hold one up are as they were when it came to rest. It counts rather than branches, as
    /// no processor can predict a large pile.
    [[nodiscard]] bool has_still_supports(const BodyRecord& body) const {
        const auto bit = [](bool flag) { return static_cast<unsigned>(flag); };
        unsigned changes = 0;
        for (const std::uint64_t id : body.supports) {
            const BodyRecord& support = bodies[minimum(slot_of(id), slots() - 1)];
            changes |= bit(id != 0) & (bit(support.id != id) | bit(!support.alive) | bit(support.changed) |
                                       bit(support.changed_before));
        }
        return changes == 0;
    }
    /// Null if there is none.
    [[nodiscard]] const Layer* layer(std::uint64_t id) const {
        for (const Layer& each : layers) {
            if (each.id == id) return &each;
        }
        return nullptr;
    }
    /// Null unless it names a tile of a layer that exists.
    [[nodiscard]] const TileKind* kind_at(const Ref& ref) const {
        const Layer* found = ref.kind == Kind::Tile ? layer(ref.id) : nullptr;
        return found != nullptr ? &found->map.kind(found->map.at(ref.column, ref.row)) : nullptr;
    }
    /// Of all that touched during the last step.
    [[nodiscard]] const Touch& touch_at(std::size_t index) const {
        return index < touches.size() ? touches[index] : passing[index - touches.size()];
    }
    [[nodiscard]] Index slots() const { return static_cast<Index>(bodies.size()); }
};

}  // namespace rigid::inline v1::detail::arcade_engine
