#include <rigid/engine/validation/validation.hpp>
#include <rigid/engine/world/handles.hpp>
#include <rigid/world.hpp>

namespace rigid::inline v1 {

std::vector<std::string> World::validate() const {
    const detail::WorldCall call{*this, "World::validate"};
    call.require_outside_hooks();
    const detail::IeeeScope ieee;
    detail::Findings findings;
    validate_state(call.state, findings);
    return findings.take();
}

}  // namespace rigid::inline v1
