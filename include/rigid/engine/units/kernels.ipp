// The SIMD kernels. They come last in a file, since they redefine RIGID_TARGET.
#include <rigid/engine/kernels/dispatch.ipp>
#include <rigid/engine/kernels/portable.ipp>

#include <rigid/engine/kernels/x86.ipp>
