#include "app/gui/evidence/line_layouts.h"

#include "app/gui/base/strings.h"
#include "app/gui/base/syntax.h"
#include "app/gui/base/theme.h"
#include "core/report/text.h"

#include <QRegularExpression>
#include <QtMath>

namespace triage::gui {
namespace {

constexpr std::size_t bytesShown = 1500;
constexpr std::size_t layoutsKept = 300;

/// As a terminal would leave it: without colour codes, or what a progress bar drew over.
QString displayed(std::string_view line) {
    const std::string_view tail = line.substr(line.size() - std::min(line.size(), bytesShown));
    if (const auto overwritten = tail.rfind('\r'); overwritten != std::string_view::npos)
        line = tail.substr(overwritten + 1);
    static const QRegularExpression escapes("\x1b\\[[0-9;?]*[A-Za-z]");
    const QString text = toQt(line.substr(0, bytesShown + 1)).remove(escapes);
    return toQt(printable(text.toStdString(), bytesShown));
}

QList<QTextLayout::FormatRange> formatsOf(const QString& text, const QString& searched) {
    auto ranges = Syntax::instance().formats(text, "traceback");
    QTextCharFormat found;
    found.setBackground(colours().warning);
    found.setForeground(colours().surface);
    for (auto at = text.indexOf(searched, 0, Qt::CaseInsensitive); at >= 0 && !searched.isEmpty();
         at = text.indexOf(searched, at + searched.size(), Qt::CaseInsensitive))
        ranges.append({static_cast<int>(at), static_cast<int>(searched.size()), found});
    return ranges;
}

} // namespace

const QTextLayout& LineLayouts::of(const LogText& log, std::int64_t line, int width) {
    if (std::exchange(m_width, width) != width)
        clear();
    if (const auto known = m_layouts.find(line); known != m_layouts.end())
        return known->second;
    if (m_layouts.size() == layoutsKept)
        clear();
    const QString text = displayed(log.line(line));
    QTextLayout& layout = m_layouts.try_emplace(line, text, codeFont()).first->second;
    QTextOption wrapping;
    wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    wrapping.setTextDirection(Qt::LeftToRight);
    layout.setTextOption(wrapping);
    layout.setFormats(formatsOf(text, m_searched));
    layout.setCacheEnabled(true);
    int bottom = 0;
    layout.beginLayout();
    for (QTextLine part = layout.createLine(); part.isValid(); part = layout.createLine()) {
        part.setLineWidth(width);
        part.setPosition({0, bottom + 1.0});
        bottom += qCeil(part.height()) + 1;
    }
    layout.endLayout();
    return layout;
}

void LineLayouts::setSearched(const QString& searched) {
    if (std::exchange(m_searched, searched) != searched)
        clear();
}

} // namespace triage::gui
