#include "solver/tree_system.hpp"

namespace rigid::inline v1::detail {
namespace {

// A taut chain between two walls has no answer to a sideways pull. This much give keeps the impulses finite.
constexpr double give = 1e-5;

double inner(const Triple& a, const Triple& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Triple times(const Matrix& m, const Triple& v) { return {inner(m[0], v), inner(m[1], v), inner(m[2], v)}; }

void add_scaled(Triple& sum, const Triple& v, double scale) {
    for (std::size_t k = 0; k < 3; ++k) sum[k] += scale * v[k];
}

double own_response(const Triple& row, const TreeBody& body) {
    return inner({row[0] * row[0], row[1] * row[1], row[2] * row[2]}, body.inverse_mass);
}

template <std::size_t Rows>
void fold(TreeLink& link, TreeBody& parent, const TreeBody& child) {
    Matrix pushed{}, response{};  // J W for the parent, and J W Jᵀ for both.
    for (std::size_t i = 0; i < Rows; ++i) {
        link.yield[i] = pushed[i] = times(parent.mobility, link.on_parent[i]);
        const Triple pushed_child = times(child.mobility, link.on_child[i]);
        for (std::size_t j = 0; j < Rows; ++j)
            response[i][j] = inner(pushed[i], link.on_parent[j]) + inner(pushed_child, link.on_child[j]);
        response[i][i] += give * (own_response(link.on_parent[i], parent) + own_response(link.on_child[i], child));
        link.impulse[i] =
            -(link.error[i] + inner(link.on_parent[i], parent.change) + inner(link.on_child[i], child.change));
    }

    // Gauss-Jordan on both right-hand sides at once. A row that can move nothing gets no impulse.
    for (std::size_t i = 0; i < Rows; ++i) {
        const double scale = response[i][i] > 0 ? 1 / response[i][i] : 0;
        link.impulse[i] *= scale;
        for (std::size_t k = 0; k < 3; ++k) {
            response[i][k] *= scale;
            link.yield[i][k] *= scale;
        }
        for (std::size_t j = 0; j < Rows; ++j) {
            if (j == i) continue;
            const double factor = -response[j][i];
            link.impulse[j] += factor * link.impulse[i];
            add_scaled(response[j], response[i], factor);
            add_scaled(link.yield[j], link.yield[i], factor);
        }
    }

    for (std::size_t i = 0; i < Rows; ++i) {
        add_scaled(parent.change, pushed[i], link.impulse[i]);
        for (std::size_t k = 0; k < 3; ++k) add_scaled(parent.mobility[k], link.yield[i], -pushed[i][k]);
    }
    // Rounding that left W unsymmetric would grow from link to link.
    parent.mobility[1][0] = parent.mobility[0][1];
    parent.mobility[2][0] = parent.mobility[0][2];
    parent.mobility[2][1] = parent.mobility[1][2];
}

}  // namespace

void solve_tree(std::span<TreeBody> bodies, std::span<TreeLink> links) {
    for (TreeBody& body : bodies) {
        const auto [x, y, angle] = body.inverse_mass;
        body.mobility = {{{x, 0, 0}, {0, y, 0}, {0, 0, angle}}};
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
        for (std::size_t i = 0; i < link.rows; ++i) {
            link.impulse[i] -= inner(link.yield[i], later);
            add_scaled(bodies[link.parent].impulse, link.on_parent[i], link.impulse[i]);
            if (link.child != no_index) add_scaled(bodies[link.child].impulse, link.on_child[i], link.impulse[i]);
        }
    }
}

}  // namespace rigid::inline v1::detail
