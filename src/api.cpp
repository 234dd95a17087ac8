#include <rigid/engine/units/api.ipp>
