#pragma once

#include <rigid/effects.hpp>
#include <rigid/engine/model/object_store.hpp>

#include <algorithm>

namespace rigid::inline v1::detail {

struct Area {
    ColliderId sensor{};
    AreaEffect effect{};

    /// no_index once it has been removed or made solid.
    [[nodiscard]] Index find_in(const ObjectStore& objects) const {
        const Index collider = objects.colliders.find(static_cast<std::uint64_t>(sensor));
        return collider != no_index && objects.colliders[collider].def.sensor ? collider : no_index;
    }
};

/// What the areas of directional gravity about one body come to.
class GravityMix {
public:
    void add(const DirectionalGravity& area) {
        if (!area.replace) {
            added_ += area.acceleration;
        } else if (winners_ == 0 || area.priority > priority_) {
            sum_ = area.acceleration;
            priority_ = area.priority;
            winners_ = 1;
        } else if (area.priority == priority_) {
            sum_ += area.acceleration;
            ++winners_;
        }
    }

    [[nodiscard]] Vec2 total(Vec2 world_gravity) const {
        return (winners_ > 0 ? sum_ / static_cast<float>(winners_) : world_gravity) + added_;
    }

private:
    Vec2 added_{}, sum_{};
    int priority_ = 0, winners_ = 0;
};

/// The sensors that have an effect, in the order of their ids.
class Areas {
public:
    explicit Areas(Memory* memory) : areas_(memory) {}

    [[nodiscard]] const Array<Area>& all() const { return areas_; }

    [[nodiscard]] std::optional<AreaEffect> effect_of(ColliderId sensor) const {
        const auto at = position_of(sensor);
        return at != areas_.end() && at->sensor == sensor ? std::optional{at->effect} : std::nullopt;
    }

    void set(ColliderId sensor, const std::optional<AreaEffect>& effect) {
        auto at = position_of(sensor);
        if (at != areas_.end() && at->sensor == sensor) at = areas_.erase(at);
        if (effect) areas_.insert(at, {sensor, *effect});
    }

    void drop_stale(const ObjectStore& objects) {
        std::erase_if(areas_, [&](const Area& area) { return area.find_in(objects) == no_index; });
    }

    template <class Self, class Archive>
    static void transfer(Self& self, Archive& archive) {
        archive.array(self.areas_);
    }

private:
    [[nodiscard]] Array<Area>::const_iterator position_of(ColliderId sensor) const {
        return std::partition_point(areas_.begin(), areas_.end(),
                                    [=](const Area& area) { return area.sensor < sensor; });
    }

    Array<Area> areas_;
};

}  // namespace rigid::inline v1::detail
