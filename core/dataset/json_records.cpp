#include "core/dataset/json_records.h"

#include "core/dataset/lines.h"
#include "core/system/regex.h"

#include <simdjson.h>

#include <algorithm>
#include <cstring>

namespace triage::dataset {
namespace {

namespace json = simdjson::ondemand;

constexpr std::size_t mostKeyLevels = 3;
constexpr std::size_t mostFields = 1000;
constexpr int mostLevels = 12;

char firstOf(json::value& value) {
    const auto token = value.raw_json_token();
    return token.empty() ? '\0' : token.front();
}

std::string positionKey(std::size_t position) {
    return '[' + std::to_string(position) + ']';
}

/// Such as `["a.jpg", 3]`, whose members each mean something else.
bool isRow(json::value& value, int level) {
    const char* start = value.raw_json_token().data();
    return level == 0 && *start == '[' && start[1 + std::strspn(start + 1, " \t\r\n")] == '"';
}

/// From its opening quote on. Unescaping would use up room that a second pass needs.
std::string_view spelledKey(json::raw_json_string key) {
    return {key.raw() - 1, std::strcspn(key.raw(), "\"") + 1};
}

/// Such as `{"a.jpg": …, "b.jpg": …}`, and pandas' `{"0": …, "1": …}`.
bool isKeyedByIds(json::object& object) {
    constexpr int keysLookedAt = 4;
    int numbered = 0;
    for (auto member : object) {
        if (spelledKey(member.key()).find_first_of("0123456789./") == std::string_view::npos ||
            ++numbered == keysLookedAt)
            break;
    }
    object.reset().value();
    return numbered == keysLookedAt;
}

struct FoundField {
    TextList keys;
    std::string path; ///< From the record on.
};

void discover(json::value value, const FoundField& here, int level,
              std::vector<FoundField>& found) {
    const char first = firstOf(value);
    if (first == '{' && here.keys.size() < mostKeyLevels) {
        for (auto member : value.get_object()) {
            const std::string key(std::string_view(member.unescaped_key()));
            FoundField below{here.keys, here.path + '.' + printable(key)};
            below.keys.push_back(key);
            discover(member.value(), below, level + 1, found);
        }
    } else if (isRow(value, level)) {
        constexpr std::size_t longestRow = 8;
        std::size_t position = 0;
        for (json::value member : value.get_array()) {
            if (const auto key = positionKey(position); position++ < longestRow)
                discover(member, {{key}, key}, level + 1, found);
        }
    } else if (first == '[' && level < mostLevels) {
        for (json::value item : value.get_array()) {
            discover(item, {here.keys, firstOf(item) == '{' ? here.path + "[*]" : here.path},
                     level + 1, found);
            break;
        }
    } else if (first != '{' && found.size() < mostFields &&
               !std::ranges::contains(found, here.keys, &FoundField::keys)) {
        found.push_back(here);
    }
}

void addLabels(json::value value, std::span<const std::string> keys, int level,
               ColumnBuilder& builder) {
    const auto token = trimmed(value.raw_json_token());
    if (!keys.empty() && isRow(value, level)) {
        std::size_t position = 0;
        for (json::value member : value.get_array()) {
            if (positionKey(position++) == keys.front())
                addLabels(member, keys.subspan(1), level + 1, builder);
        }
    } else if (token.starts_with('[') && level < mostLevels) {
        for (json::value item : value.get_array())
            addLabels(item, keys, level + 1, builder);
    } else if (token.starts_with('{') && !keys.empty()) {
        bool lacking = keys.size() == 1;
        for (auto member : value.get_object()) {
            if (std::string_view(member.unescaped_key()) != keys.front())
                continue;
            addLabels(member.value(), keys.subspan(1), level + 1, builder);
            lacking = false;
        }
        if (lacking)
            builder.add({});
    } else if (keys.empty() && token.starts_with('"')) {
        builder.addText(value.get_string());
    } else if (keys.empty()) {
        builder.add(token);
    }
}

/// The value of `key` in a record's text; else the record's own key, or the name that starts a row.
std::string nameIn(std::string_view record, const std::string& key) {
    static const Regex leading(R"re(\A(?:"([^"]*)"\s*:|\[\s*"([^"]*)"))re");
    if (const auto found = key.empty() ? leading.find(record) : std::nullopt)
        return std::string((*found)[1]).append((*found)[2]);
    static const Regex value(R"re(^\s*:\s*(?:"((?:[^"\\]|\\.)*)"|(-?\d+)))re");
    const auto at = key.empty() ? std::string_view::npos : record.find('"' + key + '"');
    const auto found = at == std::string_view::npos
                           ? std::nullopt
                           : value.find(record.substr(at + key.size() + 2));
    if (!found)
        return {};
    return (*found)[1].data() ? std::string((*found)[1]) : key + ' ' + std::string((*found)[2]);
}

} // namespace

class JsonRecords::Parser {
public:
    struct Place {
        std::string_view list;
        const char* start = nullptr; ///< Of the record, or of its key.
        std::int64_t line = 0;
    };

    /// Returns whether to go on with this list.
    using Visit = std::function<bool(const Place& place, json::value record)>;

    Parser(const Source& original, bool lines, std::string name)
        : oneOnEachLine(lines), fileName(std::move(name)), m_size(original.bytes().size()) {
        // simdjson reads a little past the end.
        std::string padded;
        padded.reserve(m_size + simdjson::SIMDJSON_PADDING);
        padded.append(original.bytes()).append(simdjson::SIMDJSON_PADDING, ' ');
        text = Source::fromBytes(original.name(), std::move(padded));
    }

    /// `onFault` gets the line, or 0 in a single document, which is read no further.
    void forEachRecord(const Visit& visit, const std::function<void(std::int64_t)>& onFault) {
        const auto all = text.bytes().substr(0, m_size);
        if (!oneOnEachLine) {
            if (!succeeds([&] {
                    json::document document = parse(all);
                    visitLists(document.get_value(), {}, 0, visit);
                }))
                onFault(0);
            return;
        }
        bool more = true;
        for (Lines lines(all); more && lines.next();) {
            const auto visitLine = [&] {
                json::document document = parse(lines.line());
                more = visit({{}, lines.line().data(), lines.number()}, document.get_value());
            };
            if (!lines.line().ends_with('}') || !succeeds(visitLine))
                onFault(lines.number());
        }
    }

    Source text;
    bool oneOnEachLine;
    std::string fileName;

private:
    template <typename Work>
    static bool succeeds(const Work& work) {
        try {
            work();
            return true;
        } catch (const simdjson::simdjson_error&) {
            return false;
        }
    }

    json::document parse(std::string_view part) {
        return m_parser.iterate(part.data(), part.size(), part.size() + simdjson::SIMDJSON_PADDING);
    }

    static void visitLists(json::value value, const std::string& path, int level,
                           const Visit& visit) {
        constexpr int deepestList = 2;
        bool more = true;
        if (firstOf(value) == '[') {
            for (json::value record : value.get_array())
                more = more && visit({path, record.raw_json_token().data()}, record);
            return;
        }
        if (level > 0 && firstOf(value) != '{')
            return;
        json::object object = value.get_object();
        const bool records = isKeyedByIds(object);
        for (auto member : object) {
            const auto key = spelledKey(member.key());
            if (records)
                more = more && visit({path, key.data()}, member.value());
            else if (level < deepestList)
                visitLists(member.value(),
                           (path.empty() ? "" : path + '.') + std::string(key.substr(1)), level + 1,
                           visit);
        }
    }

    std::size_t m_size;
    json::parser m_parser;
};

JsonRecords::JsonRecords(const Source& text, bool oneOnEachLine, std::string fileName)
    : m_parser(std::make_unique<Parser>(text, oneOnEachLine, std::move(fileName))) {}

JsonRecords::~JsonRecords() = default;

std::optional<std::vector<JsonRecords::Field>> JsonRecords::fields(std::int64_t recordsSampled) {
    std::map<std::string, std::pair<std::int64_t, std::vector<FoundField>>> lists;
    bool broken = false;
    m_parser->forEachRecord(
        [&](const Parser::Place& place, json::value record) {
            auto& [seen, found] = lists[std::string(place.list)];
            discover(record, {}, 0, found);
            return ++seen < recordsSampled && lists.size() < mostFields;
        },
        [&](std::int64_t line) { broken |= line == 0; });
    if (broken)
        return std::nullopt;

    // "train[*].label" and "val[*].label" are one field.
    std::vector<Field> all;
    for (const auto& entry : lists) {
        const std::string& list = entry.first;
        for (const auto& found : entry.second.second) {
            auto field = std::ranges::find_if(all, [&](const Field& other) {
                return other.keys == found.keys &&
                       withoutSplit(other.lists.front()) == withoutSplit(list);
            });
            if (field == all.end() && all.size() == mostFields)
                return all;
            if (field == all.end())
                field = all.insert(field, {.keys = found.keys});
            field->path += (field->lists.empty() ? "" : ",") + printable(list) + "[*]" + found.path;
            field->lists.push_back(list);
        }
    }
    return all;
}

Column JsonRecords::read(const Field& field, const std::string& identifier,
                         const Reading& reading) {
    ColumnBuilder builder(m_parser->text, field.path, reading);
    std::map<std::int64_t, std::string> listStarts;
    std::int64_t count = 0;
    SplitRole role = SplitRole::None;
    const std::string file = m_parser->fileName;
    m_parser->forEachRecord(
        [&](const Parser::Place& place, json::value record) {
            const auto list = place.list;
            if (listStarts.empty() || listStarts.rbegin()->second != list) {
                if (!std::ranges::contains(field.lists, list))
                    return false;
                listStarts[count] = list;
                role = splitRoleOf(list);
            }
            ++count;
            builder.startRecord(place.start, place.line, role);
            addLabels(record, field.keys, 0, builder);
            return true;
        },
        [&](std::int64_t line) {
            builder.addMalformed([&] { return line > 0 ? linePlace(file, line) : file; });
        });
    return builder.finish([=](std::int64_t record, std::int64_t line, std::string_view text) {
        const auto name = nameIn(text, identifier);
        const auto& [start, list] = *std::prev(listStarts.upper_bound(record));
        return line > 0 ? recordOnLine(file, line, record, name)
                        : named(printable(list) + '[' + std::to_string(record - start) + ']', name);
    });
}

} // namespace triage::dataset
