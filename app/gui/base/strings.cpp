#include "app/gui/base/strings.h"

#include "core/report/text.h"

#include <QLocale>

namespace triage::gui {

QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text));
}

QString fileName(std::string_view path) {
    const std::string_view name = baseName(path);
    return toQt(printable(name.empty() ? path : name, 120));
}

QString grouped(std::int64_t number) {
    return QLocale().toString(static_cast<qlonglong>(number));
}

QString literalTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString literalCaption(const QString& text) {
    return QString(text).replace('&', "&&");
}

} // namespace triage::gui
