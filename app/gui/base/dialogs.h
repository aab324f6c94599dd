#pragma once

#include <QStringList>

#include <functional>

class QWidget;

/// Dialogs that do not block the caller. Those for files start in the folder used last.
namespace triage::gui {

void askForFiles(QWidget* parent, const QString& title, std::function<void(QStringList)> chosen);
void askForFolder(QWidget* parent, const QString& title, std::function<void(QString)> chosen);

/// `suggested` is a name or a whole path. Its suffix is added to a name that has none.
void askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                    std::function<void(QString)> chosen, bool mayReplace = true);

void askForText(QWidget* parent, const QString& title, const QString& question,
                const QString& present, std::function<void(QString)> entered);

} // namespace triage::gui
