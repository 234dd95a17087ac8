// Spreads through the ground from each collider about a dig, always from the smallest part so far. Parts that meet
// become one. It stops when only the largest can still grow, so it never walks the mainland.
#include <rigid/engine/cutting/chunks.hpp>
#include <rigid/engine/islands/sets.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace rigid::inline v1::detail::cutting {
namespace {

/// Whether they share a stretch of a cut.
bool are_joined(const Shape& a, const Shape& b) {
    bool joined = false;
    for_each_edge(a, [&](Vec2 from, Vec2 to) {
        const Aabb edge{minimum(from, to), maximum(from, to)};
        if (joined || (from.x != to.x && from.y != to.y) || !overlaps(edge, b.bounds())) return;
        for_each_edge(b, [&](Vec2 start, Vec2 end) {
            const Vec2 shared = minimum(edge.max, maximum(start, end)) - maximum(edge.min, minimum(start, end));
            joined = joined || (from.x == to.x ? start.x == from.x && end.x == from.x && shared.y > 0
                                               : start.y == from.y && end.y == from.y && shared.x > 0);
        });
    });
    return joined;
}

class PartSearch {
public:
    /// Each dug collider starts a family: the parts that were one before the dig.
    PartSearch(const Chunks& chunks, const std::vector<DugCollider>& dug) : chunks_(chunks) {
        for (Index i = 0; i < dug.size(); ++i) families_.push_back(i);
        for (Index i = 0; i < dug.size(); ++i) {
            for (Index k = 0; k < i; ++k) {
                if (overlaps(dug[i].before.bounds(), dug[k].before.bounds()) &&
                    are_joined(dug[i].before, dug[k].before))
                    relate(i, k);
            }
            for (const Index collider : dug[i].after) seed(collider, i);
            for (const Index collider : neighbors_of(dug[i].before)) seed(collider, i);
        }
    }

    std::vector<LoosePart> run() {
        for (Index part = next_to_grow(); part != no_index; part = next_to_grow()) grow(part);
        std::vector<LoosePart> loose;
        for (Index part = 0; part < parts_.size(); ++part) {
            if (merged_[part] == part && largest_[family_of(part)] != part) loose.push_back(report(parts_[part]));
        }
        return loose;
    }

private:
    struct Part {
        Index family = 0;
        double area = 0;
        std::vector<Index> walked{}, waiting{};
    };

    [[nodiscard]] const Shape& shape_of(Index collider) const {
        return *chunks_.state.objects.colliders[collider].shape;
    }
    Index family_of(Index part) { return root_of_set(families_, parts_[part].family); }

    void relate(Index a, Index b) {
        const Index root = root_of_set(families_, a);
        families_[root] = root_of_set(families_, b);
    }

    [[nodiscard]] std::vector<Index> neighbors_of(const Shape& shape) const {
        const auto in_units = [this](Vec2 point) { return to_vec2(chunks_.local.to_units(to_precise(point))); };
        std::vector<Index> found = chunks_.colliders_near({in_units(shape.bounds().min), in_units(shape.bounds().max)});
        std::erase_if(found, [&](Index other) { return !are_joined(shape, shape_of(other)); });
        return found;
    }

    void seed(Index collider, Index family) {
        const auto [known, is_new] = part_of_.try_emplace(collider, static_cast<Index>(parts_.size()));
        if (!is_new) return relate(parts_[known->second].family, family);
        merged_.push_back(known->second);
        parts_.push_back({family, static_cast<double>(shape_of(collider).mass(1).mass), {}, {collider}});
    }

    /// The smallest that can grow, of those that are not the largest of their family.
    Index next_to_grow() {
        largest_.assign(families_.size(), no_index);
        for (Index part = 0; part < parts_.size(); ++part) {
            Index& largest = largest_[family_of(part)];
            if (merged_[part] == part && (largest == no_index || parts_[part].area > parts_[largest].area))
                largest = part;
        }
        Index best = no_index;
        for (Index part = 0; part < parts_.size(); ++part) {
            if (parts_[part].waiting.empty() || largest_[family_of(part)] == part) continue;
            if (best == no_index || parts_[part].area < parts_[best].area) best = part;
        }
        return best;
    }

    /// By a whole layer of colliders, so that parts which are joined near the dig meet soon.
    void grow(Index part) {
        for (const Index collider : std::exchange(parts_[part].waiting, {})) {
            parts_[part].walked.push_back(collider);
            for (const Index neighbor : neighbors_of(shape_of(collider))) {
                const auto [known, is_new] = part_of_.try_emplace(neighbor, part);
                if (is_new) {
                    parts_[part].waiting.push_back(neighbor);
                    parts_[part].area += static_cast<double>(shape_of(neighbor).mass(1).mass);
                } else if (const Index other = root_of_set(merged_, known->second); other != part) {
                    absorb(parts_[part], std::exchange(parts_[other], {}));
                    merged_[other] = part;
                }
            }
        }
    }

    void absorb(Part& part, const Part& other) {
        relate(part.family, other.family);
        part.area += other.area;
        part.walked.insert(part.walked.end(), other.walked.begin(), other.walked.end());
        part.waiting.insert(part.waiting.end(), other.waiting.begin(), other.waiting.end());
    }

    [[nodiscard]] LoosePart report(const Part& part) const {
        LoosePart loose{.area = static_cast<float>(part.area)};
        Aabb box = chunks_.bounds_of(part.walked[0]);
        for (const Index collider : part.walked) {
            loose.colliders.push_back(collider_handle(chunks_.state, collider));
            box = merged(box, chunks_.bounds_of(collider));
        }
        loose.bounds = chunks_.in_world(box);
        return loose;
    }

    const Chunks& chunks_;
    std::vector<Part> parts_;
    std::vector<Index> merged_, families_;  ///< Union-find, of parts and of families.
    std::vector<Index> largest_;            ///< The part, by family.
    std::map<Index, Index> part_of_;        ///< By collider.
};

}  // namespace

std::vector<LoosePart> loose_parts(const Chunks& chunks, const std::vector<DugCollider>& dug) {
    return PartSearch(chunks, dug).run();
}

}  // namespace rigid::inline v1::detail::cutting
