#pragma once

#include "core/report/finding.h"

#include <QStringList>

namespace triage::gui {

/// A case that ships with the program.
struct Sample {
    QString title;
    QString icon;
    QStringList files;
};

QList<Sample> samples(Language language);
bool isSample(const QString& path);

} // namespace triage::gui
