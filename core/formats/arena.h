#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <future>
#include <memory>
#include <vector>

namespace triage::formats {

struct Free {
    void operator()(void* block) const { std::free(block); }
};
using Block = std::unique_ptr<char, Free>;

/// Not initialised. Throws `std::bad_alloc`.
Block allocateBlock(std::uint64_t size);

/// For a vector that may grow large.
template <typename T>
struct BlockAllocator {
    using value_type = T; // NOLINT(readability-identifier-naming)
    T* allocate(std::size_t count) {
        return reinterpret_cast<T*>(allocateBlock(count * sizeof(T)).release());
    }
    void deallocate(T* block, std::size_t) { Free()(block); }
    bool operator==(const BlockAllocator&) const = default;
};

/// Memory that is handed out in order and freed all at once. Throws a `Problem` past its budget.
class Arena {
public:
    /// Raises the budget by what input of this size can rightly need, so that a small file cannot
    /// have one shared value expanded again and again.
    void allowFor(std::uint64_t inputSize);
    /// Counts memory that is held elsewhere.
    void charge(std::uint64_t size);

    /// Not initialised.
    template <typename T>
    T* allocate(std::uint64_t count) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
        const std::uint64_t bytes = std::clamp<std::uint64_t>(count, 1, tooMany) * sizeof(T);
        const std::uint64_t size = (bytes + alignment - 1) & -alignment;
        if (size > m_left) [[unlikely]]
            grow(size);
        m_next += size;
        m_left -= size;
        return reinterpret_cast<T*>(m_next - size);
    }

    template <typename T>
    T* make() {
        return new (allocate<T>(1)) T();
    }

private:
    static constexpr std::uint64_t alignment = 8;
    static constexpr std::uint64_t tooMany = std::uint64_t{1} << 48;

    void grow(std::uint64_t size);

    std::vector<Block> m_blocks;
    std::future<Block> m_spare;
    char* m_next = nullptr;
    std::uint64_t m_left = 0;
    std::uint64_t m_blockSize = 8 << 10;
    std::uint64_t m_used = 0;
    std::uint64_t m_budget = 64 << 20;
};

} // namespace triage::formats
