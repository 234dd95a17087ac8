// What a PhysicsWorld is, as a plain value: a snapshot is a copy of it.
#pragma once

#include <rigid/arcade/defs.hpp>
#include <rigid/arcade/detail/figure.hpp>
#include <rigid/arcade/tile_map.hpp>
#include <rigid/limits.hpp>
#include <rigid/math/rot.hpp>
#include <rigid/memory.hpp>

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine {

using Index = std::uint32_t;
inline constexpr Index nobody = ~Index{0};

inline constexpr double farthest_travel = 1e9;  ///< Within a step, no body moves itself further from the origin.
inline constexpr double top_speed = 1e15;
inline constexpr float default_friction = ColliderDef{}.friction;

/// The slot is in the high half, so ids sort as slots do.
[[nodiscard]] constexpr std::uint64_t id_of(Index slot, std::uint32_t generation) {
    return (std::uint64_t{slot} + 1) << 32U | generation;
}
[[nodiscard]] constexpr Index slot_of(std::uint64_t id) { return static_cast<Index>(id >> 32U) - 1; }
[[nodiscard]] constexpr std::uint64_t raw(arcade::ArcadeBodyId id) { return static_cast<std::uint64_t>(id); }

enum class Kind : std::uint8_t { Nothing, Body, Tile, Bounds };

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

/// Propped is held up, or slowed in its fall, by what is not ground: a steep slope, or the balls under a ball.
enum class Footing : std::uint8_t { Air, Ground, Propped };
enum class Turn : std::uint8_t { Done, Waiting, Moving };

struct alignas(64) BodyRecord {
    // All that a step reads of a body at rest fits in the first cache line.
    std::uint64_t id = 0;
    bool alive = false;
    bool active = false;          ///< Alive and enabled.
    bool moves = false;           ///< Active and not static.
    bool collides = false;        ///< Active, dynamic and not a sensor.
    bool unsettled = false;       ///< An edit or a crush may have left it inside something.
    bool displaced = false;       ///< Teleported since the last step,
    bool jumped = false;          ///< or before or during it.
    bool stirred = false;         ///< Moved or edited since the last step began,
    bool stirred_before = false;  ///< or in the time before that.
    bool crushed = false, was_crushed = false;
    bool has_target = false;
    bool hurried = false;  ///< Its target came from a listener, so it has one step to get there.
    Footing footing = Footing::Air;
    std::int8_t down = 0;              ///< The sign of its gravity's y.
    SideSet blocked = 0, touched = 0;  ///< By impacts in the last step.
    SideSet rests_on = 0;              ///< Not empty while it lies still, which it then does until a support stirs.

    // Within a step:
    SideSet touched_before = 0;
    SideSet held = 0;  ///< Where it was stopped, and has not moved since.
    Turn turn = Turn::Done;
    std::uint8_t pushes = 0;
    bool listed = false;
    bool idle = false;  ///< It began at rest, and has not been accelerated.

    Point velocity{};
    std::array<std::uint64_t, 2> props{};  ///< The bodies, if any, that last stopped it.
    std::uint64_t pushed_by = 0;           ///< The serial of the last trip that did.
    Point pending{};                       ///< The motion that it has yet to begin.
    Ref ground{};

    Form form{};
    Point ground_normal{};
    Point anchor{};    ///< Where its ground was when it was last carried.
    double drift = 0;  ///< The speed along x of what carries it.
    Point previous{}, target{};
    double skin = 0;
    double min_up = 0;            ///< The cosine of max_slope.
    arcade::ArcadeBodyDef def{};  ///< Without position and velocity.

    [[nodiscard]] bool dynamic() const { return def.type == BodyType::Dynamic; }
    [[nodiscard]] Ref ref() const { return {Kind::Body, id}; }
    [[nodiscard]] double thickness() const { return minimum(form.half.x, form.half.y) + form.radius; }

    /// The overlap that counts as none: a sliver of its size, and what rounding a position to floats can cause.
    void update_skin() {
        skin = minimum(thickness() * 0x1p-12 + longer_side(form.position) * 0x1p-23, thickness() / 16);
    }
    /// Derives what follows from `def`.
    void update() {
        form.half = 0.5 * wide(def.size);
        form.radius = wide(def.radius);
        active = alive && def.enabled;
        moves = active && def.type != BodyType::Static;
        collides = active && dynamic() && !def.sensor;
        min_up = wide(rotation(def.max_slope).cos) - 1e-6;
        update_skin();
    }
    void lose_footing() {
        footing = Footing::Air;
        ground = {};
        ground_normal = {};
        drift = 0;
        rests_on = 0;
    }
};

[[nodiscard]] inline Point interpolated(const BodyRecord& body, float alpha) {
    return body.form.position - (1 - wide(alpha)) * (body.form.position - body.previous);
}

struct Layer {
    std::uint64_t id = 0;
    arcade::TileMap map;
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

struct Settings {
    Vec2 gravity{};
    float hz = 60;
    int max_steps = 5;
    std::optional<Aabb> bounds{};
    float hit_threshold = 0;
};

/// The events of one call of step() or update().
struct EventLog {
    explicit EventLog(pmr::memory_resource* memory)
        : begun(memory), ended(memory), hits(memory), crushes(memory), moved(memory), out_of_range(memory) {}

    pmr::vector<Touch> begun, ended, hits, crushes;
    pmr::vector<std::uint64_t> moved, out_of_range;

    void clear() {
        for (auto* list : {&begun, &ended, &hits, &crushes}) list->clear();
        for (auto* list : {&moved, &out_of_range}) list->clear();
    }
};

struct Model {
    explicit Model(pmr::memory_resource* memory = pmr::get_default_resource())
        : bodies(memory), free_slots(memory), layers(memory), touches(memory), passing(memory), log(memory) {}

    Settings settings{};
    double time = 0;
    std::uint64_t step_count = 0;
    std::uint64_t layers_made = 0;
    pmr::vector<BodyRecord> bodies;
    pmr::vector<Index> free_slots;
    pmr::vector<Layer> layers;   ///< By id.
    pmr::vector<Touch> touches;  ///< Those that have begun and not ended, in order.
    pmr::vector<Touch> passing;  ///< The others that touched during the last step.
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
        visit(models.touches...), visit(models.passing...), visit(models.log.begun...), visit(models.log.ended...);
        visit(models.log.hits...), visit(models.log.crushes...);
        visit(models.log.moved...), visit(models.log.out_of_range...);
    }

    /// If it fails, nothing has changed.
    void assign(const Model& other) {
        for_each_list([](auto& own, const auto& its) { own.reserve(its.size()); }, *this, other);
        *this = other;
    }

    /// nobody if there is none.
    [[nodiscard]] Index find(std::uint64_t id) const {
        const Index slot = slot_of(id);
        return slot < bodies.size() && bodies[slot].alive && bodies[slot].id == id ? slot : nobody;
    }
    /// Whether the bodies that hold one up are as they were when it came to rest. It counts rather than branches, as
    /// no processor can predict a large pile.
    [[nodiscard]] bool has_still_props(const BodyRecord& body) const {
        const auto bit = [](bool flag) { return static_cast<unsigned>(flag); };
        unsigned changes = 0;
        for (const std::uint64_t id : body.props) {
            const BodyRecord& prop = bodies[minimum(slot_of(id), slots() - 1)];
            changes |=
                bit(id != 0) & (bit(prop.id != id) | bit(!prop.alive) | bit(prop.stirred) | bit(prop.stirred_before));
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
    [[nodiscard]] arcade::TileMap& map_of(std::uint64_t id) {
        return layers[static_cast<std::size_t>(layer(id) - layers.data())].map;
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

}  // namespace rigid::inline v1::detail::inline RIGID_FLAVOR::arcade_engine
