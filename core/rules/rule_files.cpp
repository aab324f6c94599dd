#include "core/report/text.h"
#include "core/rules/catalogue.h"
#include "core/system/decode.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace triage::rules {
namespace {

// Ordered, because `let` and `bind` mean something by their order.
using Json = nlohmann::ordered_json;

class RuleFile {
public:
    explicit RuleFile(const std::filesystem::path& path) : m_source(asUtf8(Source::open(path))) {}

    void addEntriesTo(Catalogue& entries, TextList& problems) {
        static const std::map<std::string, Section> sections{
            {"rules", Section::Rules},      {"steps", Section::Steps},
            {"facts", Section::Facts},      {"summaries", Section::Summaries},
            {"phrases", Section::Phrases},  {"tables", Section::Tables},
            {"patterns", Section::Patterns}};
        const Json document = Json::parse(m_source.bytes(), nullptr, true, true);
        for (const auto& [key, items] : document.items()) {
            const auto section = sections.find(key);
            if (section != sections.end())
                addSection(section->second, items, entries);
            else if (key != "$schema")
                problems.push_back(placeOf(key) + ": unknown section \"" + key + '"');
        }
    }

    std::string placeAt(std::size_t offset) const {
        const auto line = std::ranges::count(m_source.bytes().substr(0, offset), '\n') + 1;
        return m_source.name() + ':' + std::to_string(line);
    }

private:
    void addSection(Section section, const Json& items, Catalogue& entries) const {
        for (const auto& [key, item] : items.items()) {
            Entry entry{.section = section,
                        .name = key,
                        .body = SharedBytes(item.dump()),
                        .place = placeOf(key)};
            if (section == Section::Rules) {
                entry.name = item.contains("id") && item["id"].is_string() ? item["id"] : "";
                entry.place = placeOf(entry.name, "\"id\": ");
            } else if (section == Section::Summaries) {
                entry.place = placeOf("summaries");
                entry.name = m_source.name() + '#' + key;
            }
            entries.push_back(std::move(entry));
        }
    }

    /// The JSON library keeps no positions, so look for the name.
    std::string placeOf(const std::string& name, const std::string& lead = {}) const {
        const std::string quoted = '"' + name + '"';
        auto offset = m_source.bytes().find(lead + quoted);
        if (offset == std::string_view::npos)
            offset = m_source.bytes().find(quoted);
        return placeAt(offset == std::string_view::npos ? 0 : offset);
    }

    Source m_source;
};

std::vector<std::filesystem::path> ruleFilesIn(const std::filesystem::path& folder) {
    std::vector<std::filesystem::path> paths;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator file(folder, error), end; file != end;
         file.increment(error)) {
        if (lowered(file->path().extension().string()) == ".json" &&
            file->path().filename() != "schema.json")
            paths.push_back(file->path());
    }
    std::ranges::sort(paths);
    return paths;
}

} // namespace

Catalogue readRuleFolder(const std::filesystem::path& folder, TextList& problems) {
    Catalogue entries;
    for (const auto& path : ruleFilesIn(folder)) {
        std::optional<RuleFile> file;
        try {
            file.emplace(path).addEntriesTo(entries, problems);
        } catch (const Json::parse_error& error) {
            problems.push_back(file->placeAt(error.byte) + ": " + error.what());
        } catch (const std::exception& error) {
            problems.push_back(path.string() + ": " + error.what());
        }
    }
    return entries;
}

} // namespace triage::rules
