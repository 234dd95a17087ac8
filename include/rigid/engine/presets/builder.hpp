// What each add_* function of the presets works with.
#pragma once

#include <rigid/detail/fresh_group.hpp>
#include <rigid/engine/toolkit/toolkit_call.hpp>
#include <rigid/presets/car.hpp>

#include <span>

namespace rigid::inline v1::presets {
constexpr EnumNames<2> names_of(Facing /*value*/) { return {"right", "left"}; }
constexpr EnumNames<3> names_of(DrivenWheels /*value*/) { return {"rear", "front", "both"}; }
}  // namespace rigid::inline v1::presets

namespace rigid::inline v1::detail::preset {

// These lie within the engine's own bounds, which must accept the sums and products that follow from a def.
inline constexpr float farthest = max_coordinate / 2, largest = 1e12f;
inline constexpr FieldRange place_range{-farthest, farthest}, velocity_range{-largest, largest}, ratio_range{0, 1e3f};

/// Carries a drawing with x forward and y up into a world. It mirrors the drawing instead of turning it over, so that
/// upright bodies have an angle of zero whichever way y points and they face.
struct Frame {
    Vec2 origin;
    Vec2 mirror;
    float angle;

    Frame(Vec2 position, Vec2 up, presets::Facing facing = presets::Facing::Right, float tilt = 0)
        : origin(position),
          mirror{facing == presets::Facing::Left ? -1.0f : 1.0f, up.y < 0 ? -1.0f : 1.0f},
          angle(angle_between({0, mirror.y}, up) + tilt) {}

    Vec2 local(Vec2 drawn) const { return {mirror.x * drawn.x, mirror.y * drawn.y}; }
    Vec2 vector(Vec2 drawn) const { return rotate(rotation(angle), local(drawn)); }
    Vec2 point(Vec2 drawn) const { return origin + vector(drawn); }
    float handedness() const { return mirror.x * mirror.y; }  ///< Multiplies an angle of the drawing.
};

/// Checks a def, and then adds the parts of one preset, with its name and user data.
class Builder : public ToolkitCall {
public:
    template <class Def>
    Builder(std::string_view call_name, World& target, const Def& def, presets::Assembly& preset)
        : ToolkitCall(call_name, target), preset_(preset), name_(def.name), user_data_(def.user_data) {
        preset_.world_ = key;
    }

    float meter = world().units_per_meter();
    /// What springs, motors and friction are sized for. At least Earth's, so that they work in space too.
    float gravity = maximum(length(world().gravity()), 9.81f * meter);

    /// Checks and returns it, or its default.
    float size(std::string_view field, std::optional<float> value, float usual_meters = 0) const {
        return value_or(field, value, usual_meters * meter, {1e-3f * meter, minimum(1e3f * meter, farthest / 4)});
    }

    /// The one asked for, else against gravity. Without either, a world in pixels is taken to have y down.
    Vec2 up(std::optional<Vec2> asked) const {
        check("up", asked);
        const Vec2 unit = normalized(asked.value_or(-world().gravity()));
        if (unit != Vec2{}) return unit;
        require(!asked, "up is (0, 0); it must have a direction");
        return {0, meter > 1 ? -1.0f : 1.0f};
    }

    /// For parts about this large. Joints are tuned from the masses, so there must be some.
    void check_material(const std::string& field, const ColliderDef& def, float part_size, bool parts_overlap) const {
        const float area = part_size * part_size;
        check(field + ".density", def.density, {1 / largest / area, largest / maximum(area, 1)});
        check(field, def);
        require(!def.sensor, field + ".sensor is true; a sensor would have no mass");
        if (parts_overlap && def.filter.group > 0)
            refuse(field + ".filter.group", static_cast<float>(def.filter.group), "negative, or 0 for a fresh group");
    }

    /// Runs code that adds this many bodies. If the engine refuses anything, none of them stays.
    template <class Add>
    void build(std::size_t count, const Add& add) {
        preset_.bodies_.reserve(count);
        ExceptionGuard guard;
        guard.run(add);
        if (guard.has_caught()) preset_.remove(world());
        guard.rethrow();
        world();  // A hook may have destroyed it in the last edit.
    }

    const std::vector<Body>& bodies() const { return preset_.bodies_; }

    /// Without the name of a part, it is numbered.
    template <class... ShapeAndMaterial>
    Body add_body(std::string_view part, BodyDef def, const ShapeAndMaterial&... collider) {
        def.name = part_name(part, bodies().size());
        def.user_data = user_data_;
        return preset_.bodies_.emplace_back(world().add(def, collider...));
    }

    void adopt(Body body) { preset_.bodies_.push_back(body); }

    /// A number alone would say nothing, so without a name for the whole there is none.
    std::string part_name(std::string_view part, std::size_t number = 0) const {
        if (name_.empty()) return std::string(part);
        return name_ + '.' + (part.empty() ? std::to_string(number) : std::string(part));
    }

    /// The material with a negative group: its own, or a fresh one.
    ColliderDef grouped(ColliderDef material) const {
        if (material.filter.group == 0) material.filter.group = fresh_group(bodies()[0].id());
        return material;
    }

private:
    presets::Assembly& preset_;
    std::string name_;
    std::uint64_t user_data_;
};

/// Of those that have not been removed.
inline float total_mass(std::span<const Body> bodies) {
    float mass = 0;
    for (const Body body : bodies) mass += body ? body.mass() : 0;
    return mass;
}

/// The mean of a quantity, weighted by mass. Zero if there is no mass.
inline Vec2 mean_by_mass(std::span<const Body> bodies, Vec2 (Body::*quantity)() const) {
    const float mass = total_mass(bodies);
    Vec2 mean{};
    for (const Body body : bodies) {
        if (body && mass > 0) mean += (body.mass() / mass) * (body.*quantity)();
    }
    return mean;
}

/// A joint's Spring refers to its two bodies alone. This is the one that makes a load, so many times their mass, swing
/// as `wanted` says.
inline Spring spring_for_load(Spring wanted, float mass_ratio) {
    const float scale = square_root(mass_ratio);
    return {minimum(scale * wanted.hz, 1e12f), minimum(scale * wanted.damping_ratio, 1e6f)};
}

inline float pendulum_hz(float gravity, float reach) { return square_root(gravity / reach) / (2 * pi); }

}  // namespace rigid::inline v1::detail::preset
