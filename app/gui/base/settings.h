#pragma once

#include <QVariant>

namespace triage::gui {

enum class Setting {
    Geometry,
    Docks,
    Splitter,
    Language,
    Theme,
    Environment,
    Editor,
    Recent,
    Folder,
    TextSize,
};

QVariant recall(Setting setting);
void remember(Setting setting, const QVariant& value);

} // namespace triage::gui
