package dev.referent.cli;

import dev.referent.app.install.CudaInstaller;
import dev.referent.base.Variables;
import dev.referent.tensor.CudaBuild;
import dev.referent.tensor.Libtorch;
import java.io.PrintWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "install",
        description = {
            "Installs what an NVIDIA GPU needs: referent install cuda.",
            "",
            "Fetches " + CudaBuild.NAME + " (2.8 GB, and 4.4 GB unpacked) and checks it against pinned SHA-256 sums."
                    + " Stopped, it resumes. It goes to ~/.cache/referent, or " + CudaBuild.FOLDER_VARIABLE
                    + ", where later commands find it. " + Libtorch.VARIABLE + " wins over it.",
            "",
            "It needs Linux on x86-64, NVIDIA's driver " + CudaBuild.OLDEST_DRIVER + " or newer, and a card of "
                    + CudaBuild.CARDS + ". A machine with no GPU can install it too.",
            ""
        })
final class InstallCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "cuda", description = "What to install.")
    private String part;

    @Option(
            names = "--from",
            paramLabel = "URL|DIR",
            description = "A package index as pip reads it, or a folder of the wheels, on a server or on this machine."
                    + " Default: " + CudaInstaller.DEFAULT_SOURCE)
    private String source = CudaInstaller.DEFAULT_SOURCE;

    @Option(names = "--skip-gpu-check", description = "Install even if it cannot run on this machine's card.")
    private boolean skipGpuCheck;

    @Option(names = "--remove", description = "Delete it, and any unfinished download.")
    private boolean remove;

    @Override
    public void run() {
        if (!part.equalsIgnoreCase("cuda")) {
            throw new ParameterException(spec.commandLine(), "Only cuda can be installed.");
        }
        PrintWriter out = spec.commandLine().getOut();
        var terminal = new Terminal(spec.commandLine().getErr());
        var installer = new CudaInstaller(System.getenv(), terminal);
        String where = " in " + installer.folder() + ".";
        if (remove) {
            out.println(
                    installer.remove()
                            ? "Removed " + installer.folder() + "."
                            : "There is no " + CudaBuild.NAME + where);
            return;
        }
        try {
            out.println(
                    installer.install(source, !skipGpuCheck)
                            ? "Installed " + CudaBuild.NAME + where
                            : CudaBuild.NAME + " is already installed" + where);
        } finally {
            terminal.clear();
        }
        if (Variables.first(System.getenv(), Libtorch.VARIABLE).isPresent()) {
            terminal.note("Warning: " + Libtorch.VARIABLE + " is set, and wins. Unset it to use this build.");
        }
    }
}
