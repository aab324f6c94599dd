#include "app/gui/case_commands.h"

#include "app/gui/base/dialogs.h"
#include "app/gui/base/strings.h"
#include "app/gui/recent_cases.h"
#include "app/gui/samples.h"
#include "app/gui/workspace.h"

#include <QDir>
#include <QMimeData>
#include <QUrl>

namespace triage::gui {
namespace {

QStringList filesOf(const Case& given) {
    QStringList files;
    for (const CaseInput& input : given.inputs) {
        if (!input.text && !isSample(toQt(input.path)))
            files << toQt(input.path);
    }
    return files;
}

QStringList localPathsIn(const QMimeData* data) {
    QStringList paths;
    for (const QUrl& url : data ? data->urls() : QList<QUrl>()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    return paths;
}

QString unusedName(const Case& given) {
    for (int number = 1;; ++number) {
        QString name = number == 1 ? CaseCommands::tr("Pasted text")
                                   : CaseCommands::tr("Pasted text %1").arg(number);
        if (std::ranges::count(given.inputs, name.toStdString(), &CaseInput::path) == 0)
            return name;
    }
}

} // namespace

CaseCommands::CaseCommands(Workspace& workspace, QWidget* window)
    : m_workspace(workspace), m_window(window) {
    const Requests* requests = &workspace.requests;
    connect(requests, &Requests::addFiles, this, &CaseCommands::chooseFiles);
    connect(requests, &Requests::addText, this, &CaseCommands::addText);
    connect(requests, &Requests::addPasted, this, &CaseCommands::take);
    connect(requests, &Requests::openAside, this, &CaseCommands::openAside);
    connect(requests, &Requests::openPaths, this, &CaseCommands::openPaths);
    // What is added to an emptied window must not be saved over the case that was there before.
    connect(&workspace.session, &Session::opened, this, [this] {
        m_workspace.follower.setFollowing(false);
        setCaseFile({});
    });
}

void CaseCommands::newCase() {
    m_workspace.session.open({});
}

void CaseCommands::chooseFiles() {
    askForFiles(m_window, tr("Add logs, datasets or models, or open a saved case"),
                [this](const QStringList& paths) { openPaths(paths); });
}

void CaseCommands::chooseFolder() {
    askForFolder(m_window, tr("Add a folder of logs, labels or masks"),
                 [this](const QString& path) { openPaths({path}); });
}

void CaseCommands::openPaths(const QStringList& paths) {
    std::vector<CaseInput> inputs;
    for (const QString& given : paths) {
        const QString path = QDir::cleanPath(QDir().absoluteFilePath(given));
        if (path.endsWith(toQt(caseFileSuffix)))
            openCase(path);
        else
            inputs.push_back({.path = path.toStdString()});
    }
    if (inputs.empty())
        return;
    m_workspace.session.add(inputs);
    addRecentCase(filesOf(m_workspace.session.given()));
}

void CaseCommands::take(const QMimeData* data) {
    if (const QStringList paths = localPathsIn(data); !paths.isEmpty())
        openPaths(paths);
    else if (data && data->hasImage() && !data->hasText())
        Q_EMIT m_workspace.requests.tell(tr("A picture cannot be read. Paste the error as text."));
    else if (data && !data->urls().isEmpty())
        Q_EMIT m_workspace.requests.tell(
            tr("`%1` is not a file on this machine. Copy it here first, or paste its text.")
                .arg(data->urls().first().toDisplayString()));
    else
        addText(data ? data->text() : QString());
}

void CaseCommands::addText(const QString& text) {
    Session& session = m_workspace.session;
    if (QStringView(text).trimmed().isEmpty())
        Q_EMIT m_workspace.requests.tell(tr("There is no text to diagnose."));
    else
        session.add(
            {{.path = unusedName(session.given()).toStdString(), .text = text.toStdString()}});
}

void CaseCommands::save() {
    if (m_caseFile.isEmpty())
        saveAs();
    else
        saveTo(m_caseFile);
}

void CaseCommands::saveAs() {
    const QString suffix = toQt(caseFileSuffix);
    askWhereToSave(m_window, tr("Save the case"),
                   m_caseFile.isEmpty() ? "case" + suffix : m_caseFile,
                   [this, suffix](const QString& file) {
                       if (file.endsWith(suffix))
                           saveTo(file);
                       else
                           Q_EMIT m_workspace.requests.tell(
                               tr("Not saved: a case file's name must end in `%1`.").arg(suffix));
                   });
}

void CaseCommands::openCase(const QString& file) {
    try {
        m_workspace.session.open(loadCase(file.toStdString()));
        setCaseFile(file);
    } catch (const CaseFileError& error) {
        tellRefusal(file, error);
    }
}

void CaseCommands::openAside(const Case& other, const QString& message) {
    const auto back = [this, before = m_workspace.session.saved(), file = m_caseFile] {
        m_workspace.session.open(before);
        setCaseFile(file);
    };
    m_workspace.session.open({.given = other});
    Q_EMIT m_workspace.requests.tell(message, tr("Back to the case"), back);
}

void CaseCommands::saveTo(const QString& file) {
    try {
        saveCase(m_workspace.session.saved(), file.toStdString());
        setCaseFile(file);
        Q_EMIT m_workspace.requests.tell(tr("Saved `%1`.").arg(file));
    } catch (const CaseFileError& error) {
        tellRefusal(file, error);
    }
}

void CaseCommands::setCaseFile(const QString& file) {
    m_caseFile = file;
    if (!file.isEmpty())
        addRecentCase({file});
    Q_EMIT caseFileChanged();
}

void CaseCommands::tellRefusal(const QString& file, const CaseFileError& error) {
    const auto words = [&] {
        switch (error.reason) {
        case CaseFileError::Reason::Unreadable:
            return tr("`%1` cannot be read: %2").arg(file, error.what());
        case CaseFileError::Reason::TooLarge:
            return tr("`%1`: a case file may hold %2 MiB at most.")
                .arg(file, QString::number(caseFileLimit >> 20));
        case CaseFileError::Reason::Damaged:
            return tr("`%1` is damaged, or is not a case file.").arg(file);
        case CaseFileError::Reason::Newer:
            return tr("`%1` was saved by a newer Torch Triage. Update to open it.").arg(file);
        case CaseFileError::Reason::Unwritable:
            break;
        }
        return tr("`%1` cannot be written: %2").arg(file, error.what());
    };
    Q_EMIT m_workspace.requests.tell(words());
}

} // namespace triage::gui
