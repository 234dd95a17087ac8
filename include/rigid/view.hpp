#pragma once

#include <rigid/event_kind.hpp>
#include <rigid/fwd.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <iterator>

namespace rigid::inline v1 {

namespace detail {
struct Access;

struct ViewRange {
    WorldKey world{};
    EventKind kind{};
    std::size_t size = 0;
    std::uint64_t stamp = 0;  ///< When it was made.
};
}  // namespace detail

/// A sized random-access range that yields values, so that the world may store less than a T. It is good until the
/// world's next step(), update() or restore(), or its end; after that its items throw StaleHandle.
template <class T>
class View {
public:
    class Iterator;

    [[nodiscard]] std::size_t size() const noexcept { return range_.size; }
    [[nodiscard]] bool empty() const noexcept { return range_.size == 0; }
    [[nodiscard]] T operator[](std::size_t index) const;  ///< Throws if there is no such item.
    [[nodiscard]] T front() const { return (*this)[0]; }
    [[nodiscard]] T back() const { return (*this)[range_.size - 1]; }
    [[nodiscard]] Iterator begin() const { return {*this, 0}; }
    [[nodiscard]] Iterator end() const { return {*this, static_cast<std::ptrdiff_t>(range_.size)}; }

private:
    friend struct detail::Access;
    detail::ViewRange range_{};
};

template <class T>
class View<T>::Iterator {
    struct Arrow {
        T value;
        const T* operator->() const { return &value; }
    };

public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = T;
    using difference_type = std::ptrdiff_t;
    using reference = T;
    using pointer = Arrow;

    Iterator() = default;
    Iterator(View view, difference_type index) : view_(view), index_(index) {}

    T operator*() const { return view_[static_cast<std::size_t>(index_)]; }
    Arrow operator->() const { return {**this}; }
    T operator[](difference_type offset) const { return *(*this + offset); }

    Iterator& operator+=(difference_type offset) {
        index_ += offset;
        return *this;
    }
    Iterator& operator-=(difference_type offset) { return *this += -offset; }
    Iterator& operator++() { return *this += 1; }
    Iterator& operator--() { return *this -= 1; }
    Iterator operator++(int) { return {view_, index_++}; }
    Iterator operator--(int) { return {view_, index_--}; }

    friend Iterator operator+(Iterator at, difference_type offset) { return at += offset; }
    friend Iterator operator+(difference_type offset, Iterator at) { return at += offset; }
    friend Iterator operator-(Iterator at, difference_type offset) { return at -= offset; }
    friend difference_type operator-(const Iterator& a, const Iterator& b) { return a.index_ - b.index_; }
    friend bool operator==(const Iterator& a, const Iterator& b) { return a.index_ == b.index_; }
    friend std::strong_ordering operator<=>(const Iterator& a, const Iterator& b) { return a.index_ <=> b.index_; }

private:
    View view_{};
    difference_type index_ = 0;
};

}  // namespace rigid::inline v1
