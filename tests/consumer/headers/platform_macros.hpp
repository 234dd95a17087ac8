// Ordinary words that windows.h and X11/Xlib.h define as macros. This finds more than the real headers do: after
// them a parameter named `near` just vanishes, and libstdc++ undefines min and max.
#pragma once

#define min(a, b) "windows.h defines min"
#define max(a, b) "windows.h defines max"

#pragma GCC poison near far small pascal cdecl hyper interface DrawText GetObject LoadImage CreateEvent Yield
#pragma GCC poison IN OUT OPTIONAL CONST ERROR DELETE ABSOLUTE RELATIVE OPAQUE TRANSPARENT

#pragma GCC poison None Status Bool True False Success Always Above Below Opposite Convex Nonconvex Complex Expose
#pragma GCC poison Unsorted CurrentTime KeyPress KeyRelease FocusIn FocusOut StaticColor BadValue BadLength BadName
