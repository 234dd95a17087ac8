#include "testbed/model/edits.hpp"

#include <algorithm>

namespace rigid::testbed {

Edits::Edits(Worlds worlds) : worlds_(worlds) {
    for (const Body body : worlds.core->bodies()) enroll(body.id());
    for (const Joint joint : worlds.core->joints()) enroll(joint.id());
    if (worlds.arcade == nullptr) return;
    for (const arcade::ArcadeBody body : worlds.arcade->bodies()) enroll(body.id());
}

void Edits::enroll(Object object) {
    objects_.push_back(object);
    if (!std::holds_alternative<BodyId>(object)) return;
    for (const Collider collider : find<Body>(worlds_, object).colliders()) objects_.emplace_back(collider.id());
}

void Edits::add(const BodyDef& def, const Shape& shape, const ColliderDef& collider) {
    forget_undone();
    record(std::make_shared<const Edit>(
        Edit{.apply = [=](Worlds worlds, Object /*none*/) { return worlds.core->add(def, shape, collider).id(); }}));
}

void Edits::add(const arcade::ArcadeBodyDef& def) {
    forget_undone();
    record(std::make_shared<const Edit>(
        Edit{.apply = [=](Worlds worlds, Object /*none*/) { return worlds.arcade->add(def).id(); }}));
}

void Edits::connect(Body body, Body other, const std::function<Joint(World&, Body, Body)>& make) {
    forget_undone();
    const Edit edit{.object = index_of(body.id()), .other = index_of(other.id()), .connect = make};
    if (edit.object && (edit.other || other == worlds_.core->ground()))
        return record(std::make_shared<const Edit>(edit));
    make(*worlds_.core, body, other);
}

void Edits::change_settings(Body body, const std::function<void(CharacterSettings&)>& change_them) {
    change(body.id(), [change_them](Worlds worlds, Object object) {
        const Character character = Character::of(find<Body>(worlds, object));
        CharacterSettings settings = character.settings();
        change_them(settings);
        character.set_settings(settings);
    });
}

void Edits::remove(Body body) {
    change(body.id(), [](Worlds worlds, Object object) { worlds.core->remove(find<Body>(worlds, object)); });
}

void Edits::remove(Joint joint) {
    change(joint.id(), [](Worlds worlds, Object object) { worlds.core->remove(find<Joint>(worlds, object)); });
}

void Edits::remove(arcade::ArcadeBody body) {
    change(body.id(),
           [](Worlds worlds, Object object) { worlds.arcade->remove(find<arcade::ArcadeBody>(worlds, object)); });
}

void Edits::move(arcade::ArcadeBody body, Vec2 position) {
    set(body, &arcade::ArcadeBody::position, &arcade::ArcadeBody::teleport, position);
}

void Edits::move(Body body, Vec2 position) {
    change(body.id(), [before = body.position(), position](Worlds worlds, Object object) {
        const Body own = find<Body>(worlds, object);
        own.teleport(with_change(own.position(), before, position));
    });
}

void Edits::turn(Body body, float angle) {
    change(body.id(), [angle](Worlds worlds, Object object) {
        const Body own = find<Body>(worlds, object);
        own.teleport(own.position(), angle);
    });
}

void Edits::erase_tile(TileBody tiles, TileCell cell) {
    change(tiles.id(), [cell](Worlds worlds, Object object) {
        TileBody(find<Body>(worlds, object)).fill({cell.column, cell.row, 1, 1}, 0);
    });
}

void Edits::change(Object object, const std::function<void(Worlds, Object)>& action) {
    forget_undone();
    const std::optional<std::size_t> index = index_of(object);
    if (!index) return action(worlds_, object);
    record(std::make_shared<const Edit>(Edit{index, [action](Worlds worlds, Object own) {
                                                 action(worlds, own);
                                                 return std::nullopt;
                                             }}));
}

void Edits::record(const std::shared_ptr<const Edit>& edit) {
    const auto body_at = [&](std::optional<std::size_t> index) {
        return index ? find<Body>(worlds_, objects_.at(*index)) : worlds_.core->ground();
    };
    const std::optional<Object> added =
        edit->connect ? edit->connect(*worlds_.core, body_at(edit->object), body_at(edit->other)).id()
                      : edit->apply(worlds_, edit->object ? objects_.at(*edit->object) : Object{});
    records_.push_back({edit, objects_.size()});
    ++applied_;
    if (added) enroll(*added);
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
