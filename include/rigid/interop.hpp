// To and from the vectors of other libraries: glm::vec2, sf::Vector2f, SDL_FPoint, raylib's Vector2, ImVec2 and the
// like.
#pragma once

#include <rigid/math/vec2.hpp>

#include <concepts>
#include <iterator>
#include <vector>

namespace rigid::inline v1::inline RIGID_FLAVOR {

template <class T>
concept HasXY = requires(T vector) {
    { vector.x } -> std::convertible_to<float>;
    { vector.y } -> std::convertible_to<float>;
};

template <class List>
concept ListOfXY = requires(const List& list) { requires HasXY<decltype(*std::begin(list))>; };

template <HasXY T>
[[nodiscard]] constexpr Vec2 to_vec2(const T& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y)};
}

/// As in to<sf::Vector2f>(body.position()). Whole numbers are cut toward zero.
template <HasXY T>
[[nodiscard]] constexpr T to(Vec2 vector) {
    T other{};
    other.x = static_cast<decltype(other.x)>(vector.x);
    other.y = static_cast<decltype(other.y)>(vector.y);
    return other;
}

template <ListOfXY List>
[[nodiscard]] std::vector<Vec2> to_vec2(const List& list) {
    std::vector<Vec2> points;
    points.reserve(std::size(list));
    for (const auto& point : list) points.push_back(to_vec2(point));
    return points;
}

template <HasXY T, ListOfXY List>
[[nodiscard]] std::vector<T> to(const List& list) {
    std::vector<T> points;
    points.reserve(std::size(list));
    for (const auto& point : list) points.push_back(to<T>(to_vec2(point)));
    return points;
}

}  // namespace rigid::inline v1::inline RIGID_FLAVOR
