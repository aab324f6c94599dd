#pragma once

#include "app/gui/case_commands.h"
#include "app/gui/output_commands.h"

#include <QMainWindow>

class QSplitter;
class QStackedWidget;

namespace triage::gui {

class EvidencePane;
class NoticeBar;
struct Workspace;

class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(Workspace& workspace);

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    QList<QWidget*> panes() const;
    void build();
    QWidget* makeCentre();
    void addDock(const QString& name, const QString& title, QWidget* content);
    void turnPage();
    void presentCase();
    void warmUp();
    void rememberLayout() const;
    /// Makes every widget anew, in the remembered language, theme and text size.
    void restyle();

    Workspace& m_workspace;
    CaseCommands m_cases;
    OutputCommands m_outputs;
    Task m_warming;
    NoticeBar* m_notices = nullptr;
    QStackedWidget* m_pages = nullptr;
    QSplitter* m_splitter = nullptr;
    EvidencePane* m_evidence = nullptr;
};

} // namespace triage::gui
