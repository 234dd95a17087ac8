#pragma once

namespace rigid::inline v1::presets {

/// Right is toward +x, whether y points up or down.
enum class Facing { Right, Left };

}  // namespace rigid::inline v1::presets
