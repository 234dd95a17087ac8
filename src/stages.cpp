#include <rigid/engine/units/stages.ipp>
