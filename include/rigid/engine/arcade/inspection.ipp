// hash(), first_difference() and validate().
#include <rigid/arcade/print.hpp>
#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/arcade/invariants.hpp>
#include <rigid/engine/arcade/state_visitor.hpp>

namespace rigid::inline v1::arcade {
namespace {

/// Of two maps whose tiles differ. Empty cells are not visited, so it takes a look at both.
TileCell first_differing_cell(const TileMap& a, const TileMap& b) {
    TileCell cell;
    const auto agrees = [&](int column, int row, TileId /*id*/) {
        cell = {column, row};
        return a.at(column, row) == b.at(column, row);
    };
    if (a.grid().for_each(a.cells(), agrees)) b.grid().for_each(b.cells(), agrees);
    return cell;
}

}  // namespace

std::uint64_t PhysicsWorld::hash() const {
    const WorldCall call{*this, "PhysicsWorld::hash"};
    const detail::IeeeScope ieee;
    return detail::hash_of([&](auto& visitor) { visit_state(visitor, call.model); });
}

std::optional<ArcadeDifference> first_difference(const PhysicsWorld& a, const PhysicsWorld& b) {
    namespace engine = detail::arcade_engine;
    const Model &first = WorldCall{a, "first_difference"}.model, &second = WorldCall{b, "first_difference"}.model;
    const detail::IeeeScope ieee;
    std::optional<detail::Mismatch> found = detail::first_mismatch(
        [&](int world, detail::ListVisitor& visitor) { visit_state(visitor, world == 0 ? first : second); });
    if (!found) return std::nullopt;

    const auto [part, id] = found->subject;
    ArcadeDifference difference{.field = found->field};
    std::string owner = "world";
    if (part == engine::BodyPart) {
        difference.body = ArcadeBodyId{first.bodies[static_cast<std::size_t>(id)].id};
        owner = to_string(difference.body);
    } else if (part != engine::WorldPart) {
        difference.layer = TileLayerId{part == engine::LayerPart ? id : id >> 16U};
        owner = to_string(difference.layer);
        if (part == engine::TileKindPart) owner += fmt::format(", kind {}", static_cast<TileId>(id));
    }
    if (found->field == "tile") {
        const TileMap &left = first.layer(id)->map, &right = second.layer(id)->map;
        const auto [column, row] = difference.cell.emplace(first_differing_cell(left, right));
        found->field = fmt::format("the tile at column {}, row {}", column, row);
        found->a = fmt::to_string(left.grid().at(column, row));
        found->b = fmt::to_string(right.grid().at(column, row));
    }
    difference.message = fmt::format("{}: {} is {} in a and {} in b", owner, found->field, found->a, found->b);
    return difference;
}

std::vector<std::string> PhysicsWorld::validate() const {
    const WorldCall call{*this, "PhysicsWorld::validate"};
    const detail::IeeeScope ieee;
    std::vector<std::string> faults{persistent_fault(call.model), cached_fault(call.model)};
    std::erase(faults, "");
    for (detail::Index index = 0; index < call.model.slots(); ++index) {
        if (const std::string_view fault = derived_fault(call.state, index); !fault.empty())
            faults.push_back(fmt::format("{}: {}", to_string(ArcadeBodyId{call.model.bodies[index].id}), fault));
    }
    return faults;
}

}  // namespace rigid::inline v1::arcade
