// How an optional module takes part in a world, without the core linking it. rigid::particles is the one that does.
#pragma once

#include <rigid/debug_draw.hpp>
#include <rigid/effects.hpp>
#include <rigid/engine/support/array.hpp>

#include <memory>
#include <vector>

namespace rigid::inline v1::detail {

struct State;
struct Writer;
struct Reader;
struct SavedParticles;
template <class Drain>
struct WithDrains;

class Extension {
public:
    Extension() = default;
    Extension(const Extension&) = delete;
    Extension(Extension&&) = delete;
    Extension& operator=(const Extension&) = delete;
    Extension& operator=(Extension&&) = delete;
    virtual ~Extension() = default;

    [[nodiscard]] virtual bool empty() const = 0;
    [[nodiscard]] virtual Index work() const = 0;  ///< As so many awake bodies, to choose the number of threads.
    virtual void before_solver(State& state, float dt) = 0;
    /// The bodies have moved, and the broadphase still has their old boxes.
    virtual void after_solver(State& state, float dt) = 0;

    virtual void explode(const Explosion& explosion) = 0;
    virtual void shift_origin(Vec2 new_origin) = 0;
    virtual void clear() = 0;
    virtual void draw(const State& state, DebugDraw& out) const = 0;

    /// Makes the copy if it is null, and else uses its arrays again.
    virtual void copy_to(std::unique_ptr<Extension>& copy, Memory* memory) const = 0;
    [[nodiscard]] virtual std::size_t size_in_bytes() const = 0;
    [[nodiscard]] virtual std::uint64_t digest() const = 0;
    virtual void write(Writer& writer) const = 0;
    virtual void describe(std::vector<WithDrains<ColliderId>>& sets) const = 0;

    // Null unless the program links the module.
    static void (*read)(Reader& reader, State& state);
    static void (*add)(State& state, const SavedParticles& saved,
                       std::span<const ColliderId> drains);  ///< It must have been checked.
};

inline void copy_extension(const std::unique_ptr<Extension>& from, std::unique_ptr<Extension>& to, Memory* memory) {
    from ? from->copy_to(to, memory) : to.reset();
}

}  // namespace rigid::inline v1::detail
