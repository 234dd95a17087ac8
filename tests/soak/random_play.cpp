#include "soak/random_play.hpp"

#include "soak/editor.hpp"

namespace soak {
namespace {

using namespace rigid;

/// What a listener throws on purpose.
struct Tantrum {};

class Player {
public:
    Player(std::uint64_t seed, Tally& tally) : rng_(seed), wild_(seed % 3 == 0), tally_(tally) {
        editor_.add_room();
        listen();
        if (seed % 4 == 1) hook();
    }

    void call() {
        ++tally_.calls;
        const int choice = rng_.integer(0, 99);
        if (choice < 66) return edit();
        if (choice < 86) return pass_time();
        if (choice < 88) return editor_.blunder();
        if (choice < 90) return reference_.compare_queries(world_, rng_);
        if (choice < 91) return remove_while_visiting();
        if (choice < 93) return save();
        if (choice < 95) return restore();
        if (choice == 95 && rng_.chance(0.05f)) return start_over();
        reference_.compare_contents(world_);
    }

private:
    struct Save {
        Snapshot snapshot{};
        Reference reference{};
        std::uint64_t hash = 0;
    };

    /// A wild value that is legal alone may be refused for what it would lead to.
    void edit() {
        try {
            editor_.edit();
        } catch (const Error& error) {
            if (!wild_ || error.code() != ErrorCode::InvalidArgument) throw;
        }
    }

    void listen() {
        world_.on_before_step([this](float) {
            meddle(0.1f);
            ++reference_.steps;
            ++tally_.steps;
            caught_up_ = false;
        });
        world_.on_contact_begin([this](const Contact& contact) {
            ++tally_.begins;
            expect(reference_.touching.insert(Reference::touch_of(contact)).second,
                   "a touch ends before it begins again");
            catch_up();
            if (rng_.chance(0.005f)) editor_.remove(contact.b);
            meddle(0.01f);
        });
        world_.on_contact_end([this](const Contact& contact) {
            expect(reference_.touching.erase(Reference::touch_of(contact)) == 1, "a touch begins before it ends");
            meddle(0.01f);
        });
        world_.on_hit([this](const Contact& contact) {
            expect(reference_.touching.contains(Reference::touch_of(contact)), "a hit is of a pair that touches");
        });
        world_.on_joint_break([this](const JointBreak&) { meddle(0.2f); });
        world_.on_fell_asleep([this](Body) { meddle(0.05f); });
        world_.on_out_of_range([this](Body) { meddle(0.2f); });
        world_.on_step([this] {
            catch_up();
            if (rng_.chance(0.3f)) reference_.compare_touches(world_);
            if (rng_.chance(0.02f)) reference_.compare_contents(world_);
            if (rng_.chance(0.01f)) save();
            meddle(0.1f);
            if (rng_.chance(0.01f)) throw Tantrum{};
        });
    }

    void hook() {
        world_.set_pair_filter([](Collider a, Collider b) { return (a.user_data() + b.user_data()) % 8 != 1; });
        world_.set_friction_combine([](Collider a, Collider b) { return minimum(a.friction(), b.friction()); });
        world_.set_pre_solve(
            [](PreSolve& face) { face.enabled = (face.contact.step + face.contact.user_data_a) % 50 != 0; });
    }

    /// With what the last step did of itself, which the first listener must already know.
    void catch_up() {
        if (std::exchange(caught_up_, true)) return;
        const Events events = world_.events();
        for (; breaks_seen_ < events.joint_break.size(); ++breaks_seen_, ++tally_.breaks)
            expect(reference_.joints.erase(events.joint_break[breaks_seen_].joint.id()) == 1, "a joint breaks once");
        for (; runaways_seen_ < events.out_of_range.size(); ++runaways_seen_, ++tally_.runaways) {
            expect(wild_, "nothing ordinary runs away: " + events.out_of_range[runaways_seen_].describe());
            reference_.bodies.at(events.out_of_range[runaways_seen_].id()).enabled = false;
        }
    }

    void meddle(float chance) {
        catch_up();
        if (!rng_.chance(chance)) return;
        ++tally_.calls_from_listeners;
        rng_.chance(0.9f) ? edit() : editor_.blunder();
    }

    void pass_time() {
        breaks_seen_ = runaways_seen_ = 0;
        const float extreme_dt = rng_.chance(0.5f) ? 1e-9f : 100;
        try {
            if (rng_.chance(0.7f)) return world_.step();
            if (rng_.chance(0.5f)) return static_cast<void>(world_.update(rng_.uniform(0, 0.1f)));
            world_.step(wild_ && rng_.chance(0.1f) ? extreme_dt : rng_.uniform(0.002f, 0.04f));
        } catch (const Tantrum&) {
            reference_.compare_contents(world_);
        }
    }

    void remove_while_visiting() {
        world_.query_aabb({{-3, -3}, {3, 3}}, {.sensors = true}, [this](Collider collider) {
            expect(reference_.colliders.contains(collider.id()), "a visitor gets only what is still there");
            if (rng_.chance(0.1f)) editor_.remove(collider.body());
            if (rng_.chance(0.1f)) edit();
        });
    }

    void save() {
        Save& slot = saves_[rng_.bits() % saves_.size()];
        world_.save(slot.snapshot);
        slot.reference = reference_;
        slot.hash = world_.hash();
    }

    void restore() {
        const Save& slot = saves_[rng_.bits() % saves_.size()];
        if (slot.snapshot.empty()) return;
        ++tally_.restores;
        const int way = rng_.integer(0, 7);
        const auto caches = way == 0 ? Snapshot::Caches::Drop : Snapshot::Caches::Keep;
        world_.restore(way < 2 ? Snapshot::from_bytes(slot.snapshot.to_bytes(), caches).value() : slot.snapshot);
        reference_ = slot.reference;
        if (way != 0 && world_.hash() != slot.hash) {
            World other;
            other.restore(slot.snapshot);
            expect(false, "a restored world is the one that was saved: " +
                              first_difference(world_, other).value_or(Difference{}).message);
        }
        reference_.compare_contents(world_);
    }

    void start_over() {
        world_.clear();
        while (!reference_.bodies.empty()) reference_.remove(reference_.bodies.begin()->first);
        reference_.touching.clear();
        editor_.add_room();
    }

    Rng rng_;
    bool wild_;
    Tally& tally_;
    World world_;
    Reference reference_;
    Editor editor_{world_, reference_, rng_, wild_};
    std::array<Save, 3> saves_;
    bool caught_up_ = true;
    std::size_t breaks_seen_ = 0, runaways_seen_ = 0;
};

}  // namespace

void play_at_random(std::uint64_t seed, int calls, Tally& tally) {
    int made = 0;
    try {
        Player player{seed, tally};
        for (; made < calls; ++made) player.call();
    } catch (const std::exception& fault) {
        tally.fault = "seed " + std::to_string(seed) + ", call " + std::to_string(made) + ": " + fault.what();
    }
}

}  // namespace soak
