#include <rigid/collision/distance.hpp>
#include <rigid/engine/contacts/touches.hpp>

namespace rigid::inline v1::detail {

void TouchRecord::merge(const TouchRecord& face, float& strongest) {
    if (face.impulse > strongest || (face.impulse == strongest && face.depth > depth)) {
        strongest = face.impulse;
        normal = face.normal;
        point = face.point;
    }
    depth = maximum(depth, face.depth);
    impulse += face.impulse;
    friction_impulse += face.friction_impulse;
}

Manifold TouchReader::manifold(const Pair& pair) const {
    const RowBlock& rows = contacts.tables[pair.table].rows.block_of(pair.lane);
    const DetailBlock& details = contacts.tables[pair.table].details.block_of(pair.lane);
    const Index at = pair.lane % block_width;
    Manifold found{.normal = {rows.normal.x[at], rows.normal.y[at]}, .count = static_cast<int>(details.points[at])};
    const auto index = static_cast<Index>(&pair - contacts.pairs.data());
    const auto foreseen = std::partition_point(contacts.foreseen.begin(), contacts.foreseen.end(),
                                               [&](const Contacts::Foreseen& other) { return other.pair < index; });
    const Vec2 center = foreseen != contacts.foreseen.end() && foreseen->pair == index
                            ? foreseen->center
                            : bodies.center[pair.slot[1]].position;
    for (std::size_t p = 0; p < 2; ++p) {
        // r = (r · n) n - (r × n) perp(n)
        const Vec2 arm = rows.tangent_arm_b[at] * found.normal - rows.arm_b[p][at] * perp(found.normal);
        const float separation = rows.separation[p][at];
        found.points[p] = {center + arm, separation < switched_off ? separation : details.found_separation[p][at],
                           details.ids[at] >> 16 * p & no_point_id};
    }
    return found;
}

TouchRecord TouchReader::face(const Pair& pair) const {
    const PieceRecord &a = objects.pieces[pair.piece[0]], &b = objects.pieces[pair.piece[1]];
    TouchRecord touch{.collider = {a.collider, b.collider},
                      .approach_speed = pair.approach_speed,
                      .sensor = pair.has_sensor(),
                      .compound = pair.compound,
                      .began_now = pair.began_now};
    if (pair.sensor) {
        const Separation apart =
            separation(a.piece(), frame_of(objects, bodies, a.body), b.piece(), frame_of(objects, bodies, b.body));
        touch.normal = apart.normal;
        touch.point = 0.5f * (apart.point_a + apart.point_b);
        touch.depth = maximum(-apart.distance, 0.f);
    } else {
        const Manifold found = manifold(pair);
        touch.normal = found.normal;
        touch.point = 0.5f * (found.points[0].point + found.points[1].point);
        touch.depth = maximum(-minimum(found.points[0].separation, found.points[1].separation), 0.f);
        const RowBlock& rows = contacts.tables[pair.table].rows.block_of(pair.lane);
        touch.impulse = rows.total_impulse[pair.lane % block_width];
        touch.friction_impulse = absolute(rows.total_friction[pair.lane % block_width]);
        for (float* impulse : {&touch.impulse, &touch.friction_impulse}) {
            if (!is_finite(*impulse)) *impulse = unlimited;  // Its bodies are about to be disabled.
        }
    }
    if (pair.sensor ? is_side_a(objects, b.collider, a.collider) : b.collider < a.collider) {
        std::swap(touch.collider[0], touch.collider[1]);
        touch.normal = -touch.normal;
    }
    return touch;
}

TouchRecord TouchReader::whole(const Pair& pair) const {
    TouchRecord touch = face(pair);
    if (!pair.compound) return touch;
    float strongest = touch.impulse;
    for_each_face(touch.collider, [&](Index other) {
        if (&contacts.pairs[other] != &pair) touch.merge(face(contacts.pairs[other]), strongest);
    });
    return touch;
}

}  // namespace rigid::inline v1::detail
