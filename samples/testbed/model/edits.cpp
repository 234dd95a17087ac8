#include "testbed/model/edits.hpp"

#include <algorithm>

namespace rigid::testbed {

Edits::Edits(World& world) : world_(&world) {
    for (const Body body : world.bodies()) enroll(body);
    for (const Joint joint : world.joints()) objects_.emplace_back(joint.id());
}

void Edits::enroll(Body body) {
    objects_.emplace_back(body.id());
    for (const Collider collider : body.colliders()) objects_.emplace_back(collider.id());
}

void Edits::add(const BodyDef& def, const Shape& shape, const ColliderDef& collider) {
    forget_undone();
    record(std::make_shared<const Edit>(
        Edit{.apply = [=](World& world, Object /*none*/) { return world.add(def, shape, collider); }}));
}

void Edits::connect(Body body, Body other, const std::function<Joint(World&, Body, Body)>& make) {
    forget_undone();
    const Edit edit{.object = index_of(body.id()), .other = index_of(other.id()), .connect = make};
    if (edit.object && (edit.other || other == world_->ground())) return record(std::make_shared<const Edit>(edit));
    make(*world_, body, other);
}

void Edits::change_settings(Body body, const std::function<void(CharacterSettings&)>& change_them) {
    change(body.id(), [change_them](World& world, Object object) {
        const Character character = Character::of(find<Body>(world, object));
        CharacterSettings settings = character.settings();
        change_them(settings);
        character.set_settings(settings);
    });
}

void Edits::remove(Body body) {
    change(body.id(), [](World& world, Object object) { world.remove(find<Body>(world, object)); });
}

void Edits::remove(Joint joint) {
    change(joint.id(), [](World& world, Object object) { world.remove(find<Joint>(world, object)); });
}

void Edits::move(Body body, Vec2 position) {
    change(body.id(), [before = body.position(), position](World& world, Object object) {
        const Body own = find<Body>(world, object);
        own.teleport(with_change(own.position(), before, position));
    });
}

void Edits::turn(Body body, float angle) {
    change(body.id(), [angle](World& world, Object object) {
        const Body own = find<Body>(world, object);
        own.teleport(own.position(), angle);
    });
}

void Edits::erase_tile(TileBody tiles, TileCell cell) {
    change(tiles.id(), [cell](World& world, Object object) {
        TileBody(find<Body>(world, object)).fill({cell.column, cell.row, 1, 1}, 0);
    });
}

void Edits::change(Object object, const std::function<void(World&, Object)>& action) {
    forget_undone();
    const std::optional<std::size_t> index = index_of(object);
    if (!index) return action(*world_, object);
    record(std::make_shared<const Edit>(Edit{index, [action](World& world, Object own) {
                                                 action(world, own);
                                                 return Body{};
                                             }}));
}

void Edits::record(const std::shared_ptr<const Edit>& edit) {
    const auto body_at = [&](std::optional<std::size_t> index) {
        return index ? find<Body>(*world_, objects_.at(*index)) : world_->ground();
    };
    const Joint joint = edit->connect ? edit->connect(*world_, body_at(edit->object), body_at(edit->other)) : Joint{};
    const Body added = joint ? Body{} : edit->apply(*world_, edit->object ? objects_.at(*edit->object) : Object{});
    records_.push_back({edit, objects_.size()});
    ++applied_;
    if (added) enroll(added);
    if (joint) objects_.emplace_back(joint.id());
}

void Edits::replay(const List& edits) {
    forget_undone();
    for (const auto& edit : edits) record(edit);
}

std::optional<std::size_t> Edits::index_of(Object object) const {
    const auto found = std::ranges::find(objects_, object);
    if (found == objects_.end()) return std::nullopt;
    return found - objects_.begin();
}

Edits::List Edits::list() const {
    List edits(applied_);
    for (std::size_t i = 0; i < applied_; ++i) edits[i] = records_[i].edit;
    return edits;
}

// Edits are only appended, so two lists that share one share all before it too.
bool Edits::are_all_in(const List& edits) const {
    return records_.empty() || (records_.size() <= edits.size() && records_.back().edit == edits[records_.size() - 1]);
}

bool Edits::include_all(const List& edits) const {
    return edits.empty() || (edits.size() <= applied_ && edits.back() == records_[edits.size() - 1].edit);
}

void Edits::forget_undone() {
    if (undone() == 0) return;
    objects_.resize(records_[applied_].objects_before);
    records_.resize(applied_);
}

}  // namespace rigid::testbed
