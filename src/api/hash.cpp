#include <rigid/world.hpp>

#include "snapshot/survey.hpp"
#include "world/handles.hpp"

namespace rigid::inline v1 {
namespace {

struct HashingSurveyor {
    detail::Hasher hasher;

    void subject(detail::Part part, std::uint64_t id) { hasher.add(part, id); }
    template <class... Values>
    void field(std::string_view /*name*/, const Values&... values) {
        hasher.add(values...);
    }
};

}  // namespace

std::uint64_t World::hash() const {
    HashingSurveyor surveyor;
    detail::Survey{detail::WorldCall{*this, "World::hash"}.state, surveyor}.run();
    return surveyor.hasher.value();
}

}  // namespace rigid::inline v1
