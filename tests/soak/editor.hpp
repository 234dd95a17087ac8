#pragma once

#include "soak/reference.hpp"

namespace soak {

/// Makes random changes to a world, and the same ones to its reference.
class Editor {
public:
    /// A wild one now and then gives the largest and the smallest values that are legal.
    Editor(rigid::World& world, Reference& reference, rigid::Rng& rng, bool wild)
        : world_(world), reference_(reference), rng_(rng), wild_(wild) {}

    void add_room();
    void edit();
    void remove(rigid::Body body);
    /// A call that must be refused, and change nothing.
    void blunder();

private:
    template <class Map>
    auto& any_of(Map& items) {
        return *std::next(items.begin(), static_cast<std::ptrdiff_t>(rng_.bits() % items.size()));
    }
    [[nodiscard]] rigid::Body any_body() { return world_.body(any_of(reference_.bodies).first); }
    [[nodiscard]] bool goes_wild() { return wild_ && rng_.chance(0.05f); }
    [[nodiscard]] float amount(float usual, float most = rigid::max_magnitude);
    [[nodiscard]] rigid::Vec2 vector(float usual);
    [[nodiscard]] rigid::Vec2 place();
    [[nodiscard]] rigid::BodyType type();
    [[nodiscard]] rigid::Shape shape();
    [[nodiscard]] rigid::ColliderDef material();
    [[nodiscard]] rigid::AreaEffect effect();
    [[nodiscard]] rigid::Joint make_joint(rigid::Body a, rigid::Body b, const rigid::JointDef& common);

    void add_body();
    void add_collider(rigid::Body body, const rigid::Shape& outline, const rigid::ColliderDef& def);
    void add_joint(rigid::Body body);
    void change_body(rigid::Body body);
    void move_body(rigid::Body body);
    void change_collider();
    void change_joint();
    void change_tiles(rigid::TileBody tiles);
    void change_world();

    rigid::World& world_;
    Reference& reference_;
    rigid::Rng& rng_;
    bool wild_;
};

}  // namespace soak
