#include "app/gui/base/controls.h"

#include "app/gui/base/theme.h"

#include <QPainter>
#include <QPushButton>

namespace triage::gui {

constexpr int shortestSlider = 28;

bool isHovered(const QStyleOption& option) {
    return option.state.testFlags(QStyle::State_MouseOver | QStyle::State_Enabled);
}

bool hasFocus(const QStyleOption& option) {
    return option.state.testFlag(QStyle::State_HasFocus);
}

void paintEdge(QPainter& painter, const QRect& box, int thickness, const QColor& colour) {
    painter.fillRect(box.left(), box.bottom() + 1 - thickness, box.width(), thickness, colour);
}

Look fieldLook(const QStyleOption& option) {
    return {.fill = colours().surface,
            .outline = hasFocus(option) ? colours().accent : colours().border,
            .radius = 5};
}

void paintButton(QPainter& painter, const QStyleOption& option, const QWidget* widget) {
    if (!qobject_cast<const QPushButton*>(widget))
        return paintBox(painter, option.rect, fieldLook(option));
    Look look = lookOf(widget);
    const bool primary = look.fill == colours().accent;
    if (isHovered(option) && look.fill.isValid())
        look.fill = primary ? look.fill.darker(112) : colours().hover;
    if (hasFocus(option))
        look.outline = colours().accent;
    paintBox(painter, option.rect, look);
    if (primary && hasFocus(option))
        paintBox(painter, option.rect - QMargins(2, 2, 2, 2),
                 {.outline = colours().surface, .radius = 4});
}

Look toolLook(const QStyleOption& option) {
    const bool lit = isHovered(option) || option.state.testFlag(QStyle::State_Sunken);
    return {.fill = lit ? colours().hover : QColor(),
            .outline = hasFocus(option) ? colours().accent : QColor(),
            .radius = 5};
}

void paintCheckBox(QPainter& painter, const QStyleOption& option) {
    const bool ticked = option.state.testFlag(QStyle::State_On);
    paintBox(painter, option.rect,
             {.fill = ticked ? colours().accent : colours().surface,
              .outline = ticked || isHovered(option) ? colours().accent : colours().muted,
              .radius = 3});
    if (ticked)
        icon("tick", colours().surface).paint(&painter, option.rect);
}

void paintButtonLabel(QPainter& painter, const QStyleOptionButton& button, const QWidget& widget) {
    const Look look = lookOf(&widget);
    QRect room = widget.rect().marginsRemoved(look.padding);
    if (!button.icon.isNull()) {
        button.icon.paint(&painter,
                          {room.topLeft(), QSize(button.iconSize.width(), room.height())});
        room.setLeft(room.left() + button.iconSize.width() + iconGap);
    }
    QFont font = painter.font();
    font.setUnderline(isHovered(button) && !look.fill.isValid());
    painter.save();
    painter.setFont(font);
    painter.setPen(button.palette.buttonText().color());
    const bool fits = widget.sizeHint().width() <= widget.width();
    painter.drawText(room,
                     Qt::TextHideMnemonic | Qt::TextDontClip | Qt::AlignVCenter |
                         (look.leftAligned ? Qt::AlignLeft : Qt::AlignHCenter),
                     fits ? button.text
                          : button.fontMetrics.elidedText(button.text, Qt::ElideMiddle,
                                                          room.width(), Qt::TextShowMnemonic));
    painter.restore();
}

void paintToolLabel(QPainter& painter, const QStyleOptionToolButton& tool) {
    const QRect room = tool.rect.marginsRemoved({toolPadding, 0, 0, 0});
    const bool enabled = tool.state.testFlag(QStyle::State_Enabled);
    tool.icon.paint(&painter, {room.topLeft(), QSize(tool.iconSize.width(), room.height())},
                    Qt::AlignCenter, enabled ? QIcon::Normal : QIcon::Disabled);
    painter.setPen(tool.palette.buttonText().color());
    painter.drawText(room.marginsRemoved({tool.iconSize.width() + iconGap, 0, 0, 0}),
                     Qt::AlignVCenter, tool.text);
}

void paintProgress(QPainter& painter, const QStyleOptionProgressBar& bar) {
    QRect done = bar.rect;
    done.setWidth(done.width() * std::max(bar.progress, 0) / std::max(bar.maximum, 1));
    paintBox(painter, done, {.fill = colours().accent, .radius = 3});
}

QRect scrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part) {
    const bool upright = bar.orientation == Qt::Vertical;
    const int length = upright ? bar.rect.height() : bar.rect.width();
    const auto span = [&](int from, int to) {
        return upright ? QRect(0, from, bar.rect.width(), to - from)
                       : QRect(from, 0, to - from, bar.rect.height());
    };
    const double whole = std::max(1.0, 1.0 * bar.maximum - bar.minimum + bar.pageStep);
    const int size =
        std::min(length, std::max(shortestSlider, qRound(bar.pageStep / whole * length)));
    const int start = QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition,
                                                      length - size, bar.upsideDown);
    switch (part) {
    case QStyle::SC_ScrollBarGroove:
        return span(0, length);
    case QStyle::SC_ScrollBarSubPage:
        return span(0, start);
    case QStyle::SC_ScrollBarSlider:
        return span(start, start + size);
    case QStyle::SC_ScrollBarAddPage:
        return span(start + size, length);
    default:
        return {};
    }
}

} // namespace triage::gui
