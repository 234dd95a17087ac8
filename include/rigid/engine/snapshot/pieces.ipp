#include <rigid/engine/snapshot/pieces.hpp>

#include <algorithm>
#include <numeric>

namespace rigid::inline v1::detail {
namespace {

/// In which ObjectStore::add_tile_piece gives back the body's list: collider by collider, each from its last piece.
std::vector<Index> tile_pieces_by_age(const ObjectStore& objects, Index body) {
    std::vector<Index> order;
    objects.for_each_piece_of_body(body, [&](Index piece) { order.push_back(piece); });
    for (auto run = order.begin(); run != order.end();) {
        const auto end = std::find_if(run, order.end(), [&](Index piece) {
            return objects.pieces[piece].collider != objects.pieces[*run].collider;
        });
        std::reverse(run, end);
        run = end;
    }
    return order;
}

/// choose(count) gives the order in which to make the parts, which are numbered chunk by chunk.
template <class Choose>
void make_tile_pieces(ObjectStore& objects, Index body, const Choose& choose) {
    TileRecord& tiles = objects.edit_tiles(body);
    struct Chunk {
        int x = 0, y = 0;
        TileMesh mesh{};
    };
    std::vector<Chunk> chunks;
    TileRecord::for_each_chunk(chunks_of(tiles.grid), tiles.grid.cells(), [&](int x, int y, const TileChunk&) {
        make_mesh(tiles, x, y, chunks.emplace_back(Chunk{x, y}).mesh);
    });
    std::vector<std::pair<const TileMesh*, TilePart*>> parts;
    for (Chunk& chunk : chunks) {
        for (TilePart& part : chunk.mesh.parts) parts.emplace_back(&chunk.mesh, &part);
    }
    for (const Index number : choose(parts.size())) {
        const auto [mesh, part] = parts[number];
        part->piece = objects.add_tile_piece(tiles.colliders[part->key.id], mesh->piece(*part));
    }
    for (Chunk& chunk : chunks) {
        tiles.fingerprint += chunk.mesh.fingerprint;
        tiles.meshes.put(chunk.x, chunk.y, std::move(chunk.mesh));
    }
}

template <class Choose>
void make_all_pieces(State& state, std::span<const Index> colliders, const Choose& choose) {
    ObjectStore& objects = state.objects;
    for (const Index collider : colliders) {
        const ColliderRecord& record = objects.colliders[collider];
        if (record.tile == 0) objects.add_pieces(collider, objects.bodies[record.body].last_piece);
        if (record.tile == 1) make_tile_pieces(objects, record.body, choose);
    }
    state.contacts.reserve_pieces(objects.pieces.end());
}

}  // namespace

void write_piece_order(Writer& writer, const ObjectStore& objects) {
    std::vector<Index> indices, numbers(objects.pieces.end());
    std::vector<std::vector<Index>> tile_orders;
    objects.bodies.for_each([&](Index body) {
        const TileRecord* tiles = objects.bodies[body].tiles();
        if (tiles == nullptr)
            return objects.for_each_piece_of_body(body, [&](Index piece) { indices.push_back(piece); });
        if (tiles->colliders.size() == 1) return;
        Index number = 0;
        TileRecord::for_each_chunk(tiles->meshes, tiles->grid.cells(), [&](int, int, const TileMesh& mesh) {
            for (const TilePart& part : mesh.parts) numbers[part.piece] = number++;
        });
        for (Index& piece : tile_orders.emplace_back(tile_pieces_by_age(objects, body)))
            piece = numbers[indices.emplace_back(piece)];
    });
    writer(objects.pieces.size());
    objects.pieces.for_each_free([&](Index piece) { indices.push_back(piece); });
    writer.list(indices, as_it_is);
    for (const std::vector<Index>& order : tile_orders) writer.list(order, as_it_is);
}

bool make_pieces_in_order(Reader& reader, State& state, std::span<const Index> colliders) {
    const auto used = reader.next<Index>();
    std::vector<Index> indices;
    reader.list(indices, as_it_is);
    if (!reader.require(are_distinct_indices(indices, indices.size()), "the pieces' indices are wrong")) return false;
    state.objects.pieces.reset(std::vector<std::uint32_t>(indices.size()), indices);
    make_all_pieces(state, colliders, [&](std::size_t parts) {
        std::vector<Index> order;
        reader.list(order, as_it_is);
        if (!reader.require(order.size() == parts && are_distinct_indices(order, parts),
                            "the order of the tiles is wrong"))
            order.clear();
        return order;
    });
    return reader.require(state.objects.pieces.size() == used, "the number of pieces is wrong");
}

void make_pieces_afresh(State& state, std::span<const Index> colliders) {
    make_all_pieces(state, colliders, [](std::size_t parts) {
        std::vector<Index> order(parts);
        std::iota(order.begin(), order.end(), Index{0});
        return order;
    });
}

}  // namespace rigid::inline v1::detail
