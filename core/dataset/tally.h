#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace triage::dataset {

/// A sample, numbered as its reader likes, in the order of the input.
using RecordId = std::int64_t;

/// How often something occurs, and the first few records that hold it.
struct Occurrences {
    static constexpr std::size_t recordsKept = 8;

    std::int64_t count = 0;
    std::vector<RecordId> firstRecords;

    void add(RecordId record);
    void merge(const Occurrences& other);
};

struct LabelCount : Occurrences {
    std::int64_t label = 0;
};

/// Labels that are numbers, but not whole ones.
struct Fractions : Occurrences {
    double low = std::numeric_limits<double>::infinity();
    double high = -std::numeric_limits<double>::infinity();
    double sum = 0;
};

/// All that the analysis needs to know of any number of labels.
struct Counts {
    static constexpr std::size_t textsKept = 20'000;

    std::vector<LabelCount> labels; ///< The whole numbers, ascending.
    bool lumped = false; ///< There were so many huge values that some are counted with a neighbour.
    Occurrences missing; ///< NaN, infinity, None or an empty cell.
    Fractions fractions;
    Occurrences text;
    std::map<std::string, std::int64_t, std::less<>> texts; ///< Up to `textsKept` distinct ones.

    std::int64_t whole() const;
    std::int64_t total() const { return whole() + missing.count + fractions.count + text.count; }
    std::int64_t countOf(std::int64_t label) const;
    void merge(const Counts& other);
};

/// Counts labels in one pass. Records must arrive in ascending order.
class Tally {
public:
    void add(std::int64_t label, RecordId record, std::int64_t times = 1) {
        const auto index = static_cast<std::uint64_t>(label) + negativeSlots;
        if (index < m_slots.size() && record < m_slots[index].nextRecord) [[likely]]
            m_slots[index].count += times;
        else
            addAndNote(label, record, times);
    }
    void addNumber(double label, RecordId record);
    void addText(std::string_view label, RecordId record);
    void addMissing(RecordId record) { m_rest.missing.add(record); }
    /// A number if it reads as one, and missing if it is blank or spells NaN.
    void addCell(std::string_view cell, RecordId record);

    /// Adds what was counted elsewhere, as one record.
    void addCounts(const Counts& counts, RecordId record);

    /// Adds `count` packed integers, which need not be aligned, of one record.
    template <typename Integer>
    void addPacked(const char* data, std::int64_t count, RecordId record);

    Counts counts() const;

private:
    static constexpr std::uint64_t negativeSlots = 128;

    struct Slot {
        std::int64_t count = 0;
        RecordId nextRecord = 0; ///< From this record on, a sighting is worth noting.
    };
    struct Sighting {
        std::size_t slot;
        RecordId record;
    };

    void addAndNote(std::int64_t label, RecordId record, std::int64_t times);
    void addHuge(std::int64_t label, RecordId record, std::int64_t times);

    std::vector<Slot> m_slots;
    std::vector<std::uint8_t> m_sightingCounts;
    std::vector<Sighting> m_sightings;
    std::uint64_t m_highestSlot = 0;
    std::map<std::int64_t, Occurrences> m_huge;
    Counts m_rest;
};

} // namespace triage::dataset
