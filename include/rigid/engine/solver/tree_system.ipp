#include <rigid/engine/solver/tree_system.hpp>

namespace rigid::inline v1::detail {
namespace {

// A taut chain between two walls has no answer to a sideways pull. This much give keeps the impulses finite.
constexpr double give = 1e-5;

RIGID_INLINE double inner(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
RIGID_INLINE Triple times(const Symmetric& m, const Triple& v) {
    return {inner({m.xx, m.xy, m.xz}, v), inner({m.xy, m.yy, m.yz}, v), inner({m.xz, m.yz, m.zz}, v)};
}
RIGID_INLINE Triple plus_scaled(const Triple& sum, const Triple& v, double scale) {
    return {sum[0] + scale * v[0], sum[1] + scale * v[1], sum[2] + scale * v[2]};
}
RIGID_INLINE Symmetric minus_outer(const Symmetric& m, const Triple& a, const Triple& b) {
    return {m.xx - a[0] * b[0], m.xy - a[0] * b[1], m.xz - a[0] * b[2],
            m.yy - a[1] * b[1], m.yz - a[1] * b[2], m.zz - a[2] * b[2]};
}

RIGID_INLINE double own_response(const Triple& row, const TreeBody& body) {
    return inner({row[0] * row[0], row[1] * row[1], row[2] * row[2]}, body.inverse_mass);
}

/// Reads the lower half.
template <std::size_t Rows>
RIGID_INLINE Matrix inverse_of(const Matrix& k) {
    if constexpr (Rows == 1) {
        return {{{1 / k[0][0]}}};
    } else if constexpr (Rows == 2) {
        const double determinant = k[0][0] * k[1][1] - k[1][0] * k[1][0], scale = determinant > 0 ? 1 / determinant : 0;
        return {{{scale * k[1][1], -scale * k[1][0]}, {-scale * k[1][0], scale * k[0][0]}}};
    } else {
        const Symmetric c{k[1][1] * k[2][2] - k[2][1] * k[2][1], k[2][0] * k[2][1] - k[1][0] * k[2][2],
                          k[1][0] * k[2][1] - k[2][0] * k[1][1], k[0][0] * k[2][2] - k[2][0] * k[2][0],
                          k[1][0] * k[2][0] - k[0][0] * k[2][1], k[0][0] * k[1][1] - k[1][0] * k[1][0]};
        const double determinant = inner({c.xx, c.xy, c.xz}, {k[0][0], k[1][0], k[2][0]});
        const double scale = determinant > 0 ? 1 / determinant : 0;
        return {{plus_scaled({}, {c.xx, c.xy, c.xz}, scale), plus_scaled({}, {c.xy, c.yy, c.yz}, scale),
                 plus_scaled({}, {c.xz, c.yz, c.zz}, scale)}};
    }
}

template <std::size_t Rows>
void fold(TreeLink& link, TreeBody& parent, const TreeBody& child) {
    Matrix pushed{}, response{};  // J W for the parent, and the lower half of J W Jᵀ for both.
    Triple wanted{};
    for (std::size_t i = 0; i < Rows; ++i) {
        pushed[i] = times(parent.mobility, link.on_parent[i]);
        const Triple pushed_child = times(child.mobility, link.on_child[i]);
        for (std::size_t j = 0; j <= i; ++j)
            response[i][j] = inner(pushed[i], link.on_parent[j]) + inner(pushed_child, link.on_child[j]);
        const double own = own_response(link.on_parent[i], parent) + own_response(link.on_child[i], child);
        response[i][i] += own > 0 ? give * own + link.softness[i] : 1;  // A row that can move nothing wants no impulse.
        if (own > 0)
            wanted[i] =
                -(link.error[i] + inner(link.on_parent[i], parent.change) + inner(link.on_child[i], child.change));
    }

    const Matrix inverse = inverse_of<Rows>(response);
    Symmetric mobility = parent.mobility;
    Triple change = parent.change;
    for (std::size_t i = 0; i < Rows; ++i) {
        double impulse = inverse[i][0] * wanted[0];
        Triple yield{inverse[i][0] * pushed[0][0], inverse[i][0] * pushed[0][1], inverse[i][0] * pushed[0][2]};
        for (std::size_t j = 1; j < Rows; ++j) {
            impulse += inverse[i][j] * wanted[j];
            yield = plus_scaled(yield, pushed[j], inverse[i][j]);
        }
        link.impulse[i] = impulse;
        link.yield[i] = yield;
        change = plus_scaled(change, pushed[i], impulse);
        mobility = minus_outer(mobility, pushed[i], yield);
    }
    parent.mobility = mobility;
    parent.change = change;
}

}  // namespace

void solve_tree(std::span<TreeBody> bodies, std::span<TreeLink> links) {
    for (TreeBody& body : bodies) {
        const auto [x, y, angle] = body.inverse_mass;
        body.mobility = {.xx = x, .yy = y, .zz = angle};
        body.change = body.impulse = {};
    }

    const TreeBody immovable;
    for (TreeLink& link : links) {
        const TreeBody& child = link.child == no_index ? immovable : bodies[link.child];
        if (link.rows == 1) fold<1>(link, bodies[link.parent], child);
        if (link.rows == 2) fold<2>(link, bodies[link.parent], child);
        if (link.rows == 3) fold<3>(link, bodies[link.parent], child);
    }

    for (std::size_t left = links.size(); left > 0; --left) {
        TreeLink& link = links[left - 1];
        const Triple later = bodies[link.parent].impulse;
        Triple on_parent = later, on_child{};
        for (std::size_t i = 0; i < link.rows; ++i) {
            const double impulse = link.impulse[i] -= inner(link.yield[i], later);
            on_parent = plus_scaled(on_parent, link.on_parent[i], impulse);
            on_child = plus_scaled(on_child, link.on_child[i], impulse);
        }
        bodies[link.parent].impulse = on_parent;
        if (link.child != no_index) bodies[link.child].impulse = on_child;
    }
}

}  // namespace rigid::inline v1::detail
