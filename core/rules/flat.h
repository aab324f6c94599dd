#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

namespace triage::rules {

/// Bytes that stay valid as long as one copy, or one part, lives.
class SharedBytes {
public:
    SharedBytes() = default;
    SharedBytes(std::shared_ptr<const void> owner, std::string_view bytes)
        : m_owner(std::move(owner)), m_bytes(bytes) {}
    explicit SharedBytes(std::string bytes) {
        const auto owner = std::make_shared<const std::string>(std::move(bytes));
        *this = {owner, *owner};
    }

    std::string_view view() const { return m_bytes; }
    SharedBytes part(std::string_view bytes) const { return {m_owner, bytes}; }

private:
    std::shared_ptr<const void> m_owner;
    std::string_view m_bytes;
};

/// Where one text lies among many.
struct TextPlace {
    std::uint32_t start = 0;
    std::uint32_t size = 0;

    static TextPlace appended(std::string_view text, std::string& texts) {
        texts += text;
        return {static_cast<std::uint32_t>(texts.size() - text.size()),
                static_cast<std::uint32_t>(text.size())};
    }
    std::string_view in(std::string_view texts) const { return texts.substr(start, size); }
};

// Arrays laid end to end, each after its size, so that a mapped file is used as it is.

template <typename Array>
void appendFlat(std::string& flat, const Array& array) {
    const auto bytes = std::as_bytes(std::span(array));
    const std::uint64_t size = bytes.size();
    flat.append(reinterpret_cast<const char*>(&size), sizeof size);
    flat.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    flat.append(-flat.size() % sizeof size, '\0');
}

/// Takes the first array off `flat`.
template <typename Item>
std::span<const Item> takeFlat(std::string_view& flat) {
    constexpr std::size_t word = sizeof(std::uint64_t);
    const auto* size = reinterpret_cast<const std::uint64_t*>(flat.data());
    if (flat.size() < word || flat.size() % word != 0 || *size > flat.size() - word)
        throw std::runtime_error("the rule pack is cut short");
    flat.remove_prefix(word + *size + -*size % word);
    return {reinterpret_cast<const Item*>(size + 1), *size / sizeof(Item)};
}

} // namespace triage::rules
