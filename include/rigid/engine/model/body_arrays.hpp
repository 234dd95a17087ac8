#pragma once

#include <rigid/engine/model/object_store.hpp>
#include <rigid/engine/support/array.hpp>
#include <rigid/math/transform.hpp>

#include <utility>

namespace rigid::inline v1::detail {

// Each of the first five is four floats, so that a kernel can gather it.

/// A velocity, a displacement or an acceleration.
struct alignas(16) Motion {
    Vec2 linear{};
    float angular = 0;
    float padding = 0;

    friend bool operator==(const Motion&, const Motion&) = default;
};

struct alignas(16) Center {
    Vec2 position{};  ///< Of mass.
    Heading heading{};
};

/// All zero unless dynamic; one is zero where that motion is locked.
struct alignas(16) InverseMass {
    Vec2 linear{};
    float angular = 0;
    float weight = 0;  ///< √m, by which position correction scales the others.

    [[nodiscard]] float mass() const { return weight * weight; }
    /// Zero if it cannot turn.
    [[nodiscard]] float inertia() const { return angular > 0 ? 1 / angular : 0; }
};

struct alignas(16) Form {
    Vec2 local_center{};
    float core_reach = 0;   ///< How far a turn of one radian can move the outline; zero for a centred circle.
    float safe_travel = 0;  ///< It is swept if it moves farther than this in a step.

    friend bool operator==(const Form&, const Form&) = default;
};

struct alignas(16) SleepRule {
    float linear_squared = 0, angular = 0;
    float time = 0;  ///< Unlimited if it may not sleep.
    float padding = 0;
};

/// In radians a second. No step leaves a dynamic body turning faster.
inline constexpr float max_spin = 2000;

/// In seconds: about how long BodyArrays::imbalance looks back.
inline constexpr float balance_time = 0.5f;

enum class Standing : std::uint8_t {
    Open,        ///< Its island is surveyed if it shows a symptom.
    Held,        ///< Its island is solved exactly, with a symptom or without.
    Balanced,    ///< It was, and is at rest. The exact impulses hold it up until it moves.
    Tolerable,   ///< It is surveyed only if it has not converged.
    PassedOver,  ///< Its symptoms are ignored.
    TooLarge,    ///< So are those of all that it touches.
};

/// What the exact solve remembers of a body; see Selection.
struct Account {
    std::uint32_t debt = 0;   ///< Operations.
    float velocity_mark = 0;  ///< Of the last step, by which return_energy knows that it has been struck since.
    Standing standing = Standing::Open;
    std::uint8_t steps = 0;  ///< Until it is open again.
    bool was_demanding = false;
    bool new_joint = false;  ///< One has been added or woken since its island was surveyed.

    friend bool operator==(const Account&, const Account&) = default;
};

struct Links {
    Index body = no_index;
    Index first_piece = no_index;
    Index first_edge = no_index;  ///< Of its list of pairs.
    Index target = no_index;      ///< Of move_to.
    std::uint32_t contact_colors = 0, joint_colors = 0;
    float reach = 0;  ///< From its centre of mass to its farthest surface.
    bool dynamic = false;
    bool jointed = false;
    bool bullet = false;
    bool fresh = false;     ///< Added since the last step.
    bool reshaped = false;  ///< Its Form is out of date.
    std::int8_t dominance = 0;
};

/// The enabled bodies that are not static, in parallel arrays by slot.
///
/// Slot 0 stands for every static body: it has no mass and rests at the origin. The awake bodies come next, then the
/// sleeping ones, so a step runs over one dense range.
struct BodyArrays {
    static constexpr Index first = 1;

    explicit BodyArrays(Memory* resource) : memory(resource) { push(); }

    Memory* memory;
    Index awake_end = first;
    bool any_dominance = false;  ///< Some body has or had one. It only saves looking.
    Array<Center> center{memory};
    Array<Center> previous{memory};  ///< Before the last step.
    Array<Transform> frame{memory};
    Array<Motion> velocity{memory};
    Array<Motion> acceleration{memory};  ///< Gravity and, during a step, forces.
    Array<Motion> damping{memory};
    Array<float> max_speed{memory};
    Array<Motion> drift{memory};  ///< What position correction will start from; see next_drift.
    Array<Account> account{memory};
    Array<InverseMass> mass{memory};
    Array<Form> form{memory};
    Array<SleepRule> sleep_rule{memory};
    Array<float> quiet_time{memory};
    Array<Motion> imbalance{
        memory};                 ///< While it is quiet, the recent mean of the acceleration that it would have at rest.
    Array<float> slack{memory};  ///< How much farther it can move before its broadphase boxes need a look.
    Array<Links> links{memory};
    Array<BodyId> id{memory};

    Array<Index> slot_of{memory};                      ///< By body.
    Array<Index> kinematics{memory}, bullets{memory};  ///< Bodies, sorted.

    [[nodiscard]] Index end() const { return count(links); }
    [[nodiscard]] bool is_awake(Index slot) const { return slot - first < awake_end - first; }
    [[nodiscard]] bool is_asleep(Index slot) const { return slot >= awake_end; }

    /// Whether a contact or a joint between the two slots moves only `b`.
    [[nodiscard]] bool dominates(Index a, Index b) const {
        return any_dominance && links[a].dominance > links[b].dominance && links[a].dynamic && links[b].dynamic;
    }

    /// In the last step.
    [[nodiscard]] bool has_moved(Index slot) const {
        const Center &now = center[slot], &before = previous[slot];
        return now.position.x != before.position.x || now.position.y != before.position.y ||
               now.heading.angle != before.heading.angle;
    }

    /// Puts a body's centre of mass somewhere.
    void place(Index slot, const Center& where) {
        const Rot turned = rotation(where.heading.angle);
        center[slot] = where;
        frame[slot] = {where.position - rotate(turned, form[slot].local_center), turned};
    }

    void list_as(Index body, bool kinematic, bool bullet) {
        const auto update = [body](Array<Index>& list, bool member) {
            const auto at = std::lower_bound(list.begin(), list.end(), body);
            if (member != (at != list.end() && *at == body)) member ? list.insert(at, body) : list.erase(at);
        };
        update(kinematics, kinematic);
        update(bullets, bullet);
    }

    void forget_drift(Index slot) { drift[slot] = {}; }

    Index push() {
        for_each_array([](auto& array) { append(array, {}); });
        return end() - 1;
    }
    void pop() {
        for_each_array([](auto& array) { array.pop_back(); });
    }
    /// Contacts and joints must then be told: see swap_slots.
    void swap(Index a, Index b) {
        for_each_array([=](auto& array) { std::swap(array[a], array[b]); });
        slot_of[links[a].body] = a;
        slot_of[links[b].body] = b;
    }

    /// Lists what a snapshot holds.
    template <class Self, class Archive>
    static void transfer(Self& self, Archive& archive) {
        archive.value(self.awake_end);
        archive.array(self.kinematics);
        archive.array(self.bullets);
        archive.value(self.any_dominance);
        for_each_array(
            self, [&](auto& array) { archive.array(array); }, [&](auto& array) { archive.repetitive(array); });
    }

private:
    /// Neighbours are often alike in the repetitive ones.
    template <class Self, class Varied, class Repetitive>
    static void for_each_array(Self& self, const Varied& varied, const Repetitive& repetitive) {
        const auto each = [](const auto& visit, auto&... arrays) { (visit(arrays), ...); };
        each(varied, self.center, self.previous, self.frame, self.quiet_time, self.slack, self.links, self.id,
             self.account, self.max_speed);
        each(repetitive, self.velocity, self.acceleration, self.damping, self.drift, self.mass, self.form,
             self.sleep_rule, self.imbalance);
    }
    template <class Visit>
    void for_each_array(const Visit& visit) {
        for_each_array(*this, visit, visit);
    }
};

/// Which of two bodies is a pair's b: the one that moves, that can be pushed, or that is much the smaller. Seen from
/// the larger body the smaller one moves least, and its list of pairs is likely the shorter.
[[nodiscard]] inline bool belongs_second(const BodyArrays& bodies, Index slot, Index other_slot) {
    const Links &links = bodies.links[slot], &other = bodies.links[other_slot];
    if (slot == 0 || other_slot == 0) return other_slot == 0;
    return links.dynamic != other.dynamic ? links.dynamic : links.reach < 0.5f * other.reach;
}

[[nodiscard]] inline const Transform& frame_of(const ObjectStore& objects, const BodyArrays& bodies, Index body) {
    const Index slot = bodies.slot_of[body];
    return slot == 0 ? objects.bodies[body].frame : bodies.frame[slot];
}

inline void add_motion(Motion& sum, const Motion& term, float scale) {
    sum.linear += scale * term.linear;
    sum.angular += scale * term.angular;
}

[[nodiscard]] inline Vec2 velocity_at(const Motion& motion, Vec2 arm) {
    return motion.linear + motion.angular * perp(arm);
}

}  // namespace rigid::inline v1::detail
