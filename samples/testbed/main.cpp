#include <rigid/testbed.hpp>

int main(int argc, char** argv) { return rigid::testbed::run(argc, argv); }
