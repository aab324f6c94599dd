#pragma once

#include <QBoxLayout>

class QScrollArea;

namespace triage::gui {

QVBoxLayout* column(QWidget* owner, const QMargins& margins, int spacing);
QVBoxLayout* column(QWidget* owner, int margin, int spacing);

/// Side by side. A null entry takes up the spare room.
QHBoxLayout* row(std::initializer_list<QWidget*> widgets, int spacing = 8);

/// `lead` at the top left, and `body` beside it.
QHBoxLayout* hanging(QWidget* lead, QWidget* body, int spacing = 8);

QScrollArea* scrolling(const QString& name, QWidget* content = nullptr);

/// Replaces what an area shows. The old content may be the sender of the signal in hand.
void replaceContent(QScrollArea* area, QWidget* content);

/// Takes away a widget, if there is one, which may be the sender of the signal in hand.
void discard(QWidget* widget);

} // namespace triage::gui
