#include <rigid/engine/units/arcade.ipp>
