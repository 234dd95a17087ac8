// Ordinary words that windows.h and X11/Xlib.h define as macros. Poisoning finds more than defining would, since a
// parameter named `near` would just vanish.
#pragma once

#define min(a, b) "windows.h defines min"
#define max(a, b) "windows.h defines max"

#pragma GCC poison near far small pascal cdecl hyper interface DrawText GetObject LoadImage CreateEvent Yield
#pragma GCC poison IN OUT OPTIONAL CONST ERROR DELETE ABSOLUTE RELATIVE OPAQUE TRANSPARENT

#pragma GCC poison None Status Bool True False Success Always Above Below Opposite Convex Nonconvex Complex Expose
#pragma GCC poison Unsorted CurrentTime KeyPress KeyRelease FocusIn FocusOut StaticColor BadValue BadLength BadName
