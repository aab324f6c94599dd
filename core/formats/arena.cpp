#include "core/formats/arena.h"

#include "core/formats/problem.h"
#include "core/formats/read_limits.h"

namespace triage::formats {

namespace {

constexpr std::uint64_t largestBlock = 4 << 20;

/// The kernel clears each page at its first use, which is a quarter of the time that a large pickle
/// takes unless another core does it beforehand.
Block touchedBlock() {
    constexpr std::uint64_t page = 4096;
    Block block = allocateBlock(largestBlock);
    for (std::uint64_t at = 0; at < largestBlock; at += page)
        block.get()[at] = 0;
    return block;
}

} // namespace

void Arena::allowFor(std::uint64_t inputSize) {
    m_budget = std::min(m_budget + inputSize * limits::expansion, limits::memory());
}

void Arena::charge(std::uint64_t size) {
    if (size > m_budget - std::min(m_used, m_budget))
        pastLimit(m_budget < limits::memory() ? "expansion" : "memory", m_budget);
    m_used += size;
}

void Arena::grow(std::uint64_t size) {
    m_blockSize = std::min(m_blockSize * 2, largestBlock);
    size = std::max(size, m_blockSize);
    charge(size);
    const bool usual = size == largestBlock;
    m_next =
        m_blocks.emplace_back(usual && m_spare.valid() ? m_spare.get() : allocateBlock(size)).get();
    m_left = size;
    if (usual)
        m_spare = std::async(touchedBlock);
}

} // namespace triage::formats
