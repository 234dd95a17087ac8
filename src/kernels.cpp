#include <rigid/engine/units/kernels.ipp>
