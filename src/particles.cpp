#include <rigid/engine/units/particles.ipp>
