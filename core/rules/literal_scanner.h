#pragma once

#include "core/rules/flat.h"

#include <functional>
#include <map>
#include <vector>

namespace triage::rules {

/// A pattern that is worth trying.
struct Lead {
    std::uint16_t fallback =
        0; ///< Its literals are in every error, so it is tried last, if at all.
    std::uint16_t pattern = 0;
    std::uint32_t entry = 0;
    auto operator<=>(const Lead&) const = default;
};

/// Texts in lower case, each with the patterns that it makes worth trying, fallbacks last.
using Literals = std::map<std::string, std::vector<Lead>>;

/// Finds many literals in one pass, ignoring letter case. Safe to share between threads.
///
/// Each literal is known by its rarest seven bytes. Wherever those stand, four of them start at a
/// multiple of four, so only those positions are looked up. Vectorscan would do this, but
/// conda-forge builds it for processors with AVX-512 only.
class LiteralScanner {
public:
    /// The same literal always gives the same span.
    using OnLiteral = std::function<void(std::span<const Lead> leads, std::size_t end)>;

    static constexpr int shortestLiteral = 5;

    /// `sample` is typical of what will be scanned. It only affects the speed.
    LiteralScanner(const Literals& literals, std::string_view sample);
    /// From another scanner's `tables()`.
    explicit LiteralScanner(SharedBytes tables);

    std::string_view tables() const { return m_tables.view(); }
    void scan(std::string_view text, const OnLiteral& onLiteral) const;

    /// Four bytes of a literal.
    struct Anchor {
        std::uint32_t word = 0;
        std::int32_t offset = 0; ///< A short literal's may start before it.
        TextPlace literal;
        std::uint32_t firstLead = 0;
        std::uint32_t leadCount = 0;
    };

private:
    void confirm(std::string_view text, std::size_t at, std::uint32_t word,
                 const OnLiteral& onLiteral) const;

    SharedBytes m_tables;
    std::span<const std::uint64_t> m_filter;  ///< A bit for each hash that some anchor has.
    std::span<const std::uint32_t> m_buckets; ///< Where each one's anchors begin.
    std::span<const Anchor> m_anchors;
    std::span<const Lead> m_leads;
    std::string_view m_texts;
};

} // namespace triage::rules
