#pragma once

#include <rigid/detail/immovable.hpp>
#include <rigid/fwd.hpp>

#include <memory>
#include <utility>

namespace rigid::inline v1 {

class Connection;

namespace detail {

/// The listeners of any kind of world, as a Connection sees them.
class Subscriptions : Immovable {
public:
    [[nodiscard]] static Connection connect(const std::shared_ptr<Subscriptions>& listeners, ListenerId id) noexcept;

    [[nodiscard]] virtual bool has(ListenerId id) const noexcept = 0;
    virtual void remove(ListenerId id) noexcept = 0;

    virtual ~Subscriptions() = default;
};

}  // namespace detail

/// Takes a listener off its world when it goes out of scope. It may outlive the world. See World::scoped.
class [[nodiscard]] Connection {
public:
    Connection() = default;
    Connection(const Connection&) = delete;
    Connection(Connection&& other) noexcept = default;
    Connection& operator=(const Connection&) = delete;
    Connection& operator=(Connection&& other) noexcept {
        if (this == &other) return *this;
        disconnect();
        listeners_ = std::move(other.listeners_);
        id_ = other.id_;
        return *this;
    }
    ~Connection() { disconnect(); }

    [[nodiscard]] bool connected() const noexcept {
        const auto listeners = listeners_.lock();
        return listeners && listeners->has(id_);
    }
    void disconnect() noexcept {
        if (const auto listeners = std::exchange(listeners_, {}).lock()) listeners->remove(id_);
    }
    /// Leaves the listener on.
    ListenerId release() noexcept {
        listeners_.reset();
        return std::exchange(id_, {});
    }

private:
    friend class detail::Subscriptions;
    std::weak_ptr<detail::Subscriptions> listeners_;
    ListenerId id_{};
};

inline Connection detail::Subscriptions::connect(const std::shared_ptr<Subscriptions>& listeners,
                                                 ListenerId id) noexcept {
    Connection connection;
    connection.listeners_ = listeners;
    connection.id_ = id;
    return connection;
}

}  // namespace rigid::inline v1
