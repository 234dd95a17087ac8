#include "support/reference_collision.hpp"

#include <utility>

namespace reference {

double distance_to_edge(Point p, Point from, Point to) {
    const double t = from == to ? 0 : std::clamp(along(to - from, p - from) / std::norm(to - from), 0.0, 1.0);
    return std::sqrt(std::norm(from + t * (to - from) - p));
}

double gap_along(const Solid& a, const Solid& b, Point direction) {
    return -b.height(-direction) - a.height(direction);
}

double signed_distance(const Solid& a, const Solid& b) {
    double best_face = -HUGE_VAL;
    double nearest = HUGE_VAL;
    const auto one_way = [&](const Solid& one, const Solid& other) {
        for (std::size_t i = 0; i < one.faces(); ++i)
            best_face = std::max(best_face, gap_along(one, other, one.normal(i)));
        for (std::size_t i = 0; i < one.points.size(); ++i) {
            for (const Point p : other.points)
                nearest = std::min(nearest, distance_to_edge(p, one.at(i), one.at(i + 1)));
        }
    };
    one_way(a, b);
    one_way(b, a);
    const double radii = a.radius + b.radius;
    const bool cores_overlap = a.faces() + b.faces() > 0 && best_face + radii < -1e-12;
    return cores_overlap ? best_face : nearest - radii;
}

namespace {

FaceContact face_contact(const Solid& face_owner, std::size_t face, const Solid& other) {
    FaceContact contact{face_owner.normal(face), {}, gap_along(face_owner, other, face_owner.normal(face)), 0};
    std::vector<std::pair<double, std::size_t>> edges;
    edges.reserve(other.faces());
    for (std::size_t i = 0; i < other.faces(); ++i) edges.emplace_back(along(contact.normal, other.normal(i)), i);
    std::sort(edges.begin(), edges.end());
    contact.lead = edges[1].first - edges[0].first;

    const Point low = other.at(edges[0].second + 1);
    const Point high = other.at(edges[0].second);
    const double from = std::max(across(contact.normal, face_owner.at(face)), across(contact.normal, low));
    const double to = std::min(across(contact.normal, face_owner.at(face + 1)), across(contact.normal, high));
    if (from >= to) return contact;
    for (const double position : {from, to}) {
        const Point p =
            low + (high - low) * ((position - across(contact.normal, low)) / across(contact.normal, high - low));
        const double gap = along(contact.normal, p - face_owner.at(face)) - face_owner.radius - other.radius;
        contact.points.push_back({p - contact.normal * (other.radius + gap / 2), gap});
    }
    return contact;
}

}  // namespace

FaceContact face_contact(const Solid& a, const Solid& b) {
    std::vector<FaceContact> all;
    all.reserve(a.faces() + b.faces());
    for (std::size_t i = 0; i < a.faces(); ++i) all.push_back(face_contact(a, i, b));
    for (std::size_t i = 0; i < b.faces(); ++i) {
        FaceContact& flipped = all.emplace_back(face_contact(b, i, a));
        flipped.normal = -flipped.normal;
        std::reverse(flipped.points.begin(), flipped.points.end());
    }
    std::sort(all.begin(), all.end(), [](const FaceContact& x, const FaceContact& y) { return x.gap > y.gap; });
    all[0].lead = std::min(all[0].lead, all[0].gap - all[1].gap);
    return all[0];
}

namespace {

/// Where one face is clearly the best, the points must be its own.
std::string face_fault(const rigid::Manifold& found, const Solid& a, const Solid& b, double margin, double slack) {
    if (a.faces() == 0 || b.faces() == 0) return "";
    const FaceContact expected = face_contact(a, b);
    if (expected.lead < 2 * slack || expected.gap < signed_distance(a, b) - 1e-9) return "";
    if (expected.points.size() < 2 || std::abs(expected.points[1].point - expected.points[0].point) < slack) return "";
    std::size_t count = 0;
    for (const ContactPoint& point : expected.points) {
        if (std::abs(point.separation - margin) < slack) return "";
        if (point.separation > margin) continue;
        if (count == static_cast<std::size_t>(found.count)) return "a point is missing";
        if (std::abs(wide(found.points[count++].point) - point.point) > slack) return "a point is not the face's";
    }
    return count == static_cast<std::size_t>(found.count) ? "" : "there is a point too many";
}

}  // namespace

std::string manifold_fault(const rigid::Manifold& found, const Solid& a, const Solid& b, double margin, double slack) {
    const double truth = signed_distance(a, b);
    if (found.count == 0) return truth < margin - slack ? "the contact is missing" : "";

    const Point normal = wide(found.normal);
    if (!(std::abs(std::abs(normal) - 1) < 1e-5)) return "the normal is not of unit length";
    if (gap_along(a, b, normal) < truth - slack) return "another normal separates them better";
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < static_cast<std::size_t>(found.count); ++i) {
        const Point point = wide(found.points[i].point);
        const double gap = wide(found.points[i].separation);
        least = std::min(least, gap);
        if (!(gap <= margin)) return "a point is beyond the margin";
        if (found.points[i].id >= 65535) return "an id is too large";
        if (!(signed_distance(a, Solid(point - normal * gap / 2.0)) <= slack)) return "a point is off a";
        if (!(signed_distance(b, Solid(point + normal * gap / 2.0)) <= slack)) return "a point is off b";
    }
    if (std::abs(least - truth) > slack) return "the least separation is not the distance";
    if (found.count == 2) {
        if (found.points[0].id == found.points[1].id) return "the ids are equal";
        if (across(normal, wide(found.points[1].point) - wide(found.points[0].point)) < -slack)
            return "the order is wrong";
    }
    return face_fault(found, a, b, margin, slack);
}

}  // namespace reference
