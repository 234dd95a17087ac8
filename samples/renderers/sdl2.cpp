// rigid in an SDL2 window. Given a path, it saves a picture there after a second, and ends.
#include <rigid/interop.hpp>

#include <SDL.h>

#include "playground.hpp"

#include <utility>

namespace {

void paint(SDL_Renderer* renderer, const rigid::TriangleDraw& drawing) {
    std::vector<SDL_Vertex> vertices;
    vertices.reserve(drawing.triangles.size());
    for (const auto& [position, color] : drawing.triangles)
        vertices.push_back({rigid::to<SDL_FPoint>(position), {color.red, color.green, color.blue, color.alpha}, {}});
    SDL_RenderGeometry(renderer, nullptr, vertices.data(), static_cast<int>(vertices.size()), nullptr, 0);
    for (std::size_t i = 0; i < drawing.lines.size(); i += 2) {
        const auto& [from, color] = drawing.lines[i];
        const rigid::Vec2 to = drawing.lines[i + 1].position;
        SDL_SetRenderDrawColor(renderer, color.red, color.green, color.blue, color.alpha);
        SDL_RenderDrawLineF(renderer, from.x, from.y, to.x, to.y);
    }
}

bool save_picture(SDL_Renderer* renderer, const char* path) {
    SDL_Surface* picture = SDL_CreateRGBSurfaceWithFormat(0, window_width, window_height, 24, SDL_PIXELFORMAT_BGR24);
    const bool saved =
        picture != nullptr &&
        SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch) == 0 &&
        SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    return saved;
}

}  // namespace

int main(int argc, char** argv) {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(window_width, window_height, 0, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);

    rigid::World world = make_playground();
    rigid::TriangleDraw drawing;
    drawing.pixel_size = 1;
    drawing.options.interpolated = true;
    for (Uint64 last = SDL_GetTicks64(); SDL_QuitRequested() == SDL_FALSE; SDL_Delay(10)) {
        const Uint64 now = SDL_GetTicks64();
        world.update(0.001f * static_cast<float>(now - std::exchange(last, now)));
        drawing.clear();
        world.draw(drawing);
        SDL_SetRenderDrawColor(renderer, 24, 27, 34, 255);
        SDL_RenderClear(renderer);
        paint(renderer, drawing);
        if (argc > 1 && world.time() > 1) return save_picture(renderer, argv[1]) ? 0 : 1;
        SDL_RenderPresent(renderer);
    }
    SDL_Quit();
    return 0;
}
