#pragma once

#include "app/gui/main_window.h"
#include "app/gui/workspace.h"

#include <QAbstractButton>

namespace triage::gui {

/// Each of its tests starts as a first launch does: English, light, and nothing remembered.
class WindowTest : public QObject {
    Q_OBJECT

protected Q_SLOTS:
    void init();
    void cleanup();
};

/// The real window over the real core, worked as a user works it. A method that waits returns
/// false, or null, when what it waits for does not come.
class Driver {
public:
    Driver();

    bool paste(const QString& text);
    bool drop(const std::vector<std::string>& paths);
    void press(const QKeySequence& keys);
    bool click(const QString& caption);
    bool openSample(int index);
    bool trigger(const QString& menuEntry);
    /// Answers the file dialog that is open.
    bool chooseFile(const std::string& path);

    /// Waits for the diagnosis in hand.
    bool answered();
    /// Waits for all work in the background. It stops watching the GPUs, which never ends.
    void settle();
    const Report& report() const { return workspace.session.answer()->report; }

    /// The words of every label and text block that is shown under `part`, or in the window.
    QString words(const QWidget* part = nullptr) const;
    bool comesToSay(const QString& text, const QWidget* part = nullptr) const;

    /// The first one that is shown and has this object name or accessible name.
    template <typename Widget = QWidget>
    Widget* shown(const QString& name = {}) const {
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->isVisible() && (name.isEmpty() || widget->objectName() == name ||
                                        widget->accessibleName() == name))
                return widget;
        }
        return nullptr;
    }

    Workspace workspace;
    MainWindow window;
    QSize firstSize = window.size(); ///< Before it is set to that of a small screen.
};

std::filesystem::path settingsFile();

/// Runs the event loop until the condition holds, for longer than a busy machine needs.
bool eventually(const std::function<bool()>& condition);

} // namespace triage::gui
