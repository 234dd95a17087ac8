// Snapshot::from_bytes and ArcadeSnapshot::from_bytes, past the checksum.
#pragma once

#include <rigid/detail/bytes.hpp>

#include <algorithm>

#include "fuzz/worlds.hpp"

namespace fuzz {

/// An input is a byte of options, the persistent state, the divider and the caches. The target puts those in an
/// envelope, so a mutation may change their sizes.
struct Snapshot {
    static constexpr bool is_text = false;

    static bool run(std::string_view input) {
        if (input.empty()) return false;
        const bool of_arcade = (input[0] & Arcade) != 0;
        const std::vector<std::byte> bytes =
            (input[0] & Sealed) != 0 ? with_checksum(input.substr(1)) : sealed(input.substr(1), of_arcade);
        return of_arcade ? open<rigid::arcade::ArcadeSnapshot, rigid::arcade::PhysicsWorld>(bytes)
                         : open<rigid::Snapshot, rigid::World>(bytes);
    }

    [[nodiscard]] static Seeds seeds() {
        Seeds made;
        const auto add = [&](Option option, const std::vector<std::byte>& bytes) {
            const Envelope parts = Envelope::open(bytes, signature_in(bytes), ~0U).value();
            made.push_back(char{option} + text_of(parts.persistent));
            made.push_back(made.back() + std::string(divider) + text_of(parts.caches));
        };
        for (const rigid::World& world : seed_worlds()) {
            world.bodies().back().apply_force({1, 2});
            if (const rigid::Body lift = world.find("lift"); lift && lift.enabled()) lift.move_to({1, 1}, 0);
            add(Rigid, saved_bytes<rigid::Snapshot>(world));
        }
        add(Arcade, saved_bytes<rigid::arcade::ArcadeSnapshot>(arcade_world(false)));
        add(Arcade, saved_bytes<rigid::arcade::ArcadeSnapshot>(arcade_world(true)));
        const std::string whole = text_of(saved_bytes<rigid::Snapshot>(rigid::World{}));
        made.push_back(char{Sealed} + whole.substr(0, whole.size() - 4));
        return made;
    }

private:
    using Envelope = rigid::detail::Envelope;
    enum Option : char { Rigid = 0, Arcade = 1, Sealed = 2 };  ///< Sealed has its envelope, but for the checksum.

    static constexpr std::string_view divider = "|caches|";

    template <class Saved, class World>
    static bool open(std::span<const std::byte> bytes) {
        const rigid::Result<Saved> opened = Saved::from_bytes(bytes);
        if (!is_accepted(opened)) return false;
        World world;
        world.restore(*opened);
        exercise(world);
        return true;
    }

    static std::vector<std::byte> with_checksum(std::string_view content) {
        rigid::detail::ByteWriter out;
        out.append(bytes_of(content));
        out.write(rigid::detail::checksum(out.bytes()));
        return out.take();
    }

    static Envelope::Signature signature_in(std::span<const std::byte> bytes) {
        Envelope::Signature signature{};
        text_of(bytes).copy(signature.data(), signature.size());
        return signature;
    }

    static std::vector<std::byte> sealed(std::string_view parts, bool of_arcade) {
        static const std::array models{saved_bytes<rigid::Snapshot>(rigid::World{}),
                                       saved_bytes<rigid::arcade::ArcadeSnapshot>(rigid::arcade::PhysicsWorld{})};
        const std::vector<std::byte>& model = models[of_arcade ? 1 : 0];
        Envelope envelope = Envelope::open(model, signature_in(model), ~0U).value();
        const std::size_t end = std::min(parts.find(divider), parts.size());
        envelope.persistent = bytes_of(parts.substr(0, end));
        envelope.caches = bytes_of(parts.substr(std::min(end + divider.size(), parts.size())));
        return envelope.seal(signature_in(model));
    }

    static rigid::arcade::PhysicsWorld arcade_world(bool with_tiles) {
        rigid::arcade::PhysicsWorld world{{.gravity = {0, 900}, .bounds = rigid::Aabb{{0, -50}, {96, 40}}}};
        if (with_tiles) world.add_tile_map(rigid::io::to_tile_maps(cave()).value().at(0).tiles);
        world.add({.type = rigid::BodyType::Kinematic, .position = {70, 0}, .size = {30, 4}, .velocity = {5, -5}});
        world.add({.position = {70, -7}, .size = {8, 10}});
        world.add({.position = {70, -16}, .radius = 4});
        world.remove(world.add({.radius = 1}));
        world.add({.position = {30, 34}, .size = {8, 10}, .velocity = {60, 0}});
        world.add({.type = rigid::BodyType::Static, .position = {40, 30}, .radius = 9, .sensor = true});
        world.on_contact_begin([](const rigid::arcade::ArcadeContact& /*contact*/) {});
        for (int step = 0; step < 12; ++step) world.step();
        return world;
    }
};

}  // namespace fuzz
