#pragma once

#include <rigid/geometry/piece.hpp>

namespace rigid::inline v1 {

/// A piece and where it is.
struct Placed {
    Piece piece{};
    Transform transform{};
};

}  // namespace rigid::inline v1
