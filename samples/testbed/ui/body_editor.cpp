#include <fmt/format.h>

#include <rigid/arcade/fields.hpp>
#include <rigid/character/fields.hpp>
#include <rigid/fields.hpp>

#include <algorithm>
#include <array>

#include "testbed/ui/panels.hpp"
#include "testbed/ui/widgets.hpp"

namespace rigid::testbed {
namespace {

/// A row for each field of the handle's def that has a setter and a widget, unless `hidden` names it.
template <class Handle>
void def_editor(Session& session, Handle handle, std::initializer_list<std::string_view> hidden = {}) {
    const auto def = handle.def();
    for_each_field<decltype(handle.def())>([&]<class AnyField>(const AnyField& field) {
        using Value = typename AnyField::Type;
        if constexpr (!std::is_null_pointer_v<decltype(field.setter)> && requires(Value value) { edit("", value); }) {
            if (std::find(hidden.begin(), hidden.end(), field.name) != hidden.end()) return;
            const std::string label{field.name};
            Value value = def.*field.member;
            bool changed = false;
            if constexpr (std::is_same_v<Value, float>) {
                changed = edit(label.c_str(), value, field.options.range.lowest == 0 ? 0 : -unlimited);
            } else {
                changed = edit(label.c_str(), value);
            }
            const auto get = [member = field.member](Handle of) { return of.def().*member; };
            if (changed) session.set(handle, get, field.setter, value);
        }
    });
}

void collider_editor(Session& session, Collider collider, bool of_tiles) {
    of_tiles ? def_editor(session, collider, {"density", "one_way"}) : def_editor(session, collider);
}

std::string title(Collider collider, std::size_t index) {
    // Collider::shape() would gather every tile.
    if (const TileBody tiles(collider.body()); tiles) return fmt::format("Tiles of kind {}", tiles.kind_of(collider));
    return fmt::format("Collider {}: {}", index + 1, name_of(collider.shape().kind()));
}

void colliders_editor(Session& session, Body body) {
    const std::vector<Collider> colliders = body.colliders();
    for (std::size_t i = 0; i < colliders.size(); ++i) {
        const std::string label = title(colliders[i], i);
        const ImGuiTreeNodeFlags open = i == 0 ? ImGuiTreeNodeFlags_DefaultOpen : ImGuiTreeNodeFlags_None;
        const IdScope scope(label.c_str());
        if (ImGui::CollapsingHeader(label.c_str(), open))
            collider_editor(session, colliders[i], TileBody(body).valid());
    }
}

void type_editor(Session& session, Body body) {
    constexpr std::array types{"static", "kinematic", "dynamic"};
    const Row row("type");
    if (BodyType type = body.type(); choose(type, types)) session.set(body, &Body::type, &Body::set_type, type);
}

void pose_editor(Session& session, Body body) {
    if (Vec2 position = body.position(); edit("position", position)) session.edit().move(body, position);
    if (float angle = body.angle(); edit("angle", angle)) session.edit().turn(body, angle);
}

void character_editor(Session& session, Character character) {
    heading("Character");
    show("velocity", character.velocity());
    show("stands", character.grounded() ? "on the ground" : "in the air");
    const CharacterSettings settings = character.settings();
    for_each_field<CharacterSettings>([&]<class AnyField>(const AnyField& field) {
        if constexpr (!std::is_integral_v<typename AnyField::Type>) {
            float value = std::optional<float>{settings.*field.member}.value_or(0);
            if (!edit(std::string{field.name}.c_str(), value, field.options.range.lowest)) return;
            session.edit().change_settings(
                character.body(), [member = field.member, value](CharacterSettings& own) { own.*member = value; });
        }
    });
    heading("Its body");
}

void tiles_editor(Session& session, Body body, const TileGrid& grid) {
    show("columns, rows", fmt::format("{}, {}", grid.columns(), grid.rows()));
    show("tile size", grid.tile_size());
    pose_editor(session, body);
    property(session, "enabled", body, &Body::enabled, &Body::set_enabled);
    ImGui::Spacing();
    colliders_editor(session, body);
}

}  // namespace

void arcade_editor(Session& session, arcade::ArcadeBody body) {
    if (Vec2 position = body.position(); edit("position", position)) session.edit().move(body, position);
    def_editor(session, body);
}

void body_editor(Session& session, Body body) {
    if (const TileBody tiles(body); tiles) return tiles_editor(session, body, tiles.grid());
    if (const Character character = Character::of(body)) character_editor(session, character);
    show("state", fmt::format("{}, {} contacts", body.awake() ? "awake" : "at rest", body.contacts().size()));
    show("mass, inertia", Vec2{body.mass(), body.inertia()});
    type_editor(session, body);
    pose_editor(session, body);
    def_editor(session, body);
    ImGui::Spacing();
    colliders_editor(session, body);
}

}  // namespace rigid::testbed
