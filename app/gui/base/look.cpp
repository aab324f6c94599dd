#include "app/gui/base/look.h"

#include "app/gui/base/theme.h"

#include <QPainter>
#include <QPainterPath>
#include <QPushButton>

namespace triage::gui {
namespace {

using Looks = QHash<QString, Look>;

Looks looksIn(const Colours& c) {
    const QMargins pill(7, 2, 7, 2);
    const QMargins button(12, 6, 12, 6);
    const QMargins bare(0, 2, 0, 2);
    QColor veil = c.accentTint;
    veil.setAlpha(215);
    return {
        {"muted", {.ink = c.muted}},
        {"heading", {.ink = c.muted, .bold = true}},
        {"memory", {.ink = c.accent}},
        {"use", {.ink = c.good}},
        {"badge", {.outline = c.border, .ink = c.muted, .radius = 9, .padding = pill}},
        {"proven", {.fill = c.goodTint, .ink = c.good, .radius = 9, .padding = pill}},

        {"card", {.fill = c.surface, .outline = c.border, .radius = 8}},
        {"code", {.fill = c.code}},
        {"before", {.fill = c.errorTint}},
        {"after", {.fill = c.goodTint}},
        {"marked", {.fill = c.markTint}},
        {"slot", {.outline = c.muted, .dashed = true}},
        {"notice", {.fill = c.accentTint, .radius = 0}},
        {"pane", {.fill = c.surface, .radius = 0}},
        {"overlay", {.fill = veil, .radius = 0}},
        {"paste", {.fill = c.surface, .outline = c.muted, .radius = 10, .dashed = true}},

        {"button", {.fill = c.surface, .outline = c.border, .padding = button}},
        {"primary", {.fill = c.accent, .ink = c.surface, .bold = true, .padding = button}},
        {"sample",
         {.fill = c.surface, .outline = c.border, .leftAligned = true, .padding = {12, 8, 12, 8}}},
        {"link", {.ink = c.accent, .radius = 3, .leftAligned = true, .padding = bare}},
        {"fold", {.ink = c.muted, .radius = 3, .leftAligned = true, .padding = bare}},
    };
}

} // namespace

Look lookOf(const QWidget* widget) {
    static std::array<Looks, 2> byTheme;
    Looks& looks = byTheme.at(colours().dark ? 1 : 0);
    if (looks.isEmpty())
        looks = looksIn(colours());
    const bool mayHaveRole = widget && !widget->dynamicPropertyNames().isEmpty();
    const QString role = mayHaveRole ? widget->property("role").toString() : QString();
    return looks.value(role.isEmpty() && qobject_cast<const QPushButton*>(widget) ? "button"
                                                                                  : role);
}

void paintBox(QPainter& painter, const QRect& box, const Look& look) {
    if (!look.fill.isValid() && !look.outline.isValid())
        return;
    if (look.radius == 0) {
        painter.fillRect(box, look.fill);
        return;
    }
    const auto rounded = [&](double inset) {
        QPainterPath path;
        path.addRoundedRect(QRectF(box).adjusted(inset, inset, -inset, -inset), look.radius - inset,
                            look.radius - inset);
        return path;
    };
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    if (look.fill.isValid())
        painter.fillPath(rounded(0), look.fill);
    if (look.dashed) {
        QPen pen(look.outline);
        pen.setDashPattern({4, 4});
        painter.strokePath(rounded(0.5), pen);
    } else if (look.outline.isValid()) {
        // Filling a ring is several times faster than stroking a line.
        QPainterPath ring = rounded(0);
        ring.addPath(rounded(1));
        painter.fillPath(ring, look.outline);
    }
    painter.restore();
}

} // namespace triage::gui
