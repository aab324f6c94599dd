#include "app/gui/editor.h"

#include "app/gui/base/dialogs.h"
#include "app/gui/base/settings.h"
#include "app/gui/base/strings.h"
#include "app/gui/requests.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QProcess>
#include <QStandardPaths>

namespace triage::gui {
namespace {

/// The user's own, or that of a known editor on this machine, or nothing.
QString editorCommand() {
    if (QString chosen = recall(Setting::Editor).toString(); !chosen.isEmpty())
        return chosen;
    for (const QString command : {"code --goto {file}:{line}", "codium --goto {file}:{line}",
                                  "pycharm --line {line} {file}", "subl {file}:{line}",
                                  "kate --line {line} {file}", "gedit +{line} {file}"}) {
        if (!QStandardPaths::findExecutable(command.section(' ', 0, 0)).isEmpty())
            return command;
    }
    return {};
}

QString localFileOf(const Frame& frame, const QString& inputPath) {
    for (const QDir& folder : {QFileInfo(inputPath).absoluteDir(), QDir::current()}) {
        const QFileInfo file(folder, toQt(frame.file));
        if (file.isFile())
            return file.absoluteFilePath();
    }
    return {};
}

/// Never the desktop's handler for the file, which might run it.
bool startEditor(const QString& file, std::int64_t line) {
    const QString command = editorCommand();
    QStringList words = QProcess::splitCommand(command);
    if (words.isEmpty())
        return false;
    if (!command.contains("{file}"))
        words << "{file}";
    const QString program = words.takeFirst();
    words.replaceInStrings("{line}", QString::number(line));
    words.replaceInStrings("{file}", file);
    return QProcess::startDetached(program, words);
}

} // namespace

void askForEditor(QWidget* parent) {
    askForText(parent, QObject::tr("Editor"),
               QObject::tr("The command that opens a file at a line, such as:\n%1")
                   .arg("code --goto {file}:{line}"),
               editorCommand(), [](const QString& command) { remember(Setting::Editor, command); });
}

void openInEditor(const Frame& frame, const std::string& inputPath, Requests& requests,
                  QWidget* window) {
    const QString file = localFileOf(frame, toQt(inputPath));
    const std::int64_t line = frame.line.value_or(1);
    if (file.isEmpty()) {
        const QString place = toQt(frame.file) + ':' + QString::number(line);
        Q_EMIT requests.tell(QObject::tr("`%1` is not on this machine.").arg(toQt(frame.file)),
                             QObject::tr("Copy the location"),
                             [place] { QGuiApplication::clipboard()->setText(place); });
    } else if (!startEditor(file, line)) {
        Q_EMIT requests.tell(QObject::tr("No editor could be started."),
                             QObject::tr("Choose an editor…"), [window] { askForEditor(window); });
    }
}

} // namespace triage::gui
