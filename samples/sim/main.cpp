#include "sim/sim.hpp"

int main(int argc, char** argv) { return rigid::cli::run_sim({argv, argv + argc}, rigid::cli::standard_console()); }
