#include <rigid/world.hpp>

#include "validation/validation.hpp"
#include "world/handles.hpp"

namespace rigid::inline v1 {

std::vector<std::string> World::validate() const {
    const detail::WorldCall call{*this, "World::validate"};
    call.require_outside_hooks();
    const detail::IeeeScope ieee;
    detail::Findings findings;
    validate_state(call.state, findings);
    if (findings.empty() && !call.state.catalog.hooks.allows) validate_no_pair_is_missing(call.state, findings);
    return findings.take();
}

}  // namespace rigid::inline v1
