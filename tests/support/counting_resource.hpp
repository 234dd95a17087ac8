#pragma once

#include <cstddef>
#include <memory_resource>

namespace testing {

class CountingResource final : public std::pmr::memory_resource {
public:
    [[nodiscard]] std::size_t allocations() const { return allocations_; }  ///< Ever made.
    [[nodiscard]] std::size_t bytes_in_use() const { return bytes_in_use_; }

private:
    void* do_allocate(std::size_t bytes, std::size_t alignment) override {
        ++allocations_;
        bytes_in_use_ += bytes;
        return std::pmr::new_delete_resource()->allocate(bytes, alignment);
    }
    void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
        bytes_in_use_ -= bytes;
        std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

    std::size_t allocations_ = 0, bytes_in_use_ = 0;
};

}  // namespace testing
