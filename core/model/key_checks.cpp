#include "core/model/key_checks.h"

#include "core/model/loading_code.h"
#include "core/model/names.h"
#include "core/report/text.h"

#include <algorithm>

namespace triage::model {
namespace {

constexpr std::string_view parallelPrefix = "module.";
constexpr std::string_view compiledPrefix = "_orig_mod.";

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

std::optional<Fact> prefixOf(const std::vector<std::string_view>& keys) {
    if (keys.empty())
        return std::nullopt;
    const bool parallel = std::ranges::all_of(keys, [](std::string_view key) {
        return replaced(key, compiledPrefix, "").starts_with(parallelPrefix);
    });
    const auto compiled = std::ranges::find_if(
        keys, [](std::string_view key) { return key.contains(compiledPrefix); });
    if (parallel || compiled != keys.end()) {
        const auto key = compiled == keys.end() ? keys.front() : *compiled;
        auto fact = prefixFact("model.prefix", key,
                               parallel ? unwrappedKey(key) : replaced(key, compiledPrefix, ""));
        fact.fields.insert({{"parallel", parallel}, {"compiled", compiled != keys.end()}});
        return fact;
    }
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
    auto plain = replaced(key, compiledPrefix, "");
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
