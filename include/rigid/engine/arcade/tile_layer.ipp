// TileLayer, whose calls go to a World's TileBody or to an arcade world's map.
#include <rigid/engine/arcade/handles.hpp>
#include <rigid/engine/geometry/tile_checks.hpp>

namespace rigid::inline v1 {
namespace {

/// A call on a layer that has been found valid. It has either a body, or an engine and a map.
struct LayerCall : detail::CallOn<detail::WorldBase> {
    TileBody body{};
    arcade::Engine* engine = nullptr;
    TileMap* map = nullptr;

    RIGID_INLINE LayerCall(const TileLayer& layer, std::string_view call_name)
        : CallOn(detail::Access::key(layer), call_name) {
        const auto id = static_cast<std::uint64_t>(layer.id());
        if (state.is_arcade) {
            engine = &static_cast<arcade::Engine&>(state);
            for (auto& each : engine->model.layers) map = each.id == id ? &each.map : map;
        } else {
            body = detail::Access::make<TileBody>(state, BodyId{id});
        }
        if (map == nullptr && !body) fail(ErrorCode::StaleHandle, "it has been removed from its world");
    }

    /// A copy, which must be gone before an edit, or that could share nothing with it.
    [[nodiscard]] TileGrid grid() const { return map != nullptr ? map->grid() : body.grid(); }

    [[nodiscard]] TileId checked(Tile tile) const {
        check_id(*this, grid(), static_cast<TileId>(tile));
        return static_cast<TileId>(tile);
    }

    /// For a change to these cells of the arcade's map, or to their kinds.
    template <class Edit>
    auto edit_map(TileRect cells, const Edit& edit) const {  // NOLINT(*-nodiscard)
        const detail::Changing<CallOn> changing{&state, name};
        engine->cells_changed(map->grid(), cells);
        return edit();
    }

    void fill(TileRect area, Tile tile) const {
        check_fill(*this, grid(), area, static_cast<TileId>(tile));
        map != nullptr ? edit_map(area, [&] { map->fill(area, tile); }) : body.fill(area, static_cast<TileId>(tile));
    }

    [[nodiscard]] std::optional<TileRef> tile_at(std::optional<TileCell> cell) const {
        if (!cell) return std::nullopt;
        return TileRef{cell->column, cell->row, Tile{body.at(cell->column, cell->row)}};
    }
};

}  // namespace

TileLayer::TileLayer(Body body) {
    if (const TileBody tiles{body})
        *this = detail::arcade_engine::layer_handle(*detail::world_of<detail::WorldBase>(tiles),
                                                    static_cast<std::uint64_t>(tiles.id()));
}

bool TileLayer::valid() const noexcept {
    const detail::WorldBase* world = detail::world_of<detail::WorldBase>(*this);
    const auto number = static_cast<std::uint64_t>(id());
    if (world == nullptr) return false;
    if (world->is_arcade) return static_cast<const arcade::Engine*>(world)->model.layer(number) != nullptr;
    return detail::Access::make<Body>(*world, BodyId{number}).valid();
}

TileMap TileLayer::map() const { return TileMap{LayerCall{*this, "TileLayer::map"}.grid()}; }
TileBody TileLayer::body() const { return LayerCall{*this, "TileLayer::body"}.body; }
void TileLayer::fill(TileRect area, Tile tile) const { LayerCall{*this, "TileLayer::fill"}.fill(area, tile); }

YAxis TileLayer::y_axis() const {
    const LayerCall call{*this, "TileLayer::y_axis"};
    return call.map != nullptr ? YAxis::Down : call.body.y_axis();
}

Tile TileLayer::at(int column, int row) const {
    const LayerCall call{*this, "TileLayer::at"};
    return call.map != nullptr ? call.map->at(column, row) : Tile{call.body.at(column, row)};
}

void TileLayer::set(int column, int row, Tile tile) const {
    const LayerCall call{*this, "TileLayer::set"};
    check_cell(call, call.grid(), column, row);
    call.fill({column, row, 1, 1}, tile);
}

TileKind TileLayer::kind(Tile tile) const {
    const LayerCall call{*this, "TileLayer::kind"};
    return call.grid().kind(call.checked(tile));
}

Tile TileLayer::add_kind(const TileKind& kind) const {
    const LayerCall call{*this, "TileLayer::add_kind"};
    check_kind(call, call.grid(), call.grid().kind_count(), kind);
    if (call.map == nullptr) return Tile{call.body.add_kind(kind)};
    return call.edit_map({}, [&] { return call.map->add_kind(kind); });
}

void TileLayer::set_kind(Tile tile, const TileKind& kind) const {
    const LayerCall call{*this, "TileLayer::set_kind"};
    check_kind(call, call.grid(), call.checked(tile), kind);
    if (call.map == nullptr) return call.body.set_kind(static_cast<TileId>(tile), kind);
    call.edit_map(call.map->cells(), [&] { call.map->set_kind(tile, kind); });
}

TileCell TileLayer::cell_at(Vec2 point) const {
    const LayerCall call{*this, "TileLayer::cell_at"};
    call.finite("the point", point);
    return call.map != nullptr ? call.map->cell_at(point) : call.body.cell_at(point);
}

Vec2 TileLayer::cell_center(int column, int row) const {
    const LayerCall call{*this, "TileLayer::cell_center"};
    return call.map != nullptr ? call.map->cell_center(column, row) : call.body.cell_center(column, row);
}

void TileLayer::remove() const {
    if (!valid() || detail::world_of<detail::WorldBase>(*this)->damaged) return;
    const LayerCall call{*this, "TileLayer::remove"};
    if (call.map == nullptr) return call.body.remove();
    call.edit_map({}, [&] {
        std::erase_if(call.engine->model.layers, [this](const auto& layer) { return TileLayerId{layer.id} == id(); });
        call.engine->wake_all();
    });
}

Collider TileLayer::collider(Tile tile) const {
    const LayerCall call{*this, "TileLayer::collider"};
    const TileId number = call.checked(tile);
    return call.map != nullptr ? Collider{} : call.body.collider(number);
}

std::optional<TileRef> TileLayer::tile_of(const RayHit& hit) const {
    const LayerCall call{*this, "TileLayer::tile_of"};
    call.finite("hit.normal", hit.normal);
    call.finite("the point", hit.point);
    return call.map != nullptr ? std::nullopt : call.tile_at(call.body.cell_of(hit));
}

std::optional<TileRef> TileLayer::tile_of(Collider collider, Vec2 point) const {
    const LayerCall call{*this, "TileLayer::tile_of"};
    call.finite("the point", point);
    return call.map != nullptr ? std::nullopt : call.tile_at(call.body.cell_of(collider, point));
}

}  // namespace rigid::inline v1
