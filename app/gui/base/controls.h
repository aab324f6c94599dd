#pragma once

#include "app/gui/base/look.h"

#include <QStyleOption>

/// How `Style` draws each kind of control.
namespace triage::gui {

inline constexpr int iconGap = 6;
inline constexpr int toolPadding = 7;

bool isHovered(const QStyleOption& option);
bool hasFocus(const QStyleOption& option);

Look fieldLook(const QStyleOption& option);
Look toolLook(const QStyleOption& option);

void paintEdge(QPainter& painter, const QRect& box, int thickness, const QColor& colour);
void paintButton(QPainter& painter, const QStyleOption& option, const QWidget* widget);
void paintButtonLabel(QPainter& painter, const QStyleOptionButton& button, const QWidget& widget);
void paintToolLabel(QPainter& painter, const QStyleOptionToolButton& tool);
void paintCheckBox(QPainter& painter, const QStyleOption& option);
void paintProgress(QPainter& painter, const QStyleOptionProgressBar& bar);

/// Scroll bars have no arrows.
QRect scrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part);

} // namespace triage::gui
