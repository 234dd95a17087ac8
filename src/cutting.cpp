#include <rigid/engine/units/cutting.ipp>
