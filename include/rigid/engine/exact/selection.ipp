#include <rigid/engine/exact/selection.hpp>
#include <rigid/engine/islands/sets.hpp>

#include <algorithm>
#include <numeric>

namespace rigid::inline v1::detail::exact {
namespace {

// Work for each body and substep. Contacts need the exact solve after an impact; a structure needs it all the time.
constexpr Work loose_income = 10, jointed_income = 400, most_in_a_step = 2500, most_debt = 40'000;

// What iteration is too slow for: a body this many times as heavy as another, or this many for each support.
constexpr float great_mass_ratio = 8;
constexpr Index tall_stack = 6;
constexpr float most_loads = 6;  ///< The mass of a heap, over that of its heaviest body.

constexpr Index few_bodies = 8;  ///< So few cost little to walk, or to solve.
/// Ropes or ragdolls of more bodies than this that lie on each other are a heap. The tree solver holds their
/// joints.
constexpr Index great_tangle = 128;

// In seconds.
constexpr float contacts_held_for = 0.03f, joints_held_for = 0.5f, passed_over_for = 0.3f, refused_for = 1;

Work per_step(Work per_substep, const Scene& scene) { return per_substep * static_cast<Work>(scene.tuning.substeps); }

std::uint8_t steps_in(float seconds, const Scene& scene) {
    return static_cast<std::uint8_t>(
        1 + clamp(seconds / (scene.h * static_cast<float>(scene.tuning.substeps)), 2.f, 250.f));
}

void set_standing(const Scene& scene, std::span<const Index> slots, Standing standing, std::uint8_t steps) {
    for (const Index slot : slots) {
        scene.bodies.account[slot].standing = standing;
        scene.bodies.account[slot].steps = steps;
    }
}

/// When a great load is taken off, its impulses are still in the warm start. What they throw clear shows no residual.
/// Joints throw nothing clear, and a rope that swings would be walked in every step for nothing.
bool is_thrown(const Scene& scene, Index slot) {
    if (scene.bodies.links[slot].jointed) return false;
    const float dt = scene.h * static_cast<float>(scene.tuning.substeps);
    return distance(scene.bodies.velocity[slot].linear, scene.start_velocity[slot].linear) >
           dt * length(scene.bodies.acceleration[slot].linear) + most_residual * scene.meter;
}

/// Whether the iterations moved it, or position correction did by more than rounding accounts for.
bool has_moved(const Scene& scene, Index slot) {
    const float reach = scene.bodies.links[slot].reach;
    const auto size = [reach](const Motion& motion) {
        return maximum(maximum(absolute(motion.linear.x), absolute(motion.linear.y)), reach * absolute(motion.angular));
    };
    return size(scene.bodies.velocity[slot]) > rest_speed * scene.meter ||
           size(scene.displacement[slot]) > 0.1f * scene.tuning.slop;
}

RIGID_INLINE bool is_suspect(const Scene& scene, Index slot, const Account& account, Symptoms symptoms) {
    if (account.standing >= Standing::PassedOver)
        return account.standing == Standing::PassedOver &&
               (symptoms & (account.was_demanding ? near_breaking | giving_way : near_breaking)) != 0;
    if (account.standing == Standing::Held || account.new_joint) return true;
    if (account.standing == Standing::Balanced) return has_moved(scene, slot);
    const Symptoms heeded = account.standing == Standing::Open ? symptoms : symptoms & ~approximated;
    return heeded != 0 || (account.was_demanding && is_thrown(scene, slot));
}

/// Lets a step pass for each body. Returns the first slot that is suspect, or the end.
Index open_accounts(const Scene& scene, std::span<const Symptoms> symptoms) {
    const Index end = scene.bodies.awake_end;
    Account* const accounts = scene.bodies.account.data();
    Index first = end;
    for (Index slot = end; slot-- > BodyArrays::first;) {
        Account& account = accounts[slot];
        if (account.debt > 0) {
            const Work income = per_step(scene.bodies.links[slot].jointed ? jointed_income : loose_income, scene);
            account.debt -= static_cast<std::uint32_t>(minimum<Work>(account.debt, income));
        }
        if (account.steps == 1) account.standing = Standing::Open;
        if (account.steps > 0) --account.steps;
        if (is_suspect(scene, slot, account, symptoms[slot])) first = slot;
    }
    return first;
}

}  // namespace

/// Walks one island breadth first, and judges it.
class Selection::IslandWalk {
public:
    IslandWalk(Selection& selection, const Scene& scene, std::span<const Symptoms> symptoms)
        : selection_(selection),
          scene_(scene),
          bodies_(scene.bodies),
          symptoms_(symptoms),
          choice_{count(selection.slots_), count(selection.pairs_), count(selection.joints_)} {}

    void run(Index seed) {
        reach(seed);
        for (Index next = 0; next < choice_.slots && refused_steps_ == 0; ++next) visit(slots()[next]);
        choice_.pairs = count(selection_.pairs_) - choice_.first_pair;
        choice_.joints = count(selection_.joints_) - choice_.first_joint;
        for (const Index slot : slots()) reopen(scene_.bodies.account[slot]);
        if (refused_steps_ > 0) {
            set_standing(scene_, slots(), Standing::TooLarge, refused_steps_);
        } else if (judge()) {
            return selection_.choices_.push_back(choice_);
        }
        selection_.slots_.resize(choice_.first_slot);
        selection_.pairs_.resize(choice_.first_pair);
        selection_.joints_.resize(choice_.first_joint);
    }

private:
    [[nodiscard]] std::span<const Index> slots() const {
        return std::span{selection_.slots_}.subspan(choice_.first_slot);
    }

    void reopen(Account& account) {
        new_joint_ = std::exchange(account.new_joint, false) || new_joint_;
        if (account.standing != Standing::Balanced) return;
        account.standing = Standing::Held;
        account.steps = steps_in(joints_held_for, scene_);
    }

    void reach(Index slot) {
        if (!bodies_.links[slot].dynamic) return;
        if (bodies_.account[slot].standing == Standing::TooLarge || !bodies_.is_awake(slot)) {
            // For no longer than that body, or two parts of an island that has shrunk would refuse each other for ever.
            refused_steps_ = maximum<std::uint8_t>(bodies_.account[slot].steps, 1);
        } else if (selection_.index_of_[slot] == no_index) {
            selection_.index_of_[slot] = choice_.slots++;
            selection_.slots_.push_back(slot);
            if (choice_.slots > most_bodies) refused_steps_ = steps_in(refused_for, scene_);
        }
    }

    void list(Index index) {
        const Pair& pair = scene_.contacts.pairs[index];
        const auto& separation = scene_.contacts.tables[pair.table].rows.block_of(pair.lane).separation;
        const Index at = pair.lane % block_width;
        if (minimum(separation[0][at], separation[1][at]) <= 0.5f * switched_off) selection_.pairs_.push_back(index);
    }

    /// A constraint is listed by its b, or by the only one of its bodies that it can push.
    void visit(Index slot) {
        scene_.contacts.for_each_pair_of(bodies_, slot, [&](Index index, Index side) {
            const Pair& pair = scene_.contacts.pairs[index];
            const Index other = pair.slot[1 - side];
            if (pair.table >= color_count || bodies_.dominates(slot, other)) return;
            if (bodies_.dominates(other, slot)) {
                choice_.dominance = bodies_.links[slot].dominance;
                return list(index);
            }
            reach(other);
            if (side == 1) list(index);
        });
        if (!bodies_.links[slot].jointed) return;
        const Index body = bodies_.links[slot].body;
        scene_.objects.for_each_joint(body, [&](Index index) {
            if (!scene_.joints.in_force(index)) return;
            const JointRecord& joint = scene_.objects.joints[index];
            const Index other = bodies_.slot_of[joint.other(body)];
            if (bodies_.dominates(slot, other)) return;
            if (bodies_.dominates(other, slot)) {
                choice_.dominance = bodies_.links[slot].dominance;
                return selection_.joints_.push_back(index);
            }
            reach(other);
            if (joint.side_of(body) == 1 || !bodies_.links[other].dynamic) selection_.joints_.push_back(index);
        });
    }

    /// Sums over the bodies.
    struct Totals {
        Symptoms symptoms = 0;
        Index loose = 0, held = 0, were_demanding = 0, thrown = 0;
        float lightest = unlimited, heaviest = 0, mass = 0;
        Work credit = 0;
    };

    [[nodiscard]] Totals add_up() const {
        Totals totals;
        const Work most = per_step(most_debt, scene_);
        for (const Index slot : slots()) {
            const Account& account = bodies_.account[slot];
            const float mass = bodies_.mass[slot].mass();
            totals.symptoms |= symptoms_[slot];
            totals.loose += bodies_.links[slot].jointed ? 0U : 1U;
            totals.held += account.standing == Standing::Held ? 1U : 0U;
            totals.were_demanding += account.was_demanding ? 1U : 0U;
            totals.thrown += account.was_demanding && is_thrown(scene_, slot) ? 1U : 0U;
            totals.lightest = minimum(totals.lightest, mass);
            totals.heaviest = maximum(totals.heaviest, mass);
            totals.mass += mass;
            totals.credit += most - minimum<Work>(account.debt, most);
        }
        return totals;
    }

    bool judge() {
        const Totals totals = add_up();
        const bool few = choice_.slots <= few_bodies, looped = has_loop();
        // Where heavy bodies lie all through a heap, they bear each other, and no one load is at stake.
        const bool heap = totals.loose > 2 * few_bodies && totals.mass > most_loads * totals.heaviest;
        const bool loaded = totals.heaviest >= great_mass_ratio * totals.lightest && !heap;
        choice_.demanding = looped || loaded || is_tall_stack(totals.loose);

        // An island's past is that of most of its bodies.
        const bool held = 2 * totals.held >= choice_.slots;
        const bool relieved = !choice_.demanding && 2 * totals.were_demanding >= choice_.slots;
        const bool off = (totals.symptoms & (unconverged | giving_way)) != 0;
        // A loop sags too slowly to show, and each return to the exact answer would be a jolt.
        choice_.needed = looped || (choice_.demanding && off) || (relieved && (off || totals.thrown > 0)) ||
                         ((totals.symptoms & (approximated | giving_way)) != 0 && few) ||
                         ((totals.symptoms & near_breaking) != 0 && choice_.joints + choice_.pairs > 1);
        if (!choice_.needed && !held && !starts_under_load()) {
            const float seconds = choice_.slots > 4 * few_bodies ? refused_for : passed_over_for;
            if (!few) stand(choice_.demanding || relieved ? Standing::Tolerable : Standing::PassedOver, seconds);
            return false;
        }

        const Work most = choice_.slots * per_step(most_in_a_step, scene_);
        choice_.budget = minimum(totals.credit, most);
        if (4 * choice_.budget >= most && !is_churning(!looped && choice_.slots > great_tangle)) return true;
        stand(Standing::PassedOver, passed_over_for);
        return false;
    }

    void stand(Standing standing, float seconds) const {
        set_standing(scene_, slots(), standing, steps_in(seconds, scene_));
    }

    /// In a heap, or a pyramid, a load has many ways down.
    [[nodiscard]] bool is_tall_stack(Index loose) const {
        if (loose < tall_stack || 2 * choice_.pairs > 3 * choice_.slots) return false;
        Index supports = 0;
        for (const Index pair : selection_.members(choice_).pairs) {
            const auto [a, b] = scene_.contacts.pairs[pair].slot;
            supports += bodies_.links[a].dynamic && bodies_.links[a].dominance == bodies_.links[b].dominance ? 0U : 1U;
        }
        return supports > 0 && loose >= tall_stack * supports;
    }

    /// From a cold start, iterated loads ring before they settle. One exact step gives the right warm start.
    [[nodiscard]] bool starts_under_load() const {
        if (!new_joint_ || choice_.joints < 2) return false;
        const Members members = selection_.members(choice_);
        bool cold = false, supported = false;
        for (const Index joint : members.joints) {
            cold = cold || scene_.joints.is_newly_loaded(joint);
            for (const Index body : scene_.objects.joints[joint].body)
                supported = supported || !bodies_.links[bodies_.slot_of[body]].dynamic;
        }
        for (const Index pair : members.pairs)
            supported = supported || !bodies_.links[scene_.contacts.pairs[pair].slot[0]].dynamic;
        return cold && supported;
    }

    /// Of joints that can hold without giving way. All that cannot be pushed counts as one body. What is half
    /// springs is meant to be soft, and does not count.
    [[nodiscard]] bool has_loop() const {
        if (choice_.joints < 2) return false;
        Array<Index>& sets = selection_.sets_;
        sets.resize(choice_.slots + 1);
        std::iota(sets.begin(), sets.end(), Index{0});
        const auto set_of = [&](Index slot, Index other) {
            const bool pushed = bodies_.links[slot].dynamic && !bodies_.dominates(slot, other);
            return root_of_set(sets, pushed ? selection_.index_of_[slot] : choice_.slots);
        };
        Index springs = 0;
        bool looped = false;
        for (const Index joint : selection_.members(choice_).joints) {
            const Joints::Place place = scene_.joints.place(joint);
            const JointBlock& block = scene_.joints.tables[place.table].joints.block_of(place.lane);
            const Layout layout = layout_of(Joints::joint_type_of(place.table));
            const Index lane = place.lane % block_width;
            if (layout == Layout::Drive || (layout == Layout::Line && block.linear.hz[lane] > 0)) {
                ++springs;
                continue;
            }
            const Index slot_a = block.slot_a[lane], slot_b = block.slot_b[lane];
            const Index a = set_of(slot_a, slot_b), b = set_of(slot_b, slot_a);
            looped = looped || a == b;
            sets[a] = b;
        }
        return looped && 2 * springs < choice_.joints;
    }

    /// Where many loose bodies tumble over each other, the exact answer is dear and looks no different.
    [[nodiscard]] bool is_churning(bool jointed_too) const {
        Index moving = 0;
        for (const Index pair : selection_.members(choice_).pairs) {
            const auto [a, b] = scene_.contacts.pairs[pair].slot;
            if (!bodies_.links[a].dynamic) continue;
            if (bodies_.links[a].jointed || bodies_.links[b].jointed) {
                moving += jointed_too && bodies_.links[a].jointed && bodies_.links[b].jointed ? 1U : 0U;
                continue;
            }
            const Motion &first = scene_.start_velocity[a], &second = scene_.start_velocity[b];
            const float speed = length(second.linear - first.linear) +
                                absolute(second.angular - first.angular) * bodies_.links[b].reach;
            moving += speed > 0.1f * scene_.meter ? 1U : 0U;
        }
        return moving > 4 + choice_.pairs / 16;
    }

    Selection& selection_;
    const Scene& scene_;
    const BodyArrays& bodies_;
    std::span<const Symptoms> symptoms_;
    Choice choice_;
    std::uint8_t refused_steps_ = 0;
    bool new_joint_ = false;
};

std::span<Selection::Choice> Selection::choose(const Scene& scene, std::span<const Symptoms> symptoms) {
    const BodyArrays& bodies = scene.bodies;
    choices_.clear();
    slots_.clear();
    pairs_.clear();
    joints_.clear();

    const Index first = open_accounts(scene, symptoms);
    if (first == bodies.awake_end) return {};

    grow_to(index_of_, bodies.awake_end);
    std::fill_n(index_of_.begin(), bodies.awake_end, no_index);
    for (Index slot = first; slot < bodies.awake_end; ++slot) {
        if (is_suspect(scene, slot, bodies.account[slot], symptoms[slot]) && index_of_[slot] == no_index &&
            bodies.links[slot].dynamic)
            IslandWalk{*this, scene, symptoms}.run(slot);
    }
    return choices_;
}

Members Selection::members(const Choice& choice) const {
    return {std::span{slots_}.subspan(choice.first_slot, choice.slots),
            std::span{pairs_}.subspan(choice.first_pair, choice.pairs),
            std::span{joints_}.subspan(choice.first_joint, choice.joints), index_of_};
}

void Selection::settle(const Scene& scene) const {
    for (const Choice& choice : choices_) {
        const std::span<const Index> slots = members(choice).slots;
        // Work that came to nothing counts several times, so that an island soon stops trying.
        const Work share = (choice.solved ? 1 : 4) * choice.work / choice.slots;
        // A structure that it does hold keeps some credit: one iterated step in between would tear it open.
        const bool jointed = choice.joints > 0;
        const Work most = per_step(jointed && choice.solved ? most_debt - most_in_a_step / 2 : most_debt, scene);
        for (const Index slot : slots) {
            Account& account = scene.bodies.account[slot];
            account.debt = static_cast<std::uint32_t>(minimum(account.debt + share, most));
            account.was_demanding = choice.demanding;
        }
        if (choice.needed && jointed && choice.at_rest) {
            set_standing(scene, slots, Standing::Balanced, 0);
        } else if (choice.needed) {
            set_standing(scene, slots, Standing::Held, steps_in(jointed ? joints_held_for : contacts_held_for, scene));
        }
    }
}

}  // namespace rigid::inline v1::detail::exact
