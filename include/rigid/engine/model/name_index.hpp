#pragma once

#include <rigid/engine/model/object_store.hpp>

#include <mutex>
#include <set>
#include <string_view>

namespace rigid::inline v1::detail {

/// Finds bodies by name. It is made by the first search, so a game that never searches pays nothing.
class NameIndex {
public:
    /// The first of that name, or no_index. Several threads may search at once.
    [[nodiscard]] Index find(const ObjectStore& objects, std::string_view name) {
        const std::scoped_lock lock{mutex_};
        if (!known_) {
            entries_.clear();
            objects.bodies.for_each([&](Index body) { insert(objects.bodies[body].name(), body); });
            known_ = true;
        }
        const std::size_t hash = hash_of(name);
        for (auto at = entries_.lower_bound({hash, 1}); at != entries_.end() && at->first == hash; ++at) {
            if (objects.bodies[at->second].name() == name) return at->second;
        }
        return no_index;
    }

    void add(std::string_view name, Index body) {
        if (known_) insert(name, body);
    }
    void remove(std::string_view name, Index body) {
        if (known_ && !name.empty()) entries_.erase({hash_of(name), body});
    }
    /// Before `objects` become a copy of `other`.
    void follow(const ObjectStore& objects, const ObjectStore& other) {
        if (!known_) return;
        objects.bodies.for_each_unshared(other.bodies, [&](Index body) {
            const auto name_in = [body](const ObjectStore& store) {
                return store.bodies.has(body) ? store.bodies[body].name() : std::string_view{};
            };
            if (name_in(objects) == name_in(other)) return;
            remove(name_in(objects), body);
            add(name_in(other), body);
        });
    }
    void forget() { known_ = false; }

private:
    [[nodiscard]] static std::size_t hash_of(std::string_view name) { return std::hash<std::string_view>{}(name); }
    void insert(std::string_view name, Index body) {
        if (!name.empty()) entries_.emplace(hash_of(name), body);
    }

    std::mutex mutex_;
    std::set<std::pair<std::size_t, Index>> entries_;
    bool known_ = false;
};

}  // namespace rigid::inline v1::detail
