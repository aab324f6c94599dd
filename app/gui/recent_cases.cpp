#include "app/gui/recent_cases.h"

#include "app/gui/base/settings.h"
#include "app/gui/base/strings.h"

#include <QDir>

namespace triage::gui {
namespace {

constexpr int casesKept = 10;
constexpr int filesNamed = 3;

} // namespace

QList<QStringList> recentCases() {
    QList<QStringList> cases;
    for (const QString& entry : recall(Setting::Recent).toStringList().mid(0, casesKept)) {
        if (!entry.isEmpty())
            cases << entry.split('\n');
    }
    return cases;
}

void addRecentCase(const QStringList& files) {
    if (files.isEmpty())
        return;
    const QSet<QString> added(files.begin(), files.end());
    QStringList entries = {files.join('\n')};
    for (const QStringList& earlier : recentCases()) {
        if (!added.contains(QSet<QString>(earlier.begin(), earlier.end())))
            entries << earlier.join('\n');
    }
    remember(Setting::Recent, entries.mid(0, casesKept));
}

QString captionOfCase(const QStringList& files) {
    QStringList names;
    for (const QString& file : files.mid(0, filesNamed))
        names << fileName(file.toStdString());
    if (files.size() > filesNamed)
        names << "…";
    const QString folder = QFileInfo(files.value(0)).dir().dirName();
    return names.join(", ") + "  –  " + fileName(folder.toStdString());
}

} // namespace triage::gui
