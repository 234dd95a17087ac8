#include <rigid/engine/validation/validation.hpp>

namespace rigid::inline v1::detail {

void validate_state(const State& state, Findings& findings) {
    validate_objects(state.objects, findings);
    for (const auto validate_group : {validate_body_arrays, validate_proxies, validate_pairs, validate_joints}) {
        if (findings.empty()) validate_group(state, findings);
    }
    // A filter may have refused any pair. If it has gone, the next step makes those.
    if (findings.empty() && state.pairs_filtered == Filtered::None && !state.objects.hooks.allows)
        validate_no_pair_is_missing(state, findings);
}

}  // namespace rigid::inline v1::detail
