#include <rigid/engine/bounce/approach.hpp>
#include <rigid/engine/contacts/storing.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::bounce {
namespace {

/// The corner of a piece's core that reaches farthest in a direction, as a moving circle.
struct LeadingCorner {
    LeadingCorner(const exact::Scene& scene, Index piece_index, Index slot, Vec2 direction)
        : piece(scene.objects.pieces[piece_index].piece()),
          frame(frame_of(scene.objects, scene.bodies, scene.objects.pieces[piece_index].body)),
          corner(farthest(direction)) {
        place = transform_point(frame, corner->point);
        const Vec2 arm = place - scene.bodies.center[slot].position;
        start = place + velocity_at(scene.head_start[slot], arm);
        velocity = velocity_at(scene.start_velocity[slot], arm);
    }

    [[nodiscard]] const Corner* farthest(Vec2 direction) const {
        const Vec2 local = unrotate(frame.rotation, direction);
        return &*std::max_element(piece.corners.begin(), piece.corners.end(), [&](const Corner& a, const Corner& b) {
            return dot(a.point, local) < dot(b.point, local);
        });
    }

    /// The normal of the face that looks most nearly that way. A circle has none, and gives zero.
    [[nodiscard]] Vec2 nearest_face(Vec2 direction) const {
        if (piece.corners.size() == 1) return {};
        const Vec2 local = unrotate(frame.rotation, direction);
        const auto less = [&](const Corner& a, const Corner& b) { return dot(a.normal, local) < dot(b.normal, local); };
        return rotate(frame.rotation, std::max_element(piece.corners.begin(), piece.corners.end(), less)->normal);
    }

    [[nodiscard]] bool has_face(Vec2 direction) const { return dot(nearest_face(direction), direction) > 0.9999f; }

    Piece piece;
    Transform frame;
    const Corner* corner;
    Vec2 place{}, start{}, velocity{};
};

/// When and how two pieces meet.
struct Meeting {
    float time = 0;
    Vec2 normal{}, point{};
};

/// At their leading corners, or else at a face beside one of those.
std::optional<Meeting> meeting_of(const LeadingCorner& a, const LeadingCorner& b) {
    // |apart - closing × time| = radii
    const Vec2 apart = b.start - a.start, closing = a.velocity - b.velocity;
    const float radii = a.piece.radius + b.piece.radius;
    const float along = dot(apart, closing), excess = length_squared(apart) - radii * radii;
    const float discriminant = along * along - length_squared(closing) * excess;
    if (!(along > 0 && discriminant > 0)) return std::nullopt;
    float time = excess / (along + square_root(discriminant));
    Vec2 normal = normalized(apart - time * closing);

    const bool on_a = a.farthest(normal) == a.corner, on_b = b.farthest(-normal) == b.corner;
    if (!on_a || !on_b) {
        normal = on_b ? a.nearest_face(normal) : -b.nearest_face(-normal);
        if (on_a == on_b || !(dot(closing, normal) > 0)) return std::nullopt;
        time = (dot(apart, normal) - radii) / dot(closing, normal);
    }
    return Meeting{time, normal,
                   on_b ? b.start + time * b.velocity - b.piece.radius * normal
                        : a.start + time * a.velocity + a.piece.radius * normal};
}

}  // namespace

bool Approach::touches_at(float time) const {
    const std::array rates = along_normal(scene_.start_velocity), ahead = along_normal(scene_.head_start);
    return minimum(rows_.separation[0][lane_] + ahead[0] + time * rates[0],
                   rows_.separation[1][lane_] + ahead[1] + time * rates[1]) <= scene_.tuning.slop;
}

std::optional<float> Approach::time_of_impact(float least_speed) const {
    const std::array rates = along_normal(scene_.start_velocity);
    if (!(-minimum(rates[0], rates[1]) > least_speed)) return std::nullopt;

    // What the substeps would stop must bounce first. Either body may be held up, and then gravity closes the gap too.
    const auto push = [&](Index slot) { return dot(scene_.bodies.acceleration[slot].linear, normal()); };
    const float fall =
        0.5f * dt() * (dt() + scene_.h) * (maximum(push(slots_[0]), 0.f) - minimum(push(slots_[1]), 0.f));
    const std::array ahead = along_normal(scene_.head_start);
    std::optional<float> first;
    for (std::size_t p = 0; p < 2; ++p) {
        const float speed = -rates[p], gap = rows_.separation[p][lane_] + ahead[p];
        if (speed > least_speed && gap <= speed * dt() + fall) first = minimum(first.value_or(dt()), gap / speed);
    }
    return first;
}

bool Approach::stands_alone(Index side, Vec2 corner, const Broadphase& broadphase) const {
    if (!(side == 0 ? pair_.seamed_a : pair_.seamed_b)) return true;
    if (pair_.slot[side] != 0 || scene_.objects.pieces[pair_.piece[side]].compound) return false;
    const float reach = scene_.objects.pieces[pair_.piece[side]].radius + scene_.tuning.contact_margin;
    bool alone = true;
    broadphase.query<true>(expanded({corner, corner}, reach), [&](Index piece) {
        alone = piece == pair_.piece[side];
        return alone;
    });
    return alone;
}

bool Approach::turn_to_moment_of_impact(float earliest, const Broadphase& broadphase) {
    const float radii = scene_.objects.pieces[pair_.piece[0]].radius + scene_.objects.pieces[pair_.piece[1]].radius;
    if (radii == 0 || details_.points[lane_] > 1 || pair_.one_way) return false;
    const LeadingCorner a{scene_, pair_.piece[0], slots_[0], normal()};
    const LeadingCorner b{scene_, pair_.piece[1], slots_[1], -normal()};
    const std::optional<Meeting> meeting = meeting_of(a, b);
    if (!meeting || !(meeting->time >= earliest && meeting->time <= 2 * dt())) return false;
    // A corner is not buried if the contact is on it now.
    if ((a.has_face(normal()) || b.has_face(-normal())) &&
        !(stands_alone(0, a.place, broadphase) && stands_alone(1, b.place, broadphase)))
        return false;

    const float time = meeting->time;
    const auto center = [&](Index slot) {
        return scene_.bodies.center[slot].position + scene_.head_start[slot].linear +
               time * scene_.start_velocity[slot].linear;
    };
    const Vec2 center_a = pair_.slot[0] == slots_[0] ? center(slots_[0]) : scene_.bodies.center[pair_.slot[0]].position;
    const Vec2 point = meeting->point - center(slots_[1]);
    const Manifold manifold{meeting->normal, {{{point, 0, details_.ids[lane_] & no_point_id}}}, 1};
    store_manifold(scene_.contacts, pair_, manifold, center(slots_[1]) - center_a);

    ContactTable& table = scene_.contacts.tables[pair_.table];
    const float separation = -along_normal(scene_.head_start)[0] - time * along_normal(scene_.start_velocity)[0];
    rows_.separation[0][lane_] = rows_.separation[1][lane_] = separation;
    table.recycle.block_of(pair_.lane).allowance[lane_] = 0;
    return true;
}

}  // namespace rigid::inline v1::detail::bounce
