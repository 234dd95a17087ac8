#include <rigid/hand_set_mass.hpp>

#include "world/handles.hpp"

namespace rigid::inline v1 {

std::optional<MassData> hand_set_mass(Body body) {
    const detail::BodyCall call{body, "hand_set_mass"};
    return call.record().mass_source == detail::MassSource::Hand ? std::optional{call.record().mass} : std::nullopt;
}

}  // namespace rigid::inline v1
