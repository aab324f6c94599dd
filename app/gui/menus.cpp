#include "app/gui/menus.h"

#include "app/gui/base/dialogs.h"
#include "app/gui/base/strings.h"
#include "app/gui/base/theme.h"
#include "app/gui/case_commands.h"
#include "app/gui/editor.h"
#include "app/gui/output_commands.h"
#include "app/gui/progress_strip.h"
#include "app/gui/recent_cases.h"
#include "app/gui/workspace.h"

#include <QActionGroup>
#include <QClipboard>
#include <QDockWidget>
#include <QGuiApplication>
#include <QMainWindow>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

namespace triage::gui {

Menus::Menus(QMainWindow& owner, Workspace& workspace, CaseCommands& cases, OutputCommands& outputs)
    : m_window(owner), m_workspace(workspace), m_cases(cases), m_outputs(outputs),
      m_tools(owner.addToolBar(tr("Tools"))) {
    owner.setMenuBar(this);
    m_tools->setObjectName("tools");
    m_tools->setMovable(false);
    m_tools->setContentsMargins(4, 0, 4, 1);
    m_tools->setIconSize({16, 16});
    m_tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    addFileMenu();
    addEditMenu();
    addCaseMenu();
    addViewMenu();
    addHelpMenu();
    addProgress();
    addTool(m_export, "export", tr("Export"));
    qobject_cast<QToolButton*>(m_tools->widgetForAction(m_export))
        ->setPopupMode(QToolButton::InstantPopup);

    connect(&workspace.session, &Session::caseChanged, this, &Menus::updateActions);
    connect(&workspace.session, &Session::answerChanged, this, &Menus::updateActions);
    updateActions();
}

void Menus::addFileMenu() {
    QMenu* menu = addMenu(tr("&File"));
    QAction* fresh =
        menu->addAction(tr("&New Case"), QKeySequence::New, &m_cases, &CaseCommands::newCase);
    addTool(fresh, "new", tr("New case"));
    addTool(menu->addAction(tr("&Open or Add Files…"), QKeySequence::Open, &m_cases,
                            &CaseCommands::chooseFiles),
            "open", tr("Add files"));
    menu->addAction(tr("Add a &Folder…"), QKeySequence("Ctrl+Shift+O"), &m_cases,
                    &CaseCommands::chooseFolder);
    QMenu* recent = menu->addMenu(tr("Open &Recent"));
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(recent); });
    menu->addSeparator();
    m_needCase << menu->addAction(tr("&Save Case"), QKeySequence::Save, &m_cases,
                                  &CaseCommands::save)
               << menu->addAction(tr("Save Case &As…"), QKeySequence("Ctrl+Shift+S"), &m_cases,
                                  &CaseCommands::saveAs);
    addExportMenu(menu);
    menu->addSeparator();
    menu->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), &m_window, &QWidget::close);
}

void Menus::addExportMenu(QMenu* file) {
    using enum OutputCommands::Format;
    QMenu* menu = file->addMenu(tr("&Export"));
    m_export = menu->menuAction();
    m_needAnswer << m_export
                 << menu->addAction(tr("&Copy as Markdown"), QKeySequence("Ctrl+Shift+C"),
                                    &m_outputs, &OutputCommands::copyMarkdown)
                 << menu->addAction(tr("Save as &Markdown…"), this,
                                    [this] { m_outputs.exportAs(Markdown); })
                 << menu->addAction(tr("Save as &HTML…"), this,
                                    [this] { m_outputs.exportAs(Html); });
    menu->addSeparator();
    QAction* redact = menu->addAction(tr("&Take Out User Names, Hosts and Tokens"));
    redact->setCheckable(true);
    redact->setChecked(m_outputs.redacts());
    connect(redact, &QAction::toggled, &m_outputs, &OutputCommands::setRedacts);
}

void Menus::listRecent(QMenu* menu) {
    menu->clear();
    for (const QStringList& files : recentCases()) {
        menu->addAction(literalCaption(captionOfCase(files)), this, [this, files] {
            m_cases.newCase();
            m_cases.openPaths(files);
        });
    }
    const bool any = !menu->isEmpty();
    menu->addSeparator();
    menu->addAction(tr("Clear the List"), this, [] { remember(Setting::Recent, QStringList()); })
        ->setEnabled(any);
}

void Menus::addEditMenu() {
    QMenu* menu = addMenu(tr("&Edit"));
    m_undo = menu->addAction(tr("&Undo the Change of Inputs"), QKeySequence::Undo,
                             &m_workspace.session, &Session::undo);
    menu->addSeparator();
    const auto paste = [this] { m_cases.take(QGuiApplication::clipboard()->mimeData()); };
    addTool(menu->addAction(tr("&Paste into the Case"), QKeySequence::Paste, this, paste), "paste",
            tr("Paste"));
    menu->addAction(tr("Paste as a &New Case"), QKeySequence("Ctrl+Shift+V"), this, [this, paste] {
        m_cases.newCase();
        paste();
    });
    menu->addSeparator();
    m_needAnswer << menu->addAction(tr("&Find in the Log"), QKeySequence::Find, this,
                                    &Menus::searchRequested);
    menu->addSeparator();
    menu->addAction(tr("Choose an &Editor…"), this, [this] { askForEditor(&m_window); });
}

void Menus::addCaseMenu() {
    QMenu* menu = addMenu(tr("&Case"));
    m_needCase << menu->addAction(tr("&Diagnose Again"), QKeySequence("F5"), &m_workspace.session,
                                  &Session::reload);
    m_cancel = menu->addAction(tr("&Cancel"), QKeySequence::Cancel, this, &Menus::cancelWork);
    menu->addSeparator();
    QAction* follow = menu->addAction(tr("&Follow Growing Logs"), QKeySequence("Ctrl+L"));
    follow->setCheckable(true);
    follow->setChecked(m_workspace.follower.isFollowing());
    connect(follow, &QAction::toggled, &m_workspace.follower, &Follower::setFollowing);
    connect(&m_workspace.follower, &Follower::followingChanged, follow, &QAction::setChecked);
    m_needCase << follow;
    addEncodingMenu(menu->addMenu(tr("Text &Encoding")));
}

void Menus::addEncodingMenu(QMenu* menu) {
    const Choices encodings = {{"", tr("UTF-8, or as the file is marked")},
                               {"GBK", tr("Simplified Chinese (GBK)")},
                               {"Big5", tr("Traditional Chinese (Big5)")},
                               {"Shift_JIS", tr("Japanese (Shift_JIS)")},
                               {"EUC-KR", tr("Korean (EUC-KR)")},
                               {"windows-1252", tr("Western European (windows-1252)")},
                               {"UTF-16LE", "UTF-16LE"}};
    Session* session = &m_workspace.session;
    for (const auto& [name, words] : encodings) {
        QAction* action = menu->addAction(words, this, [session, encoding = name.toStdString()] {
            session->setEncoding(encoding);
        });
        action->setCheckable(true);
        action->setData(name);
    }
    menu->addAction(tr("Another…"), this, [this, session] {
        askForText(&m_window, tr("Text encoding"), tr("Its name:"), toQt(session->given().encoding),
                   [session](const QString& name) { session->setEncoding(name.toStdString()); });
    });
    connect(menu, &QMenu::aboutToShow, this, [menu, session] {
        for (QAction* action : menu->actions())
            action->setChecked(action->data().toString() == toQt(session->given().encoding));
    });
}

void Menus::addViewMenu() {
    QMenu* menu = addMenu(tr("&View"));
    int number = 0;
    for (const QDockWidget* dock : m_window.findChildren<QDockWidget*>()) {
        dock->toggleViewAction()->setShortcut(QKeySequence(QString("Ctrl+%1").arg(++number)));
        menu->addAction(dock->toggleViewAction());
    }
    menu->addAction(tr("&Next Pane"), QKeySequence("F6"), this, &Menus::nextPaneRequested);
    menu->addSeparator();
    addTextSizes(menu);
    menu->addSeparator();
    addChoices(menu->addMenu(tr("&Theme")), Setting::Theme,
               {{"", tr("As the Desktop")}, {"light", tr("Light")}, {"dark", tr("Dark")}});
    // In both languages, for whoever cannot read the one on show.
    addChoices(menu->addMenu("&Language / 语言"), Setting::Language,
               {{"", tr("As the Desktop")}, {"en", "English"}, {"zh", "简体中文"}});
}

void Menus::addTextSizes(QMenu* menu) {
    const auto add = [&](const QString& words, const QList<QKeySequence>& keys, int step) {
        QAction* action = menu->addAction(words, this, [this, step] {
            remember(Setting::TextSize, step);
            Q_EMIT appearanceChanged();
        });
        action->setShortcuts(keys);
    };
    add(tr("La&rger Text"), {QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")}, textSizeStep() + 1);
    add(tr("&Smaller Text"), {QKeySequence("Ctrl+-")}, textSizeStep() - 1);
    add(tr("&Usual Text Size"), {QKeySequence("Ctrl+0")}, 0);
}

void Menus::addChoices(QMenu* menu, Setting setting, const Choices& choices) {
    auto* group = new QActionGroup(menu);
    const QString chosen = recall(setting).toString();
    for (const auto& choice : choices) {
        QAction* action = menu->addAction(choice.second, this, [this, setting, choice] {
            remember(setting, choice.first);
            Q_EMIT appearanceChanged();
        });
        action->setCheckable(true);
        action->setChecked(choice.first == chosen);
        group->addAction(action);
    }
}

void Menus::addHelpMenu() {
    QMenu* menu = addMenu(tr("&Help"));
    menu->addAction(tr("&About Torch Triage"), this, [this] {
        QMessageBox::about(&m_window, tr("About Torch Triage"),
                           tr("Torch Triage %1\n\nFinds why a PyTorch or libtorch program failed, "
                              "from its log, data, model and environment. It works offline.")
                               .arg(QCoreApplication::applicationVersion()));
    });
    menu->addAction(tr("About &Qt"), this, [this] { QMessageBox::aboutQt(&m_window); });
}

void Menus::addProgress() {
    auto* strip = new ProgressStrip({&m_workspace.session.diagnosis(), &m_outputs.repairing()});
    connect(strip, &ProgressStrip::cancelled, this, &Menus::cancelWork);
    connect(strip, &ProgressStrip::busyChanged, m_cancel, &QAction::setEnabled);
    m_cancel->setEnabled(strip->isBusy());
    m_tools->addWidget(strip);
}

void Menus::addTool(QAction* action, const QString& iconName, const QString& words) {
    action->setIcon(icon(iconName));
    action->setIconText(words);
    action->setIconVisibleInMenu(false);
    action->setToolTip(
        (words + "  " + action->shortcut().toString(QKeySequence::NativeText)).trimmed());
    m_tools->addAction(action);
}

void Menus::updateActions() {
    m_undo->setEnabled(m_workspace.session.canUndo());
    for (QAction* action : std::as_const(m_needCase))
        action->setEnabled(!m_workspace.session.isEmpty());
    for (QAction* action : std::as_const(m_needAnswer))
        action->setEnabled(m_workspace.session.answer() != nullptr);
}

void Menus::cancelWork() {
    m_workspace.follower.setFollowing(false);
    m_workspace.session.cancel();
    m_outputs.repairing().cancel();
}

} // namespace triage::gui
