#include "app/gui/base/dialogs.h"

#include "app/gui/base/settings.h"

#include <QFileDialog>
#include <QHeaderView>
#include <QInputDialog>
#include <QTreeView>

namespace triage::gui {
namespace {

QFileDialog* makeDialog(QWidget* parent, const QString& title) {
    auto* dialog = new QFileDialog(parent, title, recall(Setting::Folder).toString());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->resize(820, 520);
    // Qt's own translation lacks these two.
    dialog->setLabelText(QFileDialog::LookIn, QObject::tr("Look in:"));
    dialog->setLabelText(QFileDialog::FileType, QObject::tr("Files of type:"));
    // Absent from the desktop's own dialog.
    if (const auto* list = dialog->findChild<QTreeView*>()) {
        constexpr int typeColumn = 2;
        list->header()->setStretchLastSection(false);
        list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
        list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
        list->header()->setResizeContentsPrecision(0);
        list->header()->hideSection(typeColumn);
    }
    QObject::connect(dialog, &QFileDialog::filesSelected, dialog, [](const QStringList& paths) {
        remember(Setting::Folder, QFileInfo(paths.value(0)).path());
    });
    return dialog;
}

} // namespace

void askForFiles(QWidget* parent, const QString& title, std::function<void(QStringList)> chosen) {
    QFileDialog* dialog = makeDialog(parent, title);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, std::move(chosen));
    dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, std::function<void(QString)> chosen) {
    QFileDialog* dialog = makeDialog(parent, title);
    dialog->setFileMode(QFileDialog::Directory);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    dialog->open();
}

void askWhereToSave(QWidget* parent, const QString& title, const QString& suggested,
                    std::function<void(QString)> chosen, bool mayReplace) {
    QFileDialog* dialog = makeDialog(parent, title);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setOption(QFileDialog::DontConfirmOverwrite, !mayReplace);
    dialog->setDefaultSuffix(QFileInfo(suggested).suffix());
    dialog->selectFile(suggested);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, std::move(chosen));
    dialog->open();
}

void askForText(QWidget* parent, const QString& title, const QString& question,
                const QString& present, std::function<void(QString)> entered) {
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    dialog->setLabelText(question);
    dialog->setTextValue(present);
    dialog->resize(460, 0);
    QObject::connect(
        dialog, &QInputDialog::textValueSelected, parent,
        [entered = std::move(entered)](const QString& text) { entered(text.trimmed()); });
    dialog->open();
}

} // namespace triage::gui
