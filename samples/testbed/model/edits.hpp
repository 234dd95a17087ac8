// The user's changes to bodies, colliders and joints, recorded so that they can be made again on the starting state.
#pragma once

#include <rigid/arcade/physics_world.hpp>
#include <rigid/character.hpp>
#include <rigid/world.hpp>

#include <concepts>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <type_traits>
#include <variant>
#include <vector>

namespace rigid::testbed {

/// `start`, with only those parts of a value that an edit changed from `before` to `after`. The other parts hold what
/// the simulation made of them, which does not belong in the starting state.
template <class Value>
[[nodiscard]] Value with_change(const Value& start, const Value& before, const Value& after) {
    const auto parts = [&](auto... member) {
        return Value{with_change(start.*member, before.*member, after.*member)...};
    };
    if constexpr (std::same_as<Value, Vec2>) return parts(&Vec2::x, &Vec2::y);
    if constexpr (std::same_as<Value, Pose>) return parts(&Pose::position, &Pose::angle);
    if constexpr (std::same_as<Value, Spring>) return parts(&Spring::hz, &Spring::damping_ratio);
    if constexpr (std::same_as<Value, Motor>) return parts(&Motor::speed, &Motor::max_force);
    return before == after ? start : after;
}

/// Makes edits on a world, and records those whose object is part of the starting state: built by the scene, or added
/// here. What a script or the Bullet tool makes later can be edited too, but leaves no record.
class Edits {
public:
    using Object = std::variant<BodyId, ColliderId, JointId, arcade::ArcadeBodyId>;

    struct Worlds {
        World* core = nullptr;
        arcade::PhysicsWorld* arcade = nullptr;  ///< If the scene has one.
    };

    struct Edit {
        /// An index into objects_. Ids will not do: an added body's depends on what the script has made before it.
        std::optional<std::size_t> object{};
        std::function<std::optional<Object>(Worlds, Object)> apply{};  ///< Returns the body that it added, if any.
        std::optional<std::size_t> other{};                            ///< For `connect`. Without one it is the ground.
        std::function<Joint(World&, Body, Body)> connect{};            ///< In place of `apply`.
    };
    using List = std::vector<std::shared_ptr<const Edit>>;

    explicit Edits(Worlds worlds);  ///< As the scene has built them.

    // If the world refuses an edit, these throw and record nothing.
    void add(const BodyDef& def, const Shape& shape, const ColliderDef& collider);
    void add(const arcade::ArcadeBodyDef& def);
    void connect(Body body, Body other, const std::function<Joint(World&, Body, Body)>& make);
    /// Of a character.
    void change_settings(Body body, const std::function<void(CharacterSettings&)>& change_them);
    void remove(Body body);
    void remove(Joint joint);
    void remove(arcade::ArcadeBody body);
    void move(Body body, Vec2 position);
    void move(arcade::ArcadeBody body, Vec2 position);
    void turn(Body body, float angle);
    void erase_tile(TileBody tiles, TileCell cell);

    template <class Handle, std::invocable<Handle> Get, class Value>
    void set(Handle handle, Get get, void (Handle::*put)(Value) const, std::type_identity_t<Value> value) {
        const Value before = std::invoke(get, handle);
        change(handle.id(), [=](Worlds worlds, Object object) {
            const auto own = find<Handle>(worlds, object);
            (own.*put)(with_change(std::invoke(get, own), before, value));
        });
    }

    /// `axis` is in the world now. It is recorded in the frame of body a, which may have turned since the start.
    template <std::derived_from<Joint> Kind>
    void set_axis(Kind joint, Vec2 axis) {
        joint.set_axis(axis);
        change(joint.id(), [local = joint.local_axis()](Worlds worlds, Object object) {
            find<Kind>(worlds, object).set_local_axis(local);
        });
    }

    void replay(const List& edits);  ///< Of another run of the same scene, with the same parameters.

    [[nodiscard]] bool in_starting_state(Object object) const { return index_of(object).has_value(); }
    [[nodiscard]] List list() const;                          ///< Those that are applied.
    [[nodiscard]] bool are_all_in(const List& edits) const;   ///< The undone ones too.
    [[nodiscard]] bool include_all(const List& edits) const;  ///< Among the applied ones.

    // For the timeline, which restores the world by itself.
    [[nodiscard]] std::size_t applied() const { return applied_; }
    [[nodiscard]] std::size_t undone() const { return records_.size() - applied_; }
    void seek(std::size_t applied) { applied_ = applied; }
    void forget_undone();

private:
    struct Record {
        std::shared_ptr<const Edit> edit{};
        std::size_t objects_before = 0;
    };

    template <class Handle>
    [[nodiscard]] static Handle find(Worlds worlds, Object object) {
        if constexpr (std::same_as<Handle, Body>)
            return worlds.core->body(std::get<BodyId>(object));
        else if constexpr (std::same_as<Handle, Collider>)
            return worlds.core->collider(std::get<ColliderId>(object));
        else if constexpr (std::same_as<Handle, Joint>)
            return worlds.core->joint(std::get<JointId>(object));
        else if constexpr (std::same_as<Handle, arcade::ArcadeBody>)
            return worlds.arcade->body(std::get<arcade::ArcadeBodyId>(object));
        else
            return find<Joint>(worlds, object).as<Handle>();
    }

    [[nodiscard]] std::optional<std::size_t> index_of(Object object) const;
    void change(Object object, const std::function<void(Worlds, Object)>& action);
    void record(const std::shared_ptr<const Edit>& edit);
    void enroll(Object object);

    Worlds worlds_;
    std::vector<Object> objects_;
    std::vector<Record> records_;
    std::size_t applied_ = 0;
};

}  // namespace rigid::testbed
