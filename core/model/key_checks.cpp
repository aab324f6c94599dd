#include "core/model/key_checks.h"

#include "core/model/loading_code.h"
#include "core/model/names.h"
#include "core/report/text.h"

#include <algorithm>
#include <array>

namespace triage::model {
namespace {

constexpr std::size_t mostWrappers = 4;
constexpr std::string_view parallelPrefix = "module.";
/// What `torch.compile`, FSDP and activation checkpointing put before whatever they wrap.
constexpr std::array<std::string_view, 3> markers{"_orig_mod.", "_fsdp_wrapped_module.",
                                                  "_checkpoint_wrapped_module."};

std::string withoutMarkers(std::string_view key) {
    std::string plain(key);
    for (const auto marker : markers)
        plain = replaced(plain, marker, "");
    return plain;
}

std::vector<std::string_view> tensorKeysOf(formats::Node dict) {
    std::vector<std::string_view> keys;
    for (std::size_t index = 0; index < dict.size(); ++index) {
        if (dict.at(index).is(formats::Kind::Array))
            keys.push_back(dict.keys()[index].text());
    }
    return keys;
}

Fact prefixFact(std::string type, std::string_view key, std::string_view plainKey) {
    return {std::move(type),
            {{"key", printable(key)}, {"plain_key", printable(plainKey)}},
            {{.text = printable(key)}}};
}

std::optional<Fact> wrappersOf(const std::vector<std::string_view>& keys) {
    std::string leading;
    while (leading.size() < mostWrappers * parallelPrefix.size() &&
           std::ranges::all_of(keys, [&](std::string_view key) {
               return withoutMarkers(key).starts_with(leading + std::string(parallelPrefix));
           }))
        leading += parallelPrefix;
    auto shown = keys.front();
    TextList prefixes;
    std::string strip = "k";
    for (const auto marker : markers) {
        const auto marked =
            std::ranges::find_if(keys, [&](auto key) { return key.contains(marker); });
        if (marked != keys.end()) {
            shown = *marked;
            prefixes.emplace_back(marker);
            strip += ".replace(" + stringLiteral(marker) + ", \"\")";
        }
    }
    if (!leading.empty()) {
        prefixes.insert(prefixes.begin(), leading);
        strip += ".removeprefix(" + stringLiteral(leading) + ")";
    }
    if (prefixes.empty())
        return std::nullopt;
    auto fact = prefixFact("model.prefix", shown, withoutMarkers(shown).substr(leading.size()));
    fact.fields.insert({{"parallel", !leading.empty()},
                        {"prefixes", prefixes},
                        {"strip", Code{"{" + strip + ": v for k, v in state.items()}"}}});
    return fact;
}

std::optional<Fact> prefixOf(const std::vector<std::string_view>& keys) {
    if (keys.empty())
        return std::nullopt;
    if (auto fact = wrappersOf(keys))
        return fact;
    // Some layers have a child called "module" by design, but never all of a model's.
    const bool inner = std::ranges::all_of(keys, [](std::string_view key) {
        return key.contains('.') && key.find(".module.") == key.find('.');
    });
    if (!inner)
        return std::nullopt;
    std::string plain(keys.front());
    plain.erase(plain.find('.'), parallelPrefix.size());
    return prefixFact("model.inner_prefix", keys.front(), plain);
}

} // namespace

std::string unwrappedKey(std::string_view key) {
    auto plain = withoutMarkers(key);
    return plain.starts_with(parallelPrefix) ? plain.substr(parallelPrefix.size()) : plain;
}

void checkKeys(const formats::Document& document, std::span<const Part> parts,
               std::vector<Fact>& facts) {
    std::optional<Fact> first;
    TextList others;
    for (const auto& part : parts) {
        const bool own = &part == parts.data() || !part.isCompanion();
        auto fact = own && part.kind == Part::Kind::StateDict ? prefixOf(tensorKeysOf(part.node))
                                                              : std::nullopt;
        if (fact && first) {
            others.push_back(part.subscripts);
        } else if (fact) {
            first = std::move(fact);
            first->fields["load"] = loadingCode(document, part);
            if (!part.subscripts.empty())
                first->fields["subscripts"] = part.subscripts;
        }
    }
    if (!first)
        return;
    if (!others.empty())
        first->fields["others"] = firstFew(others);
    facts.push_back(std::move(*first));
}

} // namespace triage::model
