#include "app/gui/answer/finding_card.h"
#include "app/gui/environment/gpu_view.h"
#include "app/gui/evidence/log_view.h"
#include "core/system/locations.h"
#include "tests/environment/machines.h"
#include "tests/gui/driver.h"

#include <QCheckBox>
#include <QComboBox>
#include <QTest>

using namespace triage;
using namespace triage::gui;
using namespace triage::test;

namespace {

QString notCompiledIn(const std::string& prefix) {
    return QString(R"(Traceback (most recent call last):
  File "%1/lib/python3.11/site-packages/torch/cuda/__init__.py", line 284, in _lazy_init
    raise AssertionError("Torch not compiled with CUDA enabled")
AssertionError: Torch not compiled with CUDA enabled
)")
        .arg(prefix.c_str());
}

bool checked(const Driver& user) {
    return eventually([&] {
        return user.workspace.monitor.report().has_value() && user.shown("verdict") != nullptr;
    });
}

QString panelOf(const Driver& user) {
    return user.words(user.shown("environment"));
}

} // namespace

/// The docked panel, with stand-ins for the driver and for a CUDA build of libtorch.
class TestWindowEnvironment : public WindowTest {
    Q_OBJECT

    std::unique_ptr<Scratch> m_home;

    std::string activate(const std::string& torch, const std::string& cuda = {}) const {
        std::string prefix = writeEnvironment(*m_home, "env", torch, cuda);
        qputenv("VIRTUAL_ENV", prefix.c_str());
        return prefix;
    }

private Q_SLOTS:
    void init() {
        m_home = std::make_unique<Scratch>();
        isolate(*m_home);
        WindowTest::init();
    }

    void aChosenRealCpuBuildIsSaidToHaveNoCudaAndIsRemembered() {
        const std::string prefix = bytesOf(fixture("window/prefix.txt"));
        {
            Driver user;
            auto* choice = user.shown<QComboBox>("Environment");
            QTest::keyClick(choice, Qt::Key_End);
            QVERIFY(user.chooseFile(prefix));
            QVERIFY(checked(user));
            QVERIFY(user.words(user.shown("brokenLink")).contains("this build has no CUDA"));
            QVERIFY(user.words(user.shown("brokenLink")).contains("Breaks here"));
        }
        const Driver user;
        QCOMPARE(user.workspace.monitor.chosen(), prefix);
        QVERIFY(user.comesToSay("this build has no CUDA"));
    }

    void withNoActiveEnvironmentOneThatWasFoundIsAClickAway() {
        const std::string prefix = writeEnvironment(*m_home, ".virtualenvs/aaa", "2.3.1+cpu");
        Driver user;
        QVERIFY(user.click("Check aaa"));
        QCOMPARE(user.workspace.monitor.chosen(), prefix);
        QVERIFY(user.comesToSay("this build has no CUDA"));
    }

    void aCudaBuildWithNoDriverIsToldApart() {
        activate("2.3.1+cu121", "12.1");
        qputenv("STAND_IN_NVML", "init=9");
        Driver user;
        QVERIFY(checked(user));
        QVERIFY2(user.words(user.shown("verdict")).contains(QRegularExpression("driver|GPU")),
                 qPrintable(panelOf(user)));
        QVERIFY(!panelOf(user).contains("has no CUDA"));
        QVERIFY(user.click("What to do"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).family, "cuda-setup");
        QVERIFY(user.shown("step"));
    }

    void aWorkingGpuIsShownLiveOnlyWhileThePanelIs() {
        activate("2.3.1+cu121", "12.1");
        qputenv("STAND_IN_TORCH", "available");
        Driver user;
        QVERIFY(user.comesToSay("No fault found"));
        QVERIFY(user.comesToSay("Use 20%"));
        const QString gpu = user.words(user.shown<GpuView>());
        for (const char* part : {"Stand-in GPU", "3.0 GiB of 24.0 GiB", "61 °C", "PID 4000"})
            QVERIFY2(gpu.contains(part), qPrintable(gpu));
        user.press(QKeySequence("Ctrl+2"));
        Task::waitForWorkers(); // Would never return if the polling went on.
    }

    void aCrashingDriverCostsOnlyItsProbe() {
        activate("2.3.1+cu121", "12.1");
        qputenv("STAND_IN_NVML", "crash=1");
        qputenv("STAND_IN_TORCH", "crash");
        const Driver user;
        QVERIFY(checked(user));
        QVERIFY(user.words(user.shown("brokenLink")).contains("Driver"));
    }

    void aLogFromThisEnvironmentIsJoinedToItAndTheReinstallIsNoticed() {
        const std::string prefix = activate("2.3.1+cpu");
        Driver user;
        QVERIFY(user.paste(notCompiledIn(prefix)));
        QVERIFY(user.comesToSay("Proven", user.shown("Diagnosis")));
        QVERIFY(user.shown<QCheckBox>("inCase")->isChecked());
        QVERIFY(user.words(user.shown<FindingCard>()).contains("pip install"));

        qputenv("STAND_IN_TORCH", "available");
        activate("2.3.1+cu121", "12.1");
        m_home->write(inSite("env", "torch-2.3.1+cu121.dist-info/INSTALLER"), "pip");
        QVERIFY(user.comesToSay("No fault found"));
    }

    void aLogFromElsewhereIsJoinedOnlyOnRequest() {
        activate("2.3.1+cpu");
        Driver user;
        QVERIFY(checked(user));
        QVERIFY(user.paste(notCompiledIn("/on/a/server")));
        QCOMPARE(user.report().inputs.size(), 1U);
        QVERIFY(user.click("It ran on this machine"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).confidence, Confidence::Proven);
        QVERIFY(user.click("Part of this case"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().inputs.size(), 1U);
    }

    void aLogFromWindowsAsksForThatMachinesReportAndIsKeptApartFromThisOne() {
        activate("2.3.1+cpu");
        Driver user;
        QVERIFY(checked(user));
        QVERIFY(user.drop({dataFile("samples/cpu_build.log").string()}));
        QVERIFY(user.words(user.shown("slot")).contains("collect_env"));
        QVERIFY(user.click("What to do"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().inputs.size(), 1U);
        QCOMPARE(user.report().inputs[0].examination.kind, InputKind::Environment);
        QVERIFY(user.click("Back to the case"));
        QVERIFY(user.answered());
        QVERIFY(!user.workspace.session.given().environment);
    }

    void anExtensionIsProvenAtFaultAndThenRebuilt() {
        activate("2.2.1+cu121", "12.1");
        qputenv("STAND_IN_TORCH", "available");
        const auto install = [this](const std::string& build) {
            m_home->write(inSite("env", "detectron2/__init__.py"), "");
            m_home->write(inSite("env", "detectron2/_C.so"), bytesOf(standIns() + '/' + build));
        };
        install("gcc7.so");
        Driver user;
        QVERIFY(user.click("Importing detectron2"));
        QVERIFY(user.click("It ran on this machine"));
        QVERIFY(user.answered());
        QCOMPARE(user.report().findings.at(0).rule, "extension/env-old-compiler");
        QCOMPARE(user.report().findings.at(0).confidence, Confidence::Proven);

        install("fitting.so");
        m_home->write(inSite("env", "detectron2-0.6.dist-info/INSTALLER"), "pip");
        QVERIFY(user.comesToSay("No fault found"));
    }

    void aReportFromAfterTheReinstallIsSaidToBeSound() {
        const std::string windows = "Windows-10-10.0.22631-SP0";
        Driver user;
        QVERIFY(user.drop({dataFile("samples/cpu_build.log").string()}));
        QVERIFY(user.paste(Collected{
            .torch = "2.3.1+cpu", .cuda = "None", .platform = windows, .available = "False"}
                               .text()));
        QCOMPARE(user.report().findings.at(0).confidence, Confidence::Proven);
        QVERIFY(user.paste(Collected{.platform = windows}.text()));
        QVERIFY(user.comesToSay("No error or warning was found in Pasted text 2"));
    }

    void anotherMachinesReportCanBePasted() {
        Driver user;
        QVERIFY(user.paste(Collected{.available = "False", .driver = "470.82"}.text()));
        QVERIFY(user.words(user.shown("Evidence")).contains("Breaks here"));
        QVERIFY(user.words(user.shown<FindingCard>()).contains("470.82"));

        const Evidence quoted = user.report().findings.at(0).evidence.at(0);
        QVERIFY(user.click(user.shown<QAbstractButton>("evidence")->text()));
        QCOMPARE(user.shown<LogView>()->currentLine(), quoted.line.value() - 1);
    }
};

QTEST_MAIN(TestWindowEnvironment)
#include "test_window_environment.moc"
