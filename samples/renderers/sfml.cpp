// rigid in an SFML 2 window.
#include <rigid/interop.hpp>

#include <SFML/Graphics.hpp>

#include "playground.hpp"

namespace {

sf::VertexArray vertices_of(const std::vector<rigid::DrawVertex>& list, sf::PrimitiveType type) {
    sf::VertexArray vertices{type};
    for (const auto& [position, color] : list)
        vertices.append(
            {rigid::to<sf::Vector2f>(position), sf::Color{color.red, color.green, color.blue, color.alpha}});
    return vertices;
}

}  // namespace

int main() {
    sf::RenderWindow window{{window_width, window_height}, "rigid"};
    window.setVerticalSyncEnabled(true);

    rigid::World world = make_playground();
    rigid::TriangleDraw drawing;
    drawing.pixel_size = 1;
    drawing.options.interpolated = true;
    for (sf::Clock clock; window.isOpen(); window.display()) {
        for (sf::Event event{}; window.pollEvent(event);) {
            if (event.type == sf::Event::Closed) return 0;
        }
        world.update(clock.restart().asSeconds());
        drawing.clear();
        world.draw(drawing);
        window.clear({24, 27, 34});
        window.draw(vertices_of(drawing.triangles, sf::Triangles));
        window.draw(vertices_of(drawing.lines, sf::Lines));
    }
}
