#pragma once

#include "app/gui/base/settings.h"

#include <QMenuBar>

class QMainWindow;
class QToolBar;

namespace triage::gui {

class CaseCommands;
class OutputCommands;
struct Workspace;

/// The menu bar, and the tool bar that repeats its commonest commands. Adds itself to the window.
class Menus : public QMenuBar {
    Q_OBJECT
public:
    Menus(QMainWindow& owner, Workspace& workspace, CaseCommands& cases, OutputCommands& outputs);

Q_SIGNALS:
    void searchRequested();
    void nextPaneRequested();
    void appearanceChanged();

private:
    /// Each a value to remember and its words.
    using Choices = QList<QPair<QString, QString>>;

    void addFileMenu();
    void addExportMenu(QMenu* file);
    void listRecent(QMenu* menu);
    void addEditMenu();
    void addCaseMenu();
    void addEncodingMenu(QMenu* menu);
    void addViewMenu();
    void addTextSizes(QMenu* menu);
    void addChoices(QMenu* menu, Setting setting, const Choices& choices);
    void addHelpMenu();
    void addProgress();
    void addTool(QAction* action, const QString& iconName, const QString& words);
    void updateActions();
    void cancelWork();

    QMainWindow& m_window;
    Workspace& m_workspace;
    CaseCommands& m_cases;
    OutputCommands& m_outputs;
    QToolBar* m_tools;
    QList<QAction*> m_needCase;
    QList<QAction*> m_needAnswer;
    QAction* m_undo = nullptr;
    QAction* m_cancel = nullptr;
    QAction* m_export = nullptr;
};

} // namespace triage::gui
