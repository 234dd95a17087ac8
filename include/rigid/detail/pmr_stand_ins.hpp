// The part of std::pmr that rigid uses, under the standard's names and rules. Include <rigid/memory.hpp>.
#pragma once

#include <version>

#if defined(_LIBCPP_VERSION) && !defined(__cpp_lib_memory_resource)
#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace rigid::inline v1::pmr {

class memory_resource {
public:
    virtual ~memory_resource() = default;

    [[nodiscard]] void* allocate(std::size_t bytes, std::size_t alignment = alignof(std::max_align_t)) {
        return do_allocate(bytes, alignment);
    }
    void deallocate(void* block, std::size_t bytes, std::size_t alignment = alignof(std::max_align_t)) {
        do_deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool is_equal(const memory_resource& other) const noexcept { return do_is_equal(other); }
    friend bool operator==(const memory_resource& a, const memory_resource& b) noexcept {
        return &a == &b || a.is_equal(b);
    }

private:
    virtual void* do_allocate(std::size_t bytes, std::size_t alignment) = 0;
    virtual void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) = 0;
    [[nodiscard]] virtual bool do_is_equal(const memory_resource& other) const noexcept = 0;
};

[[nodiscard]] inline memory_resource* new_delete_resource() noexcept {
    class Heap final : public memory_resource {
        void* do_allocate(std::size_t bytes, std::size_t alignment) override {
            return ::operator new(bytes, std::align_val_t{alignment});
        }
        void do_deallocate(void* block, std::size_t /*bytes*/, std::size_t alignment) override {
            ::operator delete(block, std::align_val_t{alignment});
        }
        [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
    };
    [[clang::no_destroy]] static Heap heap;  // A global world may be destroyed later than this would be.
    return &heap;
}

[[nodiscard]] inline memory_resource* get_default_resource() noexcept { return new_delete_resource(); }

template <class T>
class polymorphic_allocator {
public:
    using value_type = T;

    polymorphic_allocator() noexcept = default;
    polymorphic_allocator(memory_resource* resource) noexcept : resource_(resource) {}
    template <class U>
    polymorphic_allocator(const polymorphic_allocator<U>& other) noexcept : resource_(other.resource()) {}

    [[nodiscard]] T* allocate(std::size_t count) {
        return static_cast<T*>(resource_->allocate(count * sizeof(T), alignof(T)));
    }
    void deallocate(T* items, std::size_t count) noexcept {
        resource_->deallocate(items, count * sizeof(T), alignof(T));
    }
    /// A container within a container shares its resource.
    template <class U, class... Arguments>
        requires std::uses_allocator<U, polymorphic_allocator>::value
    void construct(U* item, Arguments&&... arguments) {
        std::construct_at(item, std::forward<Arguments>(arguments)..., *this);
    }
    [[nodiscard]] polymorphic_allocator select_on_container_copy_construction() const { return {}; }
    [[nodiscard]] memory_resource* resource() const noexcept { return resource_; }
    friend bool operator==(polymorphic_allocator a, polymorphic_allocator b) noexcept {
        return *a.resource_ == *b.resource_;
    }

private:
    memory_resource* resource_ = get_default_resource();
};

template <class T>
using vector = std::vector<T, polymorphic_allocator<T>>;

}  // namespace rigid::inline v1::pmr
#endif
