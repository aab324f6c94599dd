#include "app/gui/samples.h"

#include "app/gui/base/strings.h"
#include "core/report/names.h"
#include "core/system/locations.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace triage::gui {
namespace {

QDir sampleFolder() {
    return toQt(dataFile("samples").string());
}

} // namespace

QList<Sample> samples(Language language) {
    const QDir folder = sampleFolder();
    QFile index(folder.filePath("samples.json"));
    if (!index.open(QIODevice::ReadOnly))
        return {};
    QList<Sample> all;
    for (const auto& listed : QJsonDocument::fromJson(index.readAll()).array()) {
        const QJsonObject entry = listed.toObject();
        Sample& sample = all.emplaceBack(entry["title"][toQt(nameOf(language))].toString(),
                                         entry["icon"].toString());
        for (const auto& file : entry["files"].toArray())
            sample.files << folder.filePath(file.toString());
    }
    return all;
}

bool isSample(const QString& path) {
    return path.startsWith(sampleFolder().path());
}

} // namespace triage::gui
