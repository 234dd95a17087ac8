#include <rigid/engine/units/state.ipp>
