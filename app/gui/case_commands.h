#pragma once

#include <QObject>

class QMimeData;

namespace triage {
struct Case;
struct CaseFileError;
} // namespace triage

namespace triage::gui {

struct Workspace;

/// Getting things into the case, and the case into and out of its file.
class CaseCommands : public QObject {
    Q_OBJECT
public:
    CaseCommands(Workspace& workspace, QWidget* window);

    void newCase();
    void chooseFiles();
    void chooseFolder();
    /// Adds inputs to the case, or opens a case file in its place.
    void openPaths(const QStringList& paths);
    /// What was pasted or dropped.
    void take(const QMimeData* data);
    void save();
    void saveAs();

    const QString& caseFile() const { return m_caseFile; }

Q_SIGNALS:
    void caseFileChanged();

private:
    void addText(const QString& text);
    void openCase(const QString& file);
    void openAside(const Case& other, const QString& message);
    void saveTo(const QString& file);
    void setCaseFile(const QString& file);
    void tellRefusal(const QString& file, const CaseFileError& error);

    Workspace& m_workspace;
    QWidget* m_window;
    QString m_caseFile;
};

} // namespace triage::gui
