#include <rigid/engine/bounce/group.hpp>
#include <rigid/engine/exact/rows.hpp>
#include <rigid/engine/exact/symptoms.hpp>

#include <algorithm>

namespace rigid::inline v1::detail::bounce {
namespace {

using exact::Role;
using exact::Row;
using exact::Triple;
using exact::wide;

class GroupImpact {
public:
    GroupImpact(Group& group, const exact::Scene& scene, float time, Work exact_work)
        : group_(group),
          island_(group.island),
          problem_(group.island.problem),
          rows_(problem_.rows),
          history_(group.history),
          scene_(scene),
          time_(wide(time)),
          exact_work_(exact_work) {}

    bool run() {
        write_rows();
        if (!(speed_ > 0)) return false;
        problem_.tolerance = 2e-5 * speed_;
        // Where friction and inelastic contacts take their share of the energy anyway, a small error does not show.
        lossy_ = island_.joints.empty() && std::any_of(group_.parts.begin(), group_.parts.end(), [](const Part& part) {
                     return part.holds && part.restitution < 1;
                 });

        solve();
        double loss = 0;
        for (Index i = 0; i < rows_.size(); ++i) {
            Group::RowHistory& past = history_[i];
            past.compression = rows_[i].impulse;
            past.compressed_rate = rate_of(rows_[i]);
            loss -= 0.5 * past.compression * (past.start_rate + past.compressed_rate);
        }
        if (!(loss > 0)) return false;

        const double strength = strength_at_impact();
        expand();
        keep_impulses(strength, strength * affordable_expansion(loss));
        return true;
    }

private:
    [[nodiscard]] double rate_of(const Row& row) const { return row.rate(problem_.velocity) + row.bias; }
    static void switch_off(Row& row) { row.lower = row.upper = row.friction = 0; }

    void apply(Array<Triple>& velocities, const Row& row, double impulse) const {
        for (std::size_t k = 0; k < 3; ++k) {
            velocities[row.a][k] += problem_.inverse_mass[row.a][k] * row.on_a[k] * impulse;
            velocities[row.b][k] += problem_.inverse_mass[row.b][k] * row.on_b[k] * impulse;
        }
    }

    void reset_velocities(Array<Triple>& velocities) const {
        for (Index i = 0; i < island_.bodies.size(); ++i) velocities[i] = island_.bodies[i].velocity;
    }

    // ---- Rows ----

    void write_rows() {
        reset_velocities(problem_.free);
        reset_velocities(problem_.velocity);
        rows_.clear();
        history_.clear();
        const exact::RowWriter writer{island_, scene_, exact::Pass::Straight};
        for (exact::IslandJoint& joint : island_.joints) {
            joint.first_row = count(rows_);
            writer.add_joint(joint);
            joint.end_row = count(rows_);
        }
        for (Row& row : rows_) adapt_joint_row(row);
        history_.resize(rows_.size());

        for (Index i = 0; i < island_.contacts.size(); ++i) {
            const Index first = count(rows_);
            writer.add_contact(island_.contacts[i]);
            adapt_normal_rows(island_.contacts[i], group_.parts[i], first);
            while (history_.size() < rows_.size())
                history_.emplace_back().restitution = wide(group_.parts[i].restitution);
            restitution_ = maximum(restitution_, history_.back().restitution);
        }

        for (Index i = 0; i < rows_.size(); ++i) {
            Row& row = rows_[i];
            if (row.response == 0) switch_off(row);
            row.impulse = row.reference = 0;
            history_[i].start_rate = rate_of(row);
        }
        group_.work += 4 * (rows_.size() + island_.bodies.size());
    }

    /// A spring has no time to act. A motor resists, with what it could do in a substep.
    void adapt_joint_row(Row& row) const {
        if (row.role == Role::Rigid) {
            const bool short_of_limit = absolute(row.bias) * wide(scene_.h) > wide(scene_.tuning.slop) * row.unit;
            if (short_of_limit) switch_off(row);
            row.bias = 0;
        } else {
            if (row.softness > 1e-3 * row.response) switch_off(row);
            row.bias = -row.rate(problem_.velocity);
        }
    }

    void adapt_normal_rows(const exact::IslandContact& contact, const Part& part, Index first) {
        const Index points = contact.details->points[contact.lane] > 1 ? 2 : 1;
        std::array<double, 2> gaps{}, rates{};
        double nearest = exact::unbounded;
        for (Index p = 0; p < points; ++p) {
            const Row& row = rows_[first + p];
            rates[p] = row.rate(problem_.velocity);
            gaps[p] = wide(contact.rows->separation[p][contact.lane]) + time_ * rates[p] +
                      exact::inner(row.on_a, island_.bodies[row.a].moved) +
                      exact::inner(row.on_b, island_.bodies[row.b].moved);
            if (rates[p] < 0) nearest = minimum(nearest, gaps[p]);
        }
        const double slop = wide(scene_.tuning.slop);
        for (Index p = 0; p < points; ++p) {
            Row& row = rows_[first + p];
            row.bias = 0;
            if (part.struck && rates[p] < 0 && gaps[p] <= maximum(nearest, 0.0) + slop) {
                speed_ = maximum(speed_, -rates[p]);
            } else if (!part.holds || gaps[p] > slop) {
                switch_off(row);
            }
        }
    }

    // ---- Solving ----

    void follow_impulses() {
        std::copy(problem_.free.begin(), problem_.free.end(), problem_.velocity.begin());
        for (const Row& row : rows_) apply(problem_.velocity, row, row.impulse);
    }

    /// Projected Gauss-Seidel, which is all that most impacts need. Returns whether its answer will do.
    bool relax() {
        // In a heap, more passes are cheaper than the exact solve, and the substeps leave a residual too.
        constexpr int few_passes = 16;
        const bool heap = lossy_ && group_.slots.size() > 8;
        const int most_passes = heap ? 4 * few_passes : few_passes;
        const double least = heap ? wide(most_residual * scene_.meter) : 0;
        const double aim = lossy_ ? maximum(3e-3 * speed_, least) : problem_.tolerance;
        const double passable = lossy_ ? maximum(0.02 * speed_, least) : aim;
        list_live_rows();
        double residual = exact::unbounded;
        for (int pass = 0; pass < most_passes; ++pass) {
            if (residual <= (pass < few_passes ? aim : passable)) break;
            if (pass > 0) accelerate();
            residual = relax_once();
            group_.work += rows_.size();
        }
        return residual <= passable;
    }

    void list_live_rows() {
        group_.live.clear();
        group_.headings.assign(problem_.velocity.size(), {});
        for (Index i = 0; i < group_.headings.size(); ++i) group_.headings[i].before = problem_.velocity[i];
        progress_ = last_progress_ = 0;
        for (Row& row : rows_) {
            if (row.friction == 0 && row.lower >= row.upper && row.impulse == 0) continue;
            Group::LiveRow& live =
                group_.live.emplace_back(Group::LiveRow{&row, 1 / row.response, row.response / row.unit});
            for (std::size_t k = 0; k < 3; ++k) {
                live.moves_a[k] = problem_.inverse_mass[row.a][k] * row.on_a[k];
                live.moves_b[k] = problem_.inverse_mass[row.b][k] * row.on_b[k];
            }
        }
    }

    /// Returns the greatest change of a speed.
    double relax_once() {
        double residual = 0;
        last_progress_ = std::exchange(progress_, 0);
        for (Group::LiveRow& live : group_.live) {
            Row& row = *live.row;
            if (row.friction > 0) {
                row.upper = problem_.friction_bound(row);
                row.lower = -row.upper;
            }
            const double impulse = clamp(row.impulse - rate_of(row) * live.mass, row.lower, row.upper);
            const double change = impulse - std::exchange(row.impulse, impulse);
            live.change = change;
            if (change == 0) continue;
            progress_ += change * change * row.response;
            exact::add_scaled(problem_.velocity[row.a], live.moves_a, change);
            exact::add_scaled(problem_.velocity[row.b], live.moves_b, change);
            residual = maximum(residual, absolute(change) * live.speed);
        }
        return residual;
    }

    // An impact crosses a heap by one body in each pass. Going on in the direction of the last passes gets it there
    // sooner: Silcowitz-Hansen, Niebe and Erleben, "A nonsmooth nonlinear conjugate gradient method".
    void accelerate() {
        const double beta = progress_ < last_progress_ ? progress_ / last_progress_ : 0;
        for (Group::LiveRow& live : group_.live) {
            live.row->impulse += beta * live.direction;
            live.direction = beta * live.direction + live.change;
        }
        for (Index i = 0; i < group_.headings.size(); ++i) {
            auto& [before, direction] = group_.headings[i];
            for (std::size_t k = 0; k < 3; ++k) {
                const double carried = beta * direction[k];
                direction[k] = carried + (problem_.velocity[i][k] - before[k]);
                before[k] = problem_.velocity[i][k] += carried;
            }
        }
    }

    /// From the impulses that the rows have.
    void solve() {
        if (relax() || exact_work_ == 0 || !order_matrix()) return;
        for (Index i = 0; i < rows_.size(); ++i) history_[i].relaxed = rows_[i].impulse;
        if (!problem_.solve()) {
            for (Index i = 0; i < rows_.size(); ++i) rows_[i].impulse = history_[i].relaxed;
            exact_work_ = 0;
        }
        group_.work += std::exchange(problem_.work, 0);
        follow_impulses();
    }

    bool order_matrix() {
        if (std::exchange(ordered_, true)) return true;
        if (!island_.order(scene_, exact_work_)) {
            group_.work += problem_.work;
            exact_work_ = 0;
            return false;
        }
        for (Row& row : rows_) row.block = problem_.matrix.block_of(row.a, row.b);
        return true;
    }

    // The bounciest contacts get their share and no more: if that leaves one closing, it is struck again. The others
    // start from the same share, which is right wherever they go on holding. Without friction, that adds no energy.
    void expand() {
        std::copy(problem_.velocity.begin(), problem_.velocity.end(), problem_.free.begin());
        for (Index i = 0; i < rows_.size(); ++i) {
            Row& row = rows_[i];
            const double own = history_[i].restitution;
            if (row.role == Role::Rigid) apply(problem_.free, row, own * row.impulse);
            if (row.friction > 0 && own > 0) {
                row.upper = own * row.friction * compression_of(row.first_load, row.end_load);
                row.lower = -row.upper;
                row.friction = 0;
            }
            if (row.role == Role::Rigid && own == restitution_) switch_off(row);
            row.impulse *= restitution_ - own;
        }
        follow_impulses();
        if (restitution_ > 0) solve();
        for (Index i = 0; i < rows_.size(); ++i) {
            if (rows_[i].role == Role::Rigid) rows_[i].impulse += history_[i].restitution * history_[i].compression;
        }
    }

    [[nodiscard]] double compression_of(Index first, Index end) const {
        double sum = 0;
        for (Index i = first; i < end; ++i) sum += history_[i].compression;
        return sum;
    }

    // An impulse does the work λ (rate before + rate after) / 2; rates are relative, so what kinematic bodies, motors
    // and conveyors supply is left out. With a share s of the expansion the energy changes by -loss + b s + a s².
    // Friction, or an answer that has not converged, can make that positive.
    [[nodiscard]] double affordable_expansion(double loss) const {
        double a = 0, b = 0;
        for (Index i = 0; i < rows_.size(); ++i) {
            const Group::RowHistory& past = history_[i];
            const double change = rate_of(rows_[i]) - past.compressed_rate;
            a += 0.5 * rows_[i].impulse * change;
            b += 0.5 * (rows_[i].impulse * (past.start_rate + past.compressed_rate) + past.compression * change);
        }
        const double most = loss * maximum(restitution_ * restitution_, 1.0);
        if (a + b <= most) return 1;
        const double share = 2 * most / (b + std::sqrt(b * b + 4 * a * most));
        return share > 0 ? minimum(share, 1.0) : 0;
    }

    // By the time of the impact, gravity and forces have changed the speed at which the group closes. The integrator's
    // velocity lags its position by half a substep. With both counted, a bounce neither makes nor loses height.
    [[nodiscard]] double strength_at_impact() const {
        const auto push = [&](Index body) {
            return exact::widened(scene_.bodies.acceleration[island_.bodies[body].slot]);
        };
        double closing = 0, pressing = 0;
        for (Index i = 0; i < rows_.size(); ++i) {
            const Row& row = rows_[i];
            if (row.role != Role::Rigid || row.impulse == 0) continue;
            closing += row.impulse * history_[i].start_rate;
            pressing += row.impulse * (exact::inner(row.on_a, push(row.a)) + exact::inner(row.on_b, push(row.b)));
        }
        return closing < 0 ? clamp(1 + (time_ + 0.5 * wide(scene_.h)) * pressing / closing, 0.0, 2.0) : 1;
    }

    void keep_impulses(double of_compression, double of_expansion) {
        for (exact::IslandContact& contact : island_.contacts) contact.normal = {};
        for (Index i = 0; i < rows_.size(); ++i) {
            Row& row = rows_[i];
            row.impulse = of_compression * history_[i].compression + of_expansion * row.impulse;
            if (row.home != nullptr) *row.home = row.impulse;
        }
        for (exact::IslandContact& contact : island_.contacts) contact.total = contact.normal[0] + contact.normal[1];
        for (exact::IslandJoint& joint : island_.joints) joint.total = exact::impulse_of(joint, problem_);
        reset_velocities(problem_.free);
        follow_impulses();
    }

    Group& group_;
    exact::Island& island_;
    exact::Problem& problem_;
    Array<Row>& rows_;
    Array<Group::RowHistory>& history_;
    const exact::Scene& scene_;
    double time_;
    Work exact_work_;
    bool ordered_ = false, lossy_ = false;
    double progress_ = 0, last_progress_ = 0;  ///< Of the last two passes: Σ change² × response.
    double speed_ = 0, restitution_ = 0;       ///< The greatest of each.
};

}  // namespace

bool collide_group(Group& group, const exact::Scene& scene, std::span<const Index> index_of, float time,
                   Work exact_work) {
    group.island.copy(scene, {group.slots, group.pairs, group.joints, index_of});
    group.island.load_masses(scene, false);
    return GroupImpact{group, scene, time, exact_work}.run();
}

}  // namespace rigid::inline v1::detail::bounce
