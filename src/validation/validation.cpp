#include "validation/validation.hpp"

namespace rigid::inline v1::detail {

void validate_state(const State& state, Findings& findings) {
    validate_catalog(state.catalog, findings);
    for (const auto validate_group : {validate_movers, validate_proxies, validate_pairs, validate_joints}) {
        if (findings.empty()) validate_group(state, findings);
    }
}

}  // namespace rigid::inline v1::detail
