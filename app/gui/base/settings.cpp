#include "app/gui/base/settings.h"

#include "core/system/locations.h"

#include <QSettings>

#include <array>

namespace triage::gui {
namespace {

QString keyOf(Setting setting) {
    constexpr std::array keys = {"geometry",    "docks",  "splitter", "language", "theme",
                                 "environment", "editor", "recent",   "folder",   "text_size"};
    return keys.at(static_cast<std::size_t>(setting));
}

QSettings store() {
    // The format's version is in the name, so no release reads or overwrites another's format.
    const auto file = configFolder() / "window-v1.ini";
    return {QString::fromStdString(file.string()), QSettings::IniFormat};
}

} // namespace

QVariant recall(Setting setting) {
    return store().value(keyOf(setting));
}

void remember(Setting setting, const QVariant& value) {
    store().setValue(keyOf(setting), value);
}

} // namespace triage::gui
