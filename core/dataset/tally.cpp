#include "core/dataset/tally.h"

#include "core/dataset/cell.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <numeric>

namespace triage::dataset {
namespace {

constexpr std::uint64_t mostSlots = 1 << 22;
constexpr std::size_t hugeLabelsKept = 1 << 16;

template <typename Integer>
Integer load(const char* data, std::int64_t index) {
    Integer value;
    std::memcpy(&value, data + index * sizeof value, sizeof value);
    return value;
}

/// Has no branch and a fixed length, so that it compiles to vector code.
template <typename Integer, std::int64_t Length>
bool isUniform(const char* data) {
    const auto first = load<Integer>(data, 0);
    Integer difference = 0;
    for (std::int64_t index = 0; index < Length; ++index)
        difference |= static_cast<Integer>(load<Integer>(data, index) ^ first);
    return difference == 0;
}

} // namespace

void Occurrences::add(RecordId record) {
    ++count;
    if (firstRecords.size() < recordsKept &&
        (firstRecords.empty() || firstRecords.back() != record))
        firstRecords.push_back(record);
}

void Occurrences::merge(const Occurrences& other) {
    count += other.count;
    std::vector<RecordId> both;
    both.reserve(firstRecords.size() + other.firstRecords.size());
    std::ranges::set_union(firstRecords, other.firstRecords, std::back_inserter(both));
    both.resize(std::min(both.size(), recordsKept));
    firstRecords = std::move(both);
}

std::int64_t Counts::whole() const {
    return std::accumulate(labels.begin(), labels.end(), std::int64_t{0},
                           [](std::int64_t sum, const auto& entry) { return sum + entry.count; });
}

std::int64_t Counts::countOf(std::int64_t label) const {
    const auto found = std::ranges::lower_bound(labels, label, {}, &LabelCount::label);
    return found != labels.end() && found->label == label ? found->count : 0;
}

void Counts::merge(const Counts& other) {
    std::vector<LabelCount> both;
    both.reserve(std::max(labels.size(), other.labels.size()));
    auto ours = labels.begin();
    for (const auto& theirs : other.labels) {
        while (ours != labels.end() && ours->label <= theirs.label)
            both.push_back(std::move(*ours++));
        if (!both.empty() && both.back().label == theirs.label)
            both.back().merge(theirs);
        else
            both.push_back(theirs);
    }
    std::move(ours, labels.end(), std::back_inserter(both));
    labels = std::move(both);

    lumped |= other.lumped;
    missing.merge(other.missing);
    fractions.merge(other.fractions);
    fractions.low = std::min(fractions.low, other.fractions.low);
    fractions.high = std::max(fractions.high, other.fractions.high);
    fractions.sum += other.fractions.sum;
    text.merge(other.text);
    for (const auto& [name, count] : other.texts)
        texts[name] += count;
}

void Tally::addNumber(double label, RecordId record) {
    constexpr double largestWhole = 0x1p62;
    if (!std::isfinite(label)) {
        addMissing(record);
    } else if (std::abs(label) < largestWhole &&
               label == static_cast<double>(static_cast<std::int64_t>(label))) {
        add(static_cast<std::int64_t>(label), record);
    } else {
        auto& fractions = m_rest.fractions;
        fractions.add(record);
        fractions.low = std::min(fractions.low, label);
        fractions.high = std::max(fractions.high, label);
        fractions.sum += label;
    }
}

void Tally::addText(std::string_view label, RecordId record) {
    constexpr std::size_t longestKept = 200;
    label = label.substr(0, longestKept);
    m_rest.text.add(record);
    if (const auto found = m_rest.texts.find(label); found != m_rest.texts.end())
        ++found->second;
    else if (m_rest.texts.size() < Counts::textsKept)
        m_rest.texts.emplace(label, 1);
}

void Tally::addCell(std::string_view cell, RecordId record) {
    if (const auto whole = integerIn(cell))
        add(*whole, record);
    else if (const auto number = numberIn(cell))
        addNumber(*number, record);
    else if (const auto truth = truthIn(cell))
        add(*truth, record);
    else if (isBlank(cell))
        addMissing(record);
    else
        addText(cell, record);
}

void Tally::addCounts(const Counts& counts, RecordId record) {
    for (const auto& entry : counts.labels)
        add(entry.label, record, entry.count);
    Counts rest{{}, counts.lumped, counts.missing, counts.fractions, counts.text, counts.texts};
    for (Occurrences* kind :
         {&rest.missing, &rest.text, static_cast<Occurrences*>(&rest.fractions)})
        kind->firstRecords.assign(kind->count > 0, record);
    m_rest.merge(rest);
}

template <typename Integer>
void Tally::addPacked(const char* data, std::int64_t count, RecordId record) {
    // Masks and padding are long runs of one value, which are counted a block at a time.
    constexpr std::int64_t block = 32;
    std::int64_t at = 0;
    for (; at + block <= count; at += block) {
        const char* start = data + at * sizeof(Integer);
        const auto first = load<Integer>(start, 0);
        if (first == load<Integer>(start, block - 1) && isUniform<Integer, block>(start)) {
            add(first, record, block);
            continue;
        }
        for (std::int64_t index = 0; index < block; ++index)
            add(load<Integer>(start, index), record);
    }
    for (; at < count; ++at)
        add(load<Integer>(data, at), record);
}

template void Tally::addPacked<std::uint8_t>(const char*, std::int64_t, RecordId);
template void Tally::addPacked<std::int8_t>(const char*, std::int64_t, RecordId);
template void Tally::addPacked<std::uint16_t>(const char*, std::int64_t, RecordId);
template void Tally::addPacked<std::int16_t>(const char*, std::int64_t, RecordId);
template void Tally::addPacked<std::uint32_t>(const char*, std::int64_t, RecordId);
template void Tally::addPacked<std::int32_t>(const char*, std::int64_t, RecordId);
template void Tally::addPacked<std::int64_t>(const char*, std::int64_t, RecordId);

void Tally::addAndNote(std::int64_t label, RecordId record, std::int64_t times) {
    const auto index = static_cast<std::uint64_t>(label) + negativeSlots;
    if (index >= mostSlots) {
        addHuge(label, record, times);
        return;
    }
    if (index >= m_slots.size()) {
        m_slots.resize(std::bit_ceil(index + 1));
        m_sightingCounts.resize(m_slots.size());
    }
    m_slots[index].count += times;
    m_sightings.push_back({index, record});
    // In a vocabulary, one record is enough for all ids but those at its ends.
    constexpr std::size_t manySightings = 1 << 15;
    constexpr std::uint64_t topLabels = 64;
    m_highestSlot = std::max(m_highestSlot, index);
    const bool inner = label >= 0 && index + topLabels < m_highestSlot;
    const bool enough = ++m_sightingCounts[index] == Occurrences::recordsKept ||
                        (inner && m_sightings.size() > manySightings);
    m_slots[index].nextRecord = enough ? std::numeric_limits<RecordId>::max() : record + 1;
}

void Tally::addHuge(std::int64_t label, RecordId record, std::int64_t times) {
    const auto entry = m_huge.try_emplace(label).first;
    entry->second.add(record);
    entry->second.count += times - 1;
    if (m_huge.size() <= hugeLabelsKept)
        return;

    // One value joins the next above it. The ends of the range, and each count's sign, stay exact.
    auto lower = entry == m_huge.begin() ? std::next(entry) : entry;
    if (std::next(lower) == m_huge.end())
        --lower;
    if (const auto upper = std::next(lower); (lower->first < 0) == (upper->first < 0)) {
        upper->second.merge(lower->second);
        m_huge.erase(lower);
        m_rest.lumped = true;
    }
}

Counts Tally::counts() const {
    Counts counts = m_rest;
    std::vector<std::uint32_t> positions(m_slots.size());
    const auto keepHuge = [&](auto first, auto last) {
        for (; first != last; ++first)
            counts.labels.push_back({first->second, first->first});
    };

    keepHuge(m_huge.begin(), m_huge.lower_bound(0));
    for (std::size_t index = 0; index < m_slots.size(); ++index) {
        if (m_slots[index].count == 0)
            continue;
        positions[index] = static_cast<std::uint32_t>(counts.labels.size());
        auto& entry = counts.labels.emplace_back();
        entry.label = static_cast<std::int64_t>(index - negativeSlots);
        entry.count = m_slots[index].count;
        entry.firstRecords.reserve(m_sightingCounts[index]);
    }
    keepHuge(m_huge.lower_bound(0), m_huge.end());

    for (const auto& sighting : m_sightings)
        counts.labels[positions[sighting.slot]].firstRecords.push_back(sighting.record);
    return counts;
}

} // namespace triage::dataset
