#include "app/gui/main_window.h"

#include "app/gui/answer/answer_view.h"
#include "app/gui/answer/finding_card.h"
#include "app/gui/answer/notice_bar.h"
#include "app/gui/answer/welcome_page.h"
#include "app/gui/base/focus.h"
#include "app/gui/base/language.h"
#include "app/gui/base/parts.h"
#include "app/gui/base/settings.h"
#include "app/gui/base/syntax.h"
#include "app/gui/base/theme.h"
#include "app/gui/drop_overlay.h"
#include "app/gui/editor.h"
#include "app/gui/environment/environment_panel.h"
#include "app/gui/evidence/evidence_pane.h"
#include "app/gui/input_list.h"
#include "app/gui/menus.h"
#include "app/gui/workspace.h"
#include "core/system/locations.h"
#include "core/triage/diagnose.h"

#include <QDockWidget>
#include <QGuiApplication>
#include <QScreen>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolBar>

namespace triage::gui {

constexpr std::chrono::milliseconds patience{25};

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace), m_cases(workspace, this), m_outputs(workspace, this) {
    setWindowIcon(icon("torchtriage"));
    setContextMenuPolicy(Qt::NoContextMenu);
    setDockOptions(AllowNestedDocks);
    if (!restoreGeometry(recall(Setting::Geometry).toByteArray()))
        resize(QSize(1400, 860).boundedTo(screen()->availableSize()));
    build();
    restoreState(recall(Setting::Docks).toByteArray());
    auto* overlay = new DropOverlay(this);
    connect(overlay, &DropOverlay::dropped, &m_cases, &CaseCommands::take);
    connect(&workspace.session, &Session::caseChanged, this, &MainWindow::presentCase);
    connect(&workspace.session, &Session::structureKnown, this, &MainWindow::turnPage,
            Qt::QueuedConnection);
    connect(&m_cases, &CaseCommands::caseFileChanged, this, &MainWindow::presentCase);
    connect(&workspace.requests, &Requests::openFrame, this, [this](const Frame& frame, int input) {
        const InputReport& quoting = m_workspace.session.answer()->report.inputs.at(input);
        openInEditor(frame, quoting.path, m_workspace.requests, this);
    });
    // After the first paint, and as a rule before the first paste.
    QTimer::singleShot(100, this, &MainWindow::warmUp);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    rememberLayout();
    QMainWindow::closeEvent(event);
}

bool MainWindow::focusNextPrevChild(bool next) {
    return moveFocus(panes(), next);
}

QList<QWidget*> MainWindow::panes() const {
    QList<QWidget*> all = {m_notices, m_pages->widget(0), m_splitter->widget(0), m_evidence};
    for (const QDockWidget* dock : findChildren<QDockWidget*>())
        all << dock->widget();
    return all;
}

void MainWindow::build() {
    auto& [requests, session, follower, monitor] = m_workspace;
    addDock("inputs", tr("Inputs"), new InputList(session, requests));
    addDock("environment", tr("Environment"), new EnvironmentPanel(monitor, session, requests));
    setCentralWidget(makeCentre());
    centralWidget()->show();

    auto* menus = new Menus(*this, m_workspace, m_cases, m_outputs);
    connect(menus, &Menus::searchRequested, m_evidence, &EvidencePane::startSearch);
    connect(menus, &Menus::nextPaneRequested, this, [this] { focusNextPane(panes()); });
    // Queued, because the menu that asks is among the widgets that go.
    connect(menus, &Menus::appearanceChanged, this, &MainWindow::restyle, Qt::QueuedConnection);

    presentCase();
    turnPage();
    m_pages->currentWidget()->setFocus();
}

QWidget* MainWindow::makeCentre() {
    auto& [requests, session, follower, monitor] = m_workspace;
    auto* answer = new AnswerView(session, requests);
    m_evidence = new EvidencePane(session, follower, requests);
    m_splitter = new QSplitter;
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setHandleWidth(1);
    m_splitter->setFocusProxy(answer);
    m_splitter->addWidget(answer);
    m_splitter->addWidget(m_evidence);
    if (!m_splitter->restoreState(recall(Setting::Splitter).toByteArray()))
        m_splitter->setSizes({5700, 4300});

    m_pages = new QStackedWidget;
    m_pages->addWidget(new WelcomePage(session.given().language, requests));
    m_pages->addWidget(m_splitter);

    // After the views, so that they are filled before they are shown.
    connect(&session, &Session::answerChanged, m_pages, [this] {
        if (m_workspace.session.answer() || !m_workspace.session.diagnosis().isRunning())
            turnPage();
    });

    m_notices = new NoticeBar(requests);
    connect(&session, &Session::edited, m_notices, &NoticeBar::dismiss);
    auto* centre = new QWidget;
    QVBoxLayout* stacked = column(centre, 0, 0);
    stacked->addWidget(m_notices);
    stacked->addWidget(m_pages, 1);
    return centre;
}

/// A dock outlives its content, so that it keeps its place through a change of language.
void MainWindow::addDock(const QString& name, const QString& title, QWidget* content) {
    auto* dock = findChild<QDockWidget*>(name);
    if (!dock) {
        dock = new QDockWidget(this);
        dock->setObjectName(name);
        dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
        dock->setAllowedAreas(Qt::LeftDockWidgetArea | Qt::RightDockWidgetArea);
        addDockWidget(Qt::LeftDockWidgetArea, dock);
    }
    QLabel* heading = label(title, "heading");
    heading->setContentsMargins(12, 10, 12, 6);
    const std::unique_ptr<QWidget> oldHeading(dock->titleBarWidget());
    dock->setTitleBarWidget(heading);
    dock->setWindowTitle(title);
    dock->setWidget(content);
}

void MainWindow::turnPage() {
    if (const int page = m_workspace.session.isEmpty() ? 0 : 1; page != m_pages->currentIndex()) {
        m_pages->setCurrentIndex(page);
        m_pages->currentWidget()->setFocus();
    }
}

void MainWindow::presentCase() {
    const Session& session = m_workspace.session;
    // An answer that comes at once is not preceded by a flash of "Reading…".
    if (session.diagnosis().isRunning())
        QTimer::singleShot(patience, this, &MainWindow::turnPage);
    else
        turnPage();
    QString name = fileName(m_cases.caseFile().toStdString());
    if (name.isEmpty() && !session.given().inputs.empty())
        name = fileName(session.given().inputs.front().path);
    setWindowTitle(name.isEmpty() ? "Torch Triage" : name + " – Torch Triage");
}

/// Diagnoses and draws a sample unseen, so that the first paste finds patterns compiled, and fonts
/// and icons loaded.
void MainWindow::warmUp() {
    Syntax::instance();
    const Case sample{.inputs = {{.path = dataFile("samples/labels.log").string()}},
                      .language = m_workspace.session.given().language};
    m_warming.start(
        [sample](const Job& job) {
            return std::make_shared<const Answer>(Answer{sample, diagnose(sample, job)});
        },
        [this](const std::shared_ptr<const Answer>& answer) {
            if (!m_workspace.session.isEmpty() || answer->report.findings.empty())
                return;
            m_splitter->ensurePolished();
            FindingCard(answer, 0, m_workspace.session, m_workspace.requests).grab();
        });
}

void MainWindow::rememberLayout() const {
    remember(Setting::Geometry, saveGeometry());
    remember(Setting::Docks, saveState());
    remember(Setting::Splitter, m_splitter->saveState());
}

void MainWindow::restyle() {
    rememberLayout();
    // Or Qt would pass the focus on among panes that are half gone.
    setFocus();
    delete findChild<Menus*>();
    qDeleteAll(findChildren<QToolBar*>());
    for (const QDockWidget* dock : findChildren<QDockWidget*>())
        delete dock->widget();
    delete takeCentralWidget();

    const Language language = applyLanguage();
    applyTheme();
    build();
    m_workspace.session.setLanguage(language);
    m_workspace.monitor.setLanguage(language);
}

} // namespace triage::gui
