#include "testbed/model/settings.hpp"

namespace rigid::testbed {
namespace {

constexpr std::string_view general = "World", solver = "Solver", contacts = "Contacts", rest = "Sleep and damping";
constexpr Field::Unit plain = Field::Unit::Plain, meters = Field::Unit::Meters;

constexpr std::array all_fields{
    Field{general, "gravity", &Settings::gravity, -100, 100, meters,
          "Raise it for snappier falls. Stacks and joints then bear more weight, and may need more substeps."},
    Field{general, "hz", &Settings::hz, 10, 480, plain,
          "Steps a second. Raise it when fast bodies meet each other late. Everything costs in proportion, so for "
          "stiffness alone prefer substeps."},
    Field{general, "threads", &Settings::threads, 1, 16, plain,
          "The most that a step may use. Raise it, up to the number of cores, when thousands of bodies are awake; "
          "small worlds stay on one. Motion does not change."},
    Field{general, "continuous", &Settings::continuous, 0, 1, plain,
          "Keep it on so that fast bodies cannot pass through walls. It costs a sweep for each fast body."},
    Field{solver, "substeps", &Settings::substeps, 1, 32, plain,
          "Raise it first when stacks sag, chains stretch or heavy bodies crush light ones. The solver's time grows in "
          "proportion."},
    Field{solver, "velocity_iterations", &Settings::velocity_iterations, 1, 16, plain,
          "Passes in each substep. Raise it when piles jitter or creep. The solver's time grows nearly in proportion, "
          "and substeps usually buy more."},
    Field{solver, "position_iterations", &Settings::position_iterations, 0, 16, plain,
          "Passes that undo overlap without adding velocity. Raise it when bodies stay sunk or joints stay apart. Each "
          "is another pass over the contacts and joints."},
    Field{solver, "warm_starting", &Settings::warm_starting, 0, 1, plain,
          "Starts each step from the last one's impulses. It costs next to nothing, and stacks need it."},
    Field{solver, "baumgarte", &Settings::baumgarte, 0, 1, plain,
          "The share of an overlap that a position iteration removes. Raise it to part bodies sooner; near 1, piles "
          "may jitter."},
    Field{solver, "max_correction", &Settings::max_correction, 0.001f, 1, meters,
          "The most that a position iteration moves a contact. Raise it to clear deep overlaps sooner, at the price of "
          "visible jumps."},
    Field{contacts, "slop", &Settings::slop, 0, 0.1f, meters,
          "Overlap that is left alone. Raise it when resting contacts flicker; bodies then sink further into each "
          "other."},
    Field{contacts, "contact_margin", &Settings::contact_margin, 0.001f, 0.5f, meters,
          "Shapes this close touch. Raise it to catch approaching bodies earlier. There are then more contacts to "
          "solve, and events come before shapes visibly meet."},
    Field{contacts, "restitution_threshold", &Settings::restitution_threshold, 0, 10, meters,
          "Pairs pressed together do not bounce below this speed. Raise it when bouncy things never settle; small "
          "bounces are lost."},
    Field{contacts, "hit_threshold", &Settings::hit_threshold, 0, 20, meters,
          "Slower impacts are not reported as hits. Raise it for fewer events; soft knocks go unheard. Motion does not "
          "change."},
    Field{contacts, "max_speed", &Settings::max_speed, 1, 2000, meters,
          "No body goes faster. Raise it when projectiles are held back. Their sweeps get longer, and a blow-up flings "
          "things further."},
    Field{contacts, "friction_combine", &Settings::friction_combine, 0, 0, plain,
          "How two frictions become one. Choose Min to let ice win, or Max to let rubber win. All cost the same."},
    Field{contacts, "restitution_combine", &Settings::restitution_combine, 0, 0, plain,
          "How two restitutions become one. With Max a ball bounces on anything; with Min a dead floor stops it. All "
          "cost the same."},
    Field{rest, "allow_sleep", &Settings::allow_sleep, 0, 1, plain,
          "Bodies at rest cost almost nothing while it is on. Turn it off to see whether a stack stands by itself, at "
          "the full cost of solving it."},
    Field{rest, "sleep_linear", &Settings::sleep_linear, 0, 1, meters,
          "A body slower than this may sleep. Raise it when piles stay awake; slow bodies may then freeze while they "
          "still move."},
    Field{rest, "sleep_angular", &Settings::sleep_angular, 0, 2, plain,
          "A body that turns slower than this, in radians a second, may sleep. Raise it when rocking keeps piles "
          "awake; a slow topple may then freeze."},
    Field{rest, "time_to_sleep", &Settings::time_to_sleep, 0, 5, plain,
          "Seconds that an island must stay slow. Raise it when things freeze at the top of a swing; they are then "
          "solved for longer."},
    Field{rest, "linear_damping", &Settings::linear_damping, 0, 10, plain,
          "Added to each body's own, per second. Raise it for air drag or a top-down floor; falls get floaty."},
    Field{
        rest, "angular_damping", &Settings::angular_damping, 0, 10, plain,
        "Added to each body's own, per second. Raise it when things roll or spin for too long; it also brakes wheels."},
};

}  // namespace

std::span<const Field> fields() { return all_fields; }

}  // namespace rigid::testbed
