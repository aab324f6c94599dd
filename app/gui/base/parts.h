#pragma once

#include "app/gui/base/layouts.h"
#include "app/gui/base/strings.h"

#include <QLabel>
#include <QPushButton>

#include <functional>

class QComboBox;
class QLineEdit;
class QTabWidget;

/// The small pieces that every view is made of. A `role` selects a look in `look.cpp`. None of
/// them reads its text as markup.
namespace triage::gui {

using Callback = std::function<void()>;

/// Holds wrapping text. A plain widget would wrap all of it once more, only to hint at a height
/// that no layout goes by.
class Panel : public QFrame {
public:
    QSize sizeHint() const override { return layout() ? layout()->sizeHint() : QSize(); }
};

QLabel* label(const QString& text, const char* role = "");
/// Takes the room that it is given, and shortens its text to fit.
QLabel* elidedLabel(const QString& text, const char* role);
QComboBox* choiceBox(const QString& name);
QTabWidget* tabWidget(const QString& name);
QLineEdit* textField(const QString& name);
QLabel* picture(const QIcon& drawing, int size = 16);
QFrame* panel(const char* role);
QPushButton* button(const QString& text, Callback clicked, const char* role = "");
QAbstractButton* iconButton(const QString& iconName, const QString& name, Callback clicked);
QAbstractButton* copyButton(const QString& text);

QScrollArea* scrollingPane(const QString& name, const QList<QWidget*>& widgets);

/// A caption that unfolds to show what `make` returns, which is made on first use.
QWidget* fold(const QString& caption, std::function<QWidget*()> make);

QWidget* codeBox(const QString& code, const QString& language, const char* role);

/// Highlighted code with a button that copies it.
QWidget* snippet(const QString& code, const QString& language, const char* role = "code");

} // namespace triage::gui
