#pragma once

#include <QList>

class QWidget;

namespace triage::gui {

/// Moves the focus to the next or previous control in these panes, in reading order. Qt's own
/// order is that in which widgets were made, and answers and folds are made last.
bool moveFocus(const QList<QWidget*>& panes, bool forward);

/// To the first control of the next pane that has one.
void focusNextPane(QList<QWidget*> panes);

} // namespace triage::gui
