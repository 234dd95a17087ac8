#include <rigid/engine/units/exact.ipp>
