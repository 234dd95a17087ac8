// libFuzzer's entry points, for the target that the build names. `PROGRAM --seeds FOLDER` only writes its seeds.
#include RIGID_FUZZ_HEADER

#include <cstdint>
#include <cstdlib>
#include <filesystem>

#include "fuzz/mutations.hpp"

using Target = fuzz::RIGID_FUZZ_TARGET;

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    if (*count != 3 || std::string_view((*arguments)[1]) != "--seeds") return 0;
    const std::filesystem::path folder = (*arguments)[2];
    std::filesystem::create_directories(folder);
    for (int number = 0; const std::string& seed : Target::seeds())
        std::ofstream(folder / ("seed-" + std::to_string(number++)), std::ios::binary) << seed;
    std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Target::run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
    rigid::Rng rng{seed};
    if (size == 0 || rng.chance(Target::is_text ? 0.25f : 0.6f)) return LLVMFuzzerMutate(data, size, room);
    std::string input(reinterpret_cast<const char*>(data), size);
    Target::is_text ? fuzz::mutate_text(input, rng) : fuzz::mutate_floats(input, rng);
    return input.copy(reinterpret_cast<char*>(data), room);
}
