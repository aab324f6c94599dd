#include "core/rules/literal_scanner.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <unordered_map>

namespace triage::rules {
namespace {

using Anchor = LiteralScanner::Anchor;

constexpr int wordSize = sizeof(std::uint32_t);
constexpr int windowSize = 2 * wordSize - 1;
constexpr int hashBits = 21;
constexpr int bucketBits = 16;

/// Letter case, and a little more, is folded away.
std::uint32_t wordAt(const char* bytes) {
    constexpr std::uint32_t lowerCase = 0x20202020;
    std::uint32_t word = 0;
    std::memcpy(&word, bytes, wordSize);
    return word | lowerCase;
}

std::uint32_t hashOf(std::uint32_t word, int bits) {
    constexpr std::uint32_t goldenRatio = 0x9E3779B1;
    return word * goldenRatio >> (32 - bits);
}

/// How often each word can be expected in a log.
using Commonness = std::unordered_map<std::uint32_t, int>;

/// What many literals share is ordinary English, and the sample shows what fills a log.
Commonness commonnessIn(const Literals& literals, std::string_view sample) {
    constexpr int everyLine = 1000;
    Commonness commonness;
    const auto count = [&](std::string_view text, int weight) {
        for (std::size_t at = 0; at + wordSize <= text.size(); ++at)
            commonness[wordAt(&text[at])] += weight;
    };
    for (const auto& [literal, leads] : literals)
        count(literal, 1);
    count(sample, everyLine);
    return commonness;
}

/// Where the literal's window begins. Of a short literal, it juts out by a byte on either side.
int rarestOffsetIn(std::string_view literal, const Commonness& commonness) {
    const int last = static_cast<int>(literal.size()) - windowSize;
    if (last < 0)
        return last + 1;
    std::pair best(std::numeric_limits<int>::max(), 0);
    for (int offset = 0; offset <= last; ++offset) {
        int sum = 0;
        for (int shift = 0; shift < wordSize; ++shift)
            sum += commonness.at(wordAt(&literal[offset + shift]));
        best = std::min(best, {sum, offset});
    }
    return best.second;
}

/// The words that can stand at this offset, where a byte outside the literal can be any.
std::vector<std::uint32_t> wordsAt(const std::string& literal, int offset) {
    if (offset >= 0 && offset + wordSize <= std::ssize(literal))
        return {wordAt(&literal[offset])};
    std::vector<std::uint32_t> words;
    for (int byte = 0; byte <= 0xff; ++byte) {
        const auto outside = static_cast<char>(byte);
        if ((outside | ' ') == outside)
            words.push_back(wordAt(&(outside + literal + outside)[offset + 1]));
    }
    return words;
}

std::string tablesOf(const Literals& literals, std::string_view sample) {
    const Commonness commonness = commonnessIn(literals, sample);
    std::vector<Anchor> anchors;
    std::vector<Lead> allLeads;
    std::string texts;
    for (const auto& [literal, leads] : literals) {
        const TextPlace place = TextPlace::appended(literal, texts);
        const int rarest = rarestOffsetIn(literal, commonness);
        for (int offset = rarest; offset < rarest + wordSize; ++offset) {
            for (const std::uint32_t word : wordsAt(literal, offset))
                anchors.push_back({word, offset, place, static_cast<std::uint32_t>(allLeads.size()),
                                   static_cast<std::uint32_t>(leads.size())});
        }
        allLeads.append_range(leads);
    }
    std::ranges::stable_sort(anchors, {},
                             [](const Anchor& anchor) { return hashOf(anchor.word, bucketBits); });

    std::vector<std::uint64_t> filter((1 << hashBits) / 64);
    std::vector<std::uint32_t> buckets((1 << bucketBits) + 1);
    for (const Anchor& anchor : anchors) {
        const std::uint32_t hash = hashOf(anchor.word, hashBits);
        filter[hash / 64] |= std::uint64_t{1} << hash % 64;
        ++buckets[hashOf(anchor.word, bucketBits) + 1];
    }
    std::partial_sum(buckets.begin(), buckets.end(), buckets.begin());

    std::string tables;
    appendFlat(tables, filter);
    appendFlat(tables, buckets);
    appendFlat(tables, anchors);
    appendFlat(tables, allLeads);
    appendFlat(tables, texts);
    return tables;
}

bool sameLetter(char found, char lower) {
    return found == lower || (found >= 'A' && found <= 'Z' && found - 'A' + 'a' == lower);
}

} // namespace

LiteralScanner::LiteralScanner(const Literals& literals, std::string_view sample)
    : LiteralScanner(SharedBytes(tablesOf(literals, sample))) {}

LiteralScanner::LiteralScanner(SharedBytes tables) : m_tables(std::move(tables)) {
    std::string_view rest = m_tables.view();
    m_filter = takeFlat<std::uint64_t>(rest);
    m_buckets = takeFlat<std::uint32_t>(rest);
    m_anchors = takeFlat<Anchor>(rest);
    m_leads = takeFlat<Lead>(rest);
    m_texts = std::string_view(takeFlat<char>(rest));
}

void LiteralScanner::scan(std::string_view text, const OnLiteral& onLiteral) const {
    const std::uint64_t* filter = m_filter.data();
    const std::size_t whole = text.size() / wordSize * wordSize;
    std::array<const char*, 512> suspects{};
    for (std::size_t at = 0; at < whole; at += wordSize * suspects.size()) {
        // Suspects are gathered without a branch, which the processor could not predict.
        std::size_t count = 0;
        const char* end = text.data() + std::min(whole, at + wordSize * suspects.size());
#pragma GCC unroll 8
        for (const char* bytes = text.data() + at; bytes != end; bytes += wordSize) {
            const std::uint32_t hash = hashOf(wordAt(bytes), hashBits);
            suspects[count] = bytes;
            count += filter[hash / 64] >> hash % 64 & 1;
        }
        for (const char* bytes : std::span(suspects).first(count))
            confirm(text, bytes - text.data(), wordAt(bytes), onLiteral);
    }
    std::array<char, wordSize> rest{};
    text.copy(rest.data(), rest.size(), whole);
    confirm(text, whole, wordAt(rest.data()), onLiteral);
}

void LiteralScanner::confirm(std::string_view text, std::size_t at, std::uint32_t word,
                             const OnLiteral& onLiteral) const {
    const std::uint32_t bucket = hashOf(word, bucketBits);
    for (auto index = m_buckets[bucket]; index != m_buckets[bucket + 1]; ++index) {
        const Anchor& anchor = m_anchors[index];
        const std::size_t start = at - anchor.offset;
        if (anchor.word == word && start < text.size() &&
            std::ranges::equal(text.substr(start, anchor.literal.size), anchor.literal.in(m_texts),
                               sameLetter))
            onLiteral(m_leads.subspan(anchor.firstLead, anchor.leadCount),
                      start + anchor.literal.size);
    }
}

} // namespace triage::rules
