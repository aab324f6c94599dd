#include "tests/gui/driver.h"

#include "app/gui/base/language.h"
#include "app/gui/base/settings.h"
#include "app/gui/base/theme.h"
#include "app/gui/samples.h"
#include "core/system/locations.h"

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMimeData>
#include <QStandardPaths>
#include <QTest>
#include <QWindow>

namespace triage::gui {

bool eventually(const std::function<bool()>& condition) {
    return QTest::qWaitFor(condition, 60'000);
}

std::filesystem::path settingsFile() {
    return configFolder() / "window-v1.ini";
}

void WindowTest::init() {
    // Run by hand too, a test must not touch the developer's own settings.
    QStandardPaths::setTestModeEnabled(
        !qEnvironmentVariable("XDG_CONFIG_HOME").contains("/tests/"));
    std::filesystem::remove(settingsFile());
    remember(Setting::Language, "en");
    remember(Setting::Theme, "light");
    applyTheme();
}

void WindowTest::cleanup() {
    Task::waitForWorkers();
}

Driver::Driver() : workspace(applyLanguage()), window(workspace) {
    window.resize(1280, 720);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window))
        qFatal("the window did not open");
}

bool Driver::paste(const QString& text) {
    QApplication::clipboard()->setText(text);
    press(QKeySequence::Paste);
    return answered();
}

bool Driver::drop(const std::vector<std::string>& paths) {
    QList<QUrl> urls;
    for (const std::string& path : paths)
        urls << QUrl::fromLocalFile(QString::fromStdString(path));
    QMimeData held;
    held.setUrls(urls);
    const QPoint place = window.rect().center();
    const Qt::DropActions offered = Qt::CopyAction | Qt::MoveAction;
    QDropEvent entering(place, offered, &held, Qt::LeftButton, Qt::ShiftModifier,
                        QEvent::DragEnter);
    QDropEvent dropping(place, offered, &held, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(window.windowHandle(), &entering);
    QApplication::sendEvent(window.windowHandle(), &dropping);
    return entering.isAccepted() && dropping.dropAction() == Qt::CopyAction && answered();
}

void Driver::press(const QKeySequence& keys) {
    window.activateWindow();
    if (eventually([this] { return window.isActiveWindow(); }))
        QTest::keySequence(window.windowHandle(), keys);
}

bool Driver::click(const QString& caption) {
    return eventually([&] {
        for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->isEnabled() &&
                (button->text().startsWith(caption) || button->accessibleName() == caption)) {
                QTest::mouseClick(button, Qt::LeftButton, {}, {6, button->height() / 2});
                return true;
            }
        }
        return false;
    });
}

bool Driver::openSample(int index) {
    return click(samples(Language::English).at(index).title) && answered();
}

bool Driver::trigger(const QString& menuEntry) {
    for (QAction* action : window.findChildren<QAction*>()) {
        if (action->isEnabled() && action->text().remove('&') == menuEntry) {
            action->trigger();
            return true;
        }
    }
    return false;
}

bool Driver::chooseFile(const std::string& path) {
    if (!eventually([this] { return shown<QFileDialog>() != nullptr; }))
        return false;
    QDialog* dialog = shown<QFileDialog>();
    dialog->findChild<QLineEdit*>("fileNameEdit")->setText(QString::fromStdString(path));
    dialog->accept();
    return dialog->isHidden();
}

bool Driver::answered() {
    const Session& session = workspace.session;
    const bool done = eventually([&] { return !session.diagnosis().isRunning(); });
    QApplication::processEvents();
    return done && session.answer();
}

void Driver::settle() {
    workspace.monitor.setWatched(false);
    Task::waitForWorkers();
    QApplication::processEvents();
}

QString Driver::words(const QWidget* part) const {
    QStringList found;
    for (const QLabel* caption : (part ? part : &window)->findChildren<QLabel*>()) {
        if (caption->isVisible())
            found << caption->text();
    }
    return found.join('\n');
}

bool Driver::comesToSay(const QString& text, const QWidget* part) const {
    const bool said = eventually([&] { return words(part).contains(text); });
    if (!said)
        qWarning().noquote() << "The window says:" << words(part);
    return said;
}

} // namespace triage::gui
