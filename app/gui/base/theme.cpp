#include "app/gui/base/theme.h"

#include "app/gui/base/settings.h"
#include "app/gui/base/style.h"

#include <QApplication>
#include <QFile>
#include <QIcon>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QStyleHints>
#include <QSvgRenderer>
#include <QToolTip>

namespace triage::gui {
namespace {

const Colours lightColours = {
    .dark = false,
    .window = 0xf6f7f9,
    .surface = 0xffffff,
    .code = 0xf3f5f7,
    .hover = 0xe9ecf0,
    .border = 0xd5dae1,
    .text = 0x1d232b,
    .muted = 0x5b6572,
    .accent = 0x1f62c9,
    .error = 0xc92a35,
    .warning = 0x9a6700,
    .good = 0x1a7538,
    .accentTint = 0xe2edfc,
    .errorTint = 0xfdeceb,
    .goodTint = 0xe5f6ea,
    .markTint = 0xfff5d6,
    .selection = 0xd2e3fc,
};

const Colours darkColours = {
    .dark = true,
    .window = 0x16191e,
    .surface = 0x1e2229,
    .code = 0x282d36,
    .hover = 0x2e343e,
    .border = 0x3a414c,
    .text = 0xe3e7ed,
    .muted = 0x9aa4b2,
    .accent = 0x6ea8fe,
    .error = 0xff7b7b,
    .warning = 0xe3b341,
    .good = 0x62cf83,
    .accentTint = 0x213451,
    .errorTint = 0x402629,
    .goodTint = 0x1e3628,
    .markTint = 0x3a331d,
    .selection = 0x2a4268,
};

const Colours* current = &lightColours;

bool desktopIsDark() {
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const auto scheme = QApplication::styleHints()->colorScheme();
        scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    // Asked once, before our own palette replaces the desktop's.
    static const bool dark = QApplication::palette().window().color().lightness() < 128;
    return dark;
}

QByteArray resource(const QString& name) {
    QFile file(":/" + name);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

QPalette paletteOf(const Colours& from) {
    QPalette palette(from.surface, from.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, from.text);
        palette.setColor(QPalette::Disabled, role, from.muted);
    }
    palette.setColor(QPalette::Base, from.surface);
    palette.setColor(QPalette::AlternateBase, from.code);
    palette.setColor(QPalette::PlaceholderText, from.muted);
    palette.setColor(QPalette::Highlight, from.selection);
    palette.setColor(QPalette::HighlightedText, from.text);
    palette.setColor(QPalette::ToolTipBase, from.surface);
    palette.setColor(QPalette::ToolTipText, from.text);
    palette.setColor(QPalette::Link, from.accent);
    return palette;
}

} // namespace

void applyTheme() {
    const bool darkDesktop = desktopIsDark();
    const QString chosen = recall(Setting::Theme).toString();
    current = chosen == "dark" || (darkDesktop && chosen != "light") ? &darkColours : &lightColours;
    if (!dynamic_cast<Style*>(QApplication::style()))
        QApplication::setStyle(new Style);
    static const QFont usual = QApplication::font();
    if (const QFont sized = scaled(usual, 1 + textSizeStep() / 8.0); sized != QApplication::font())
        QApplication::setFont(sized);
    QApplication::setPalette(paletteOf(*current));
    QToolTip::setPalette(QApplication::palette());
}

const Colours& colours() {
    return *current;
}

int textSizeStep() {
    return std::clamp(recall(Setting::TextSize).toInt(), -2, 8);
}

QFont scaled(QFont font, double factor) {
    font.setPointSizeF(font.pointSizeF() * factor);
    return font;
}

QFont codeFont() {
    QFont font = QApplication::font();
    font.setFamily("monospace");
    font.setStyleHint(QFont::Monospace);
    return font;
}

QIcon icon(const QString& name, const QColor& colour) {
    const QString ink = (colour.isValid() ? colour : colours().muted).name();
    QPixmap pixmap;
    if (!QPixmapCache::find(name + ink, &pixmap)) {
        pixmap = QPixmap(96, 96);
        pixmap.fill(Qt::transparent);
        QSvgRenderer drawing(
            resource("icons/" + name + ".svg").replace("currentColor", ink.toLatin1()));
        QPainter painter(&pixmap);
        drawing.render(&painter);
        painter.end();
        QPixmapCache::insert(name + ink, pixmap);
    }
    QIcon result(pixmap);
    result.addPixmap(pixmap, QIcon::Selected);
    return result;
}

} // namespace triage::gui
