#include "core/report/text.h"
#include "core/rules/catalogue.h"
#include "core/system/source.h"

#include <QSaveFile>

#include <ranges>

namespace triage::rules {
namespace {

struct PackedEntry {
    Section section;
    TextPlace name;
    TextPlace neededFacts;
    TextPlace body;
};

} // namespace

void writePack(const Pack& pack, const std::filesystem::path& path) {
    std::vector<PackedEntry> entries;
    entries.reserve(pack.entries.size());
    // Apart, so that start-up touches no page of the bodies.
    std::string names;
    std::string bodies;
    for (const Entry& entry : pack.entries)
        entries.push_back({entry.section, TextPlace::appended(entry.name, names),
                           TextPlace::appended(joined(entry.neededFacts, "\n"), names),
                           TextPlace::appended(entry.body.view(), bodies)});
    std::string flat;
    appendFlat(flat, entries);
    appendFlat(flat, names);
    appendFlat(flat, bodies);
    appendFlat(flat, pack.scanner.tables());

    QSaveFile file(QString::fromStdU16String(path.u16string()));
    if (file.open(QIODevice::WriteOnly))
        file.write(flat.data(), std::ssize(flat));
    if (!file.commit())
        throw std::runtime_error(path.string() + ": " + file.errorString().toStdString());
}

Pack readPack(const std::filesystem::path& path) {
    const auto source = std::make_shared<const Source>(Source::open(path));
    const SharedBytes whole(source, source->bytes());
    std::string_view rest = whole.view();
    const auto entries = takeFlat<PackedEntry>(rest);
    const std::string_view names(takeFlat<char>(rest));
    const std::string_view bodies(takeFlat<char>(rest));
    Pack pack{.scanner = LiteralScanner(whole.part(std::string_view(takeFlat<char>(rest))))};
    pack.entries.reserve(entries.size());
    for (const PackedEntry& packed : entries) {
        Entry& entry = pack.entries.emplace_back(packed.section, std::string(packed.name.in(names)),
                                                 whole.part(packed.body.in(bodies)));
        if (packed.neededFacts.size > 0)
            entry.neededFacts =
                std::ranges::to<TextList>(split(packed.neededFacts.in(names), '\n'));
    }
    return pack;
}

} // namespace triage::rules
