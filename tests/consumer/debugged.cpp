// For `./dev packaging debugger`, which looks at main's variables.
#include <rigid/implementation.hpp>
#include <rigid/rigid.hpp>

void stop_here() {}

int main() {
    rigid::World world;
    const rigid::Shape ball = rigid::circle(0.5f);
    const rigid::Body crate = world.add({}, ball), nobody;
    stop_here();
    return crate == nobody ? 1 : 0;
}
