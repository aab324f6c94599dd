#include "app/gui/output_commands.h"

#include "app/gui/base/dialogs.h"
#include "app/gui/base/strings.h"
#include "app/gui/samples.h"
#include "app/gui/workspace.h"
#include "core/render/render.h"
#include "core/triage/diagnose.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QSaveFile>

namespace triage::gui {
namespace {

QString fixedName(const QString& path) {
    const QFileInfo original(path);
    const QString name = original.fileName();
    const qsizetype dot = original.isDir() ? -1 : name.indexOf('.', 1);
    const QDir folder = isSample(path) ? QDir::home() : original.dir();
    return folder.filePath(QString(name).insert(dot < 0 ? name.size() : dot, "_fixed"));
}

struct FixedCopy {
    dataset::RepairResult repair;
    Answer check;
};

FixedCopy fixAndCheck(const Answer& answer, int input, const std::string& output, const Job& job) {
    FixedCopy copy{repair(answer.given, answer.report, input, output, job)};
    if (copy.repair.written) {
        copy.check.given = caseAround({.path = output}, InputKind::Dataset, answer);
        copy.check.report = diagnose(copy.check.given, job);
    }
    return copy;
}

QString verdictOn(const Report& copy) {
    if (copy.findings.empty() || outcomeOf(copy) == Outcome::Clean)
        return OutputCommands::tr("The copy was diagnosed: no error or warning found.");
    return OutputCommands::tr("The copy was diagnosed, and this remains: %1")
        .arg(toQt(copy.findings.front().title));
}

} // namespace

OutputCommands::OutputCommands(Workspace& workspace, QWidget* window)
    : m_workspace(workspace), m_window(window) {
    connect(&workspace.requests, &Requests::saveFixedCopy, this, &OutputCommands::askForFixedCopy);
    connect(&m_repairing, &Task::failed, this, [this](const QString& reason) {
        Q_EMIT m_workspace.requests.tell(tr("No copy was written: %1").arg(reason));
    });
}

std::string OutputCommands::rendered(const Answer& answer, Format format) const {
    const Report report = m_redacts ? render::redacted(answer.report) : answer.report;
    return format == Format::Html ? render::html(report) : render::markdown(report);
}

QString OutputCommands::privacyNote() const {
    return m_redacts
               ? tr("User names, hosts and tokens were taken out, but read it before you post it.")
               : tr("Nothing was taken out of it.");
}

void OutputCommands::copyMarkdown() {
    QGuiApplication::clipboard()->setText(
        toQt(rendered(*m_workspace.session.answer(), Format::Markdown)));
    Q_EMIT m_workspace.requests.tell(tr("Copied the report as Markdown.") + ' ' + privacyNote());
}

void OutputCommands::exportAs(Format format) {
    const auto write = [this, format, answer = m_workspace.session.answer()](const QString& path) {
        const std::string text = rendered(*answer, format);
        QSaveFile file(path);
        const bool written = file.open(QIODevice::WriteOnly) &&
                             file.write(text.data(), std::ssize(text)) >= 0 && file.flush() &&
                             file.commit();
        Q_EMIT m_workspace.requests.tell(
            written ? tr("Saved `%1`.").arg(path) + ' ' + privacyNote()
                    : tr("`%1` cannot be written: %2").arg(path, file.errorString()));
    };
    askWhereToSave(m_window, tr("Export the report"),
                   format == Format::Html ? "diagnosis.html" : "diagnosis.md", write);
}

void OutputCommands::askForFixedCopy(int input) {
    const auto answer = m_workspace.session.answer();
    askWhereToSave(
        m_window, tr("Save a fixed copy"), fixedName(toQt(answer->report.inputs.at(input).path)),
        [this, answer, input](const QString& output) { writeFixedCopy(answer, input, output); },
        /*mayReplace=*/false);
}

void OutputCommands::writeFixedCopy(const std::shared_ptr<const Answer>& answer, int input,
                                    const QString& output) {
    m_repairing.start(
        [answer, input, output](const Job& job) {
            return fixAndCheck(*answer, input, output.toStdString(), job);
        },
        [this](const FixedCopy& copy) {
            Requests& requests = m_workspace.requests;
            const QString message = toQt(copy.repair.message);
            if (copy.repair.written) {
                Q_EMIT requests.tell(message + '\n' + verdictOn(copy.check.report),
                                     tr("Open the copy"), [&requests, given = copy.check.given] {
                                         Q_EMIT requests.openAside(
                                             given, tr("This is the fixed copy, without the log."));
                                     });
            } else if (copy.repair.snippet.empty()) {
                Q_EMIT requests.tell(message);
            } else {
                Q_EMIT requests.tellWithCode(message, toQt(copy.repair.snippet));
            }
        });
}

} // namespace triage::gui
