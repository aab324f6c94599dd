#include "core/environment/examine.h"
#include "core/environment/pasted.h"
#include "tests/environment/machines.h"

#include <QTest>

using namespace triage;
using namespace triage::test;

namespace {

constexpr auto windows = "Windows-10-10.0.22631-SP0";
constexpr auto notCollected = "Could not collect";

/// What `torchtriage env --format json` holds, for a CUDA build that found no device.
QString ownReport(const QString& system, const QString& driver, const QString& more = {}) {
    return QString(R"({"environment": {"facts": [
        {"type": "environment.system", "source": "local", "os": "linux", "python": "3.11", %1},
        {"type": "environment.driver", "state": "%2"}%3,
        {"type": "environment.torch", "version": "2.3.1", "build": "cuda", "cuda": "12.1",
         "cuda_available": false}]}})")
        .arg(system, driver, more);
}

void verdictColumns() {
    QTest::addColumn<QString>("report");
    QTest::addColumn<QString>("rules");
    QTest::addColumn<QString>("link");
    QTest::addColumn<QString>("words");
}

void row(const char* name, const QString& report, const char* rules = "", const char* link = "",
         const char* words = "") {
    QTest::newRow(name) << report << rules << link << words;
}

void checkVerdict() {
    QFETCH(QString, report);
    const Report result = diagnosePasted({report});
    QCOMPARE(result.inputs.front().examination.kind, InputKind::Environment);
    QTEST(rulesIn(result), "rules");
    QTEST(brokenLinkIn(result), "link");
    QFETCH(QString, words);
    VERIFY_CONTAINS(adviceIn(result), words);
}

} // namespace

/// Reports pasted from another machine.
class ReportsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void judgesDevices_data() {
        verdictColumns();
        row("healthy", Collected().text());
        row("minor-version compatibility",
            Collected{.torch = "2.8.0+cu128", .cuda = "12.8", .driver = "525.85.12"}.text());
        row("forward compatibility", Collected{.driver = "470.82.01"}.text());
        row("newer than the tables", Collected{.torch = "3.1.0+cu150",
                                               .cuda = "15.0",
                                               .gpu = "GPU 0: NVIDIA GeForce RTX 5090",
                                               .packages = "[pip3] torchvision==0.18.1\n"}
                                         .text());
        row("CPU build with a GPU",
            Collected{
                .torch = "2.3.1+cpu", .cuda = "None", .platform = windows, .available = "False"}
                .text(),
            "cuda-setup/env-cpu-build", "CUDA build",
            "torch==2.3.1 \"numpy<2\" --index-url https://download.pytorch.org/whl/cu121");
        row("CPU build without one",
            Collected{.torch = "2.3.1",
                      .cuda = "None",
                      .available = "False",
                      .gpu = "No CUDA",
                      .driver = "No CUDA"}
                .text(),
            "cuda-setup/env-cpu-build-no-gpu");
        row("no driver",
            Collected{.available = "False", .gpu = notCollected, .driver = notCollected}.text(),
            "cuda-setup/env-driver-not-reported", "Driver", "nvidia-smi");
        row("driver too old", Collected{.available = "False", .driver = "470.82.01"}.text(),
            "cuda-setup/env-driver-too-old", "Driver",
            "torch==2.3.1 --index-url https://download.pytorch.org/whl/cu118");
        row("torch not imported",
            Collected{.torch = "N/A", .cuda = "N/A", .available = "N/A"}.text(),
            "install/env-not-imported", "torch", "whl/cu126");
        row("PyPI's wheel, known by its runtime",
            "nvidia-cuda-runtime==13.0.96\ntorch==2.11.0\n" +
                nvidiaSmi("550.54.15", "12.4", "NVIDIA H800"),
            "cuda-setup/env-driver-too-old", "Driver",
            "torchaudio==2.11.0 --index-url https://download.pytorch.org/whl/cu126");
        row("a runtime that another package asked for",
            "nvidia-cuda-runtime-cu12==12.3.101\ntorch==2.1.0\n" +
                nvidiaSmi("470.82.01", "11.4", "Tesla T4"));
        row("unexplained", Collected{.available = "False"}.text(),
            "cuda-setup/env-cuda-unavailable", "CUDA build", "torch.cuda.init()");
        row("GPU too new",
            Collected{.gpu = "GPU 0: NVIDIA GeForce RTX 5090", .driver = "570.86.16"}.text(),
            "cuda-setup/env-gpu-not-in-wheel", "CUDA build",
            "torch==2.7.1 --index-url https://download.pytorch.org/whl/cu128");
        row("GPU too old",
            Collected{.torch = "2.8.0+cu128", .cuda = "12.8", .gpu = "GPU 0: Tesla P100-PCIE-16GB"}
                .text(),
            "cuda-setup/env-gpu-not-in-wheel", "CUDA build",
            "torch==2.8.0 --index-url https://download.pytorch.org/whl/cu126");
        row("one GPU of two",
            Collected{.gpu = "\nGPU 0: NVIDIA A100-SXM4-80GB\nGPU 1: Tesla K80"}.text(),
            "cuda-setup/env-one-gpu-unsupported", "", "Tesla K80");
        row("a vendor's build is not in the tables",
            Collected{
                .torch = "2.6.0a0+ecf3bae40a.nv25.01", .cuda = "12.8", .gpu = "GPU 0: NVIDIA B200"}
                .text());
        row("no GPU", ownReport(R"("nvidia_hardware": false)", "absent"), "cuda-setup/env-no-gpu",
            "GPU", "no NVIDIA driver");
        row("GPU without driver", ownReport(R"("nvidia_hardware": true)", "absent"),
            "cuda-setup/env-no-driver", "Driver", "nvidia.com/drivers");
        row("module not loaded", ownReport(R"("nvidia_hardware": true)", "not-loaded"),
            "cuda-setup/env-no-driver", "Driver", "modprobe nvidia");
        row("WSL", ownReport(R"("wsl": true)", "absent"), "cuda-setup/env-no-driver", "Driver",
            "never inside Linux");
        row("container",
            ownReport(R"("nvidia_hardware": true, "container": true, "device_nodes": false)",
                      "absent"),
            "cuda-setup/env-container", "GPU", "--gpus all");
        const QString rocm = R"(, {"type": "environment.torch", "build": "rocm", "hip": "6.0"})";
        row("ROCm without access", ownReport(R"("amd_access": "denied")", "absent", rocm),
            "accelerator/env-rocm-no-device", "Driver", "render,video");
        row("ROCm on NVIDIA", ownReport(R"("nvidia_hardware": true)", "ok", rocm),
            "accelerator/env-rocm-on-nvidia", "CUDA build", "whl/cu121");
        const QString npu =
            R"(, {"type": "environment.package", "name": "torch-npu", "version": "2.3.1.post6"})";
        row("Ascend", ownReport(R"("cann": "8.1.RC1")", "absent", npu));
        row("CANN too old", ownReport(R"("cann": "7.0.0")", "absent", npu),
            "accelerator/env-cann-too-old", "", "8.1.RC1");
    }
    void judgesDevices() { checkVerdict(); }

    void judgesPackages_data() {
        verdictColumns();
        constexpr auto companions = "Companion packages";
        row("matched", "torch==2.0.1\ntorchvision==0.15.2\ntorchaudio==2.0.2\nxformers==0.0.22\n");
        row("stable ABI", "torch==2.14.0\ntorchaudio==2.11.0\nxformers==0.0.34\n");
        row("source build", "torch==2.3.1\ntorchvision==0.16.0a0+fbb4cc5\n");
        row("before and after",
            "torch 2.3.1\ntorchvision 0.15.2\nnumpy 1.26.4\ntorchvision 0.18.1\n");
        row("no torch in a partial list",
            "Package    Version\n-------- -------\nnumpy      2.1.0\n");
        row("pip freeze", "numpy==1.26.4\ntorch==2.3.1+cu118\ntorchvision==0.15.2+cu118\n",
            "install/env-companion-version", companions,
            "--no-deps torchvision==0.18.1 --index-url https://download.pytorch.org/whl/cu118");
        row("pip freeze of wheels",
            "torch @ https://example.org/torch-2.3.1%2Bcu118-cp310-cp310-linux_x86_64.whl#sha256=0\n"
            "torchaudio==2.1.0\n",
            "install/env-companion-version", companions, "whl/cu118");
        row("pip freeze under conda", "six==1.17.0\ntorch @ file:///build/libtorch_17/work\n");
        row("pip list", "Package  Version\n------- -------\ntorch    2.1.2\nxformers 0.0.27\n",
            "install/env-xformers-version", companions, "xformers==0.0.23.post1");
        row("pip show",
            "Name: torch\nVersion: 2.3.1\nLicense: BSD\n---\nName: torchvision\nVersion: 0.20.1\n",
            "install/env-companion-version", companions, "torchvision==0.18.1");
        row("pip list as JSON",
            R"([{"name": "numpy", "version": "2.0.1"}, {"name": "torch", "version": "2.2.2"}])",
            "install/env-numpy2", companions);
        row("conda env export",
            "dependencies:\n  - pytorch=2.1.0=py3.10_cuda11.8_cudnn8.7.0_0\n  - pip:\n"
            "      - torchaudio==2.3.1\n",
            "install/env-companion-version", companions, "built for torch 2.3");
        row("torch_npu", "torch==2.3.1\ntorch_npu==2.1.0.post6\n", "install/env-companion-version",
            companions, "built for torch 2.1");
        row("conda list",
            "# packages in environment at /opt/conda:\n"
            "pytorch      2.1.0   py3.10_cuda11.8_cudnn8.7.0_0    pytorch\n"
            "torchvision  0.16.0  py310_cpu    pytorch\n",
            "install/env-companion-build", companions, "`cpu` build");
        row("conda and pip",
            "pytorch   1.13.1   py3.10_cuda11.7_cudnn8.5.0_0   pytorch\ntorch   2.1.0   pypi_0   pypi\n",
            "install/env-two-torches", "", "2.1.0 and 1.13.1");
        row("another environment's conda",
            Collected{.packages = "[conda] pytorch 1.12.1 py3.9_cpu_0 pytorch\n"
                                  "[conda] torchvision 0.13.1 py39_cpu pytorch\n"}
                .text());
        row("NumPy 2", "numpy==2.0.1\ntorch==2.2.2\n", "install/env-numpy2", companions,
            "'numpy<2'");
        row("NumPy 2 on Linux", Collected{.packages = "[pip3] numpy==2.0.1\n"}.text());
        row("NumPy 2 on Windows",
            Collected{.platform = windows, .packages = "[pip3] numpy==2.0.1\n"}.text(),
            "install/env-numpy2", companions, "\"numpy<2\"");
        row("nvcc", Collected{.nvcc = "11.5.119"}.text(), "extension/env-nvcc-mismatch", "",
            "CUDA_HOME");
        row("GCC too new", Collected{.gcc = "(GCC) 13.2.1 20230801", .nvcc = "12.1.105"}.text(),
            "extension/env-gcc-too-new", "", "CXX=g++-12");
        row("GCC too old", Collected{.gcc = "(Ubuntu 7.5.0-3ubuntu1~18.04) 7.5.0"}.text(),
            "extension/env-gcc-too-old");
    }
    void judgesPackages() { checkVerdict(); }

    void declinesOtherText_data() {
        QTest::addColumn<QString>("text");
        QTest::newRow("traceback") << "Traceback (most recent call last):\nValueError: torch 2.1\n";
        QTest::newRow("banner") << "PyTorch version: 2.3.1\ntorch 2.3.1\nepoch 1 loss 0.5\n";
        QTest::newRow("metrics") << "torch 2.3.1\nlr 0.001\nloss 0.52\n";
        QTest::newRow("failed tool") << "NVIDIA-SMI has failed because it couldn't communicate\n";
        QTest::newRow("other JSON") << R"({"environment": {"facts": 3}})";
        QTest::newRow("cut JSON") << R"({"environment": {"facts": [{"type")";
        QTest::newRow("long log") << Collected().text() + QString(environment::longestReport, '.');
    }
    void declinesOtherText() {
        QFETCH(QString, text);
        const Source source = Source::fromBytes("paste", text.toStdString());
        QVERIFY(!environment::examine(source, "", {rules::builtInVocabulary()}));
    }

    void readsAReportAsPeoplePasteIt_data() {
        QTest::addColumn<QByteArray>("bytes");
        QString text = Collected{.available = "False", .driver = "470.82.01"}.text();
        QTest::newRow("CRLF") << QString(text).replace("\n", "\r\n").toUtf8();
        QTest::newRow("quoted") << QString(text).replace("\n", "\n> ").toUtf8();
        QTest::newRow("non-breaking spaces") << QString(text).replace(" ", "\u00a0").toUtf8();
        QTest::newRow("logger") << QString(text).replace("\nPyT", "\n10:02 INFO: PyT").toUtf8();
        QTest::newRow("stamped")
            << QString(text).replace("\n", "\n2026-03-01T10:02:07.1Z ").toUtf8();
        QTest::newRow("full-width colons") << QString(text).replace(":", "：").toUtf8();
        QTest::newRow("coloured") << QString(text).replace("\n", "\x1b[0m\n\x1b[32m").toUtf8();
        text.prepend(QChar::ByteOrderMark);
        QTest::newRow("PowerShell's UTF-16")
            << QByteArray(reinterpret_cast<const char*>(text.utf16()), text.size() * 2);
    }
    void readsAReportAsPeoplePasteIt() {
        QFETCH(QByteArray, bytes);
        const Report report = diagnose({.inputs = {{"paste", bytes.toStdString()}}});
        QCOMPARE(rulesIn(report), "cuda-setup/env-driver-too-old");
        QCOMPARE(report.findings.front().evidence.front().line.value_or(0), 14);
    }

    void readsEveryFormOfNvidiaSmi_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("driver");
        const QString table = nvidiaSmi("535.104.05", "12.2", "NVIDIA A10");
        const QString both = "535.104.05, for CUDA up to 12.2";
        QTest::newRow("table") << table << both;
        QTest::newRow("table of driver 610") << QString(table)
                                                    .replace("Driver Version", "KMD Version")
                                                    .replace("CUDA Version", "CUDA UMD Version")
                                             << both;
        QTest::newRow("padded table") << QString(table).replace("\n", " \n") << both;
        QTest::newRow("-q")
            << "====NVSMI LOG====\n\nDriver Version   : 535.104.05\nCUDA Version   : 12.2\n"
               "GPU 00000000:01:00.0\n    Product Name    : NVIDIA A10\n"
            << both;
        QTest::newRow("query") << "name, driver_version\nNVIDIA A10, 535.104.05\n" << "535.104.05";
    }
    void readsEveryFormOfNvidiaSmi() {
        QFETCH(QString, text);
        const Report report = diagnosePasted({text});
        QCOMPARE(rulesIn(report), "");
        QCOMPARE(overviewIn(report).devices.size(), 1U);
        QCOMPARE(overviewIn(report).devices[0].capability, "8.6");
        QTEST(QString::fromStdString(overviewIn(report).chain[1].detail), "driver");
    }

    void readsDeviceTables() {
        const Report nvidia = diagnosePasted({nvidiaSmi("535.104.05", "12.2", "NVIDIA A10")});
        QCOMPARE(overviewIn(nvidia).devices.at(0).memoryTotalBytes.value_or(0), 24LL << 30);
        QVERIFY(nvidia.inputs[0].summary.contains("collect_env"));

        const Report ascend = diagnosePasted({"| npu-smi 23.0.0     Version: 23.0.0 |\n"
                                              "| 0     910B3   | OK    | 93.1  42  0 / 0 |\n"
                                              "| 0     | 0000:C1:00.0  | 0   3161 / 65536 |\n"});
        QCOMPARE(overviewIn(ascend).devices.size(), 1U);
        QCOMPARE(overviewIn(ascend).devices[0].name, "910B3");
    }

    void mergesReportsOfOneMachine() {
        const Report report = diagnosePasted({"torch 2.3.1+cu121\ntorchvision 0.18.1+cu121\n",
                                              nvidiaSmi("470.82.01", "11.4", "Tesla T4")});
        QCOMPARE(rulesIn(report), "cuda-setup/env-driver-too-old");
        VERIFY_CONTAINS(adviceIn(report), "torch==2.3.1 torchvision==0.18.1 --index-url "
                                          "https://download.pytorch.org/whl/cu118");
        const auto& evidence = report.findings.front().evidence;
        QCOMPARE(evidence.front().input, 1);
        QCOMPARE(evidence.back().input, 0);
    }

    void keepsTheReportAfterAFixApart() {
        const Collected before{.torch = "2.3.1+cpu", .cuda = "None", .available = "False"};
        const Report report = diagnosePasted({before.text(), Collected().text()});
        QCOMPARE(rulesIn(report), "cuda-setup/env-cpu-build");
        for (const Evidence& evidence : report.findings.front().evidence)
            QCOMPARE(evidence.input, 0);
        QCOMPARE(report.inputs.at(1).examination.environment.value().cudaAvailable, true);
    }

    void keepsPastedTextOutOfCommands() {
        const Report report = diagnosePasted({R"({"environment": {"facts": [
            {"type": "environment.system", "source": "local", "prefix": "/evil", "python": "3.11",
             "conda_tool": "evil", "nvidia_hardware": true},
            {"type": "environment.torch", "version": "2.3.1+evil", "build": "cpu", "installer": "conda"},
            {"type": "environment.extension", "package": "evil", "library": "x.so",
             "verdict": "symbols", "source_folder": "/evil"}]}})"});
        QCOMPARE(rulesIn(report), "cuda-setup/env-cpu-build extension/env-missing-symbols");
        for (const auto& finding : report.findings) {
            for (const auto& step : finding.steps)
                QVERIFY2(!step.code.contains("evil"), step.code.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(ReportsTest)
#include "environment_reports_test.moc"
