#include <rigid/world.hpp>

#include "validation/validation.hpp"
#include "world/handles.hpp"

namespace rigid::inline v1 {

std::vector<std::string> World::validate() const {
    const detail::WorldCall call{*this, "World::validate"};
    call.require_outside_hooks();
    const detail::IeeeScope ieee;
    detail::Findings findings;
    validate_catalog(call.state.catalog, findings);
    for (const auto validate_group :
         {detail::validate_movers, detail::validate_proxies, detail::validate_pairs, detail::validate_joints}) {
        if (findings.empty()) validate_group(call.state, findings);
    }
    return findings.take();
}

}  // namespace rigid::inline v1
