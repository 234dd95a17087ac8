#include "games/platformer/rules.hpp"

namespace games::platformer {

using namespace rigid;

namespace {

constexpr double stun_time = 0.6;

constexpr CharacterSettings agility{.jump_height = jump_height,
                                    .jump_cut = 0.45f,
                                    .coyote_time = 0.1f,
                                    .jump_buffer = 0.12f,
                                    .air_acceleration = 45,
                                    .max_fall_speed = 22,
                                    .push_force = 40,
                                    .corner_correction = 0.25f,
                                    .ledge_forgiveness = 0.2f};

}  // namespace

Game::Game(const io::Map& map)
    : level_(add_level(world_, map)), hero_(world_, {.position = level_.start, .size = Vec2{0.7f, 1.2f}}, agility) {
    world_.on_before_step([this](float dt) { move(dt); });
    hero_.body().on_contact_begin([this](const Contact& contact) {
        if (contact.sensor && score_.playing()) touch(contact.collider_b);
    });
    world_.on_step([this] {
        if (hero_.crush() || hero_.position().y > level_.size.y + 2) lose_life();
    });
}

void Game::move(float dt) {
    for (const Platform& platform : level_.platforms) platform.body.move_to(platform.position_at(world_.time() + dt));

    const Pad pad = score_.playing() && !stunned() ? pad_ : Pad{};
    const float across = (pad.right ? run_speed : 0) - (pad.left ? run_speed : 0);
    hero_.move({.velocity = {across, 0}, .jump = pad.jump, .drop = pad.drop});
}

void Game::touch(Collider sensor) {
    const Vec2 middle = center(sensor.bounds());
    switch (sensor.user_data()) {
        case Spikes: lose_life(); break;
        case Checkpoint: checkpoint_ = middle; break;
        case Coin:
            score_.add({coin_points, middle, world_.time()});
            world_.remove(sensor.body());
            break;
        case Goal:
            score_.add({lives_ * spare_life_points, middle, world_.time()});
            score_.end(Outcome::Won);
            break;
        default: break;
    }
}

void Game::lose_life() {
    if (!score_.playing() || stunned()) return;
    if (--lives_ == 0) {
        score_.end(Outcome::Lost);
        return hero_.body().set_enabled(false);
    }
    hero_.teleport(checkpoint_);
    stunned_until_ = world_.time() + stun_time;
}

}  // namespace games::platformer
