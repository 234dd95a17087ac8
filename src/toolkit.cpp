#include <rigid/engine/units/toolkit.ipp>
