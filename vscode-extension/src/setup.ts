import * as vscode from "vscode";
import { findPython, OLDEST_PYTHON, OwnServer } from "./install";

const COST = "It downloads Python packages with pip, up to 400 MB in the extension's own storage, and then two language models, 830 MB in all.";

async function offer(show: typeof vscode.window.showErrorMessage, message: string, choices: Record<string, () => unknown>): Promise<void> {
  const choice = await show<string>(`TeachBS: ${message}`, ...Object.keys(choices));
  await (choice && choices[choice]());
}

const command = (name: string, ...args: string[]) => () => vscode.commands.executeCommand(name, ...args);
const openSettings = command("workbench.action.openSettings", "teachbs.serverPath");

/** What the writer is told and asked when there is no server to start. Nothing is installed without a yes. */
export class Setup {
  private isInstalling = false;

  constructor(
    private readonly own: OwnServer,
    private readonly log: vscode.OutputChannel,
  ) {}

  async explainMissing(configured: string): Promise<void> {
    if (configured) {
      const choices = { "Open Settings": openSettings, "Try Again": command("teachbs.restart") };
      await offer(vscode.window.showErrorMessage, `teachbs.serverPath (${configured}) is not a program.`, choices);
    } else if (!this.isInstalling) {
      const choices = { Install: this.install, "Use My Own": openSettings };
      await offer(vscode.window.showInformationMessage, `install the server that checks your text? ${COST}`, choices);
    }
  }

  async offerUpdate(): Promise<void> {
    const message = `this version of the extension comes with another server. Update it? ${COST}`;
    await offer(vscode.window.showInformationMessage, message, { Update: this.install });
  }

  async offerReinstall(): Promise<void> {
    await offer(vscode.window.showInformationMessage, `the server is installed. Install it afresh? ${COST}`, { Install: this.install });
  }

  private readonly install = async (): Promise<void> => {
    if (this.isInstalling) {
      return;
    }
    this.isInstalling = true;
    const options = { location: vscode.ProgressLocation.Notification, title: "Installing TeachBS", cancellable: true };
    const next = await vscode.window.withProgress(options, this.attempt);
    this.isInstalling = false;
    await next?.();
  };

  /** Returns what to do once the progress has gone. */
  private readonly attempt = async (progress: vscode.Progress<{ message: string }>, token: vscode.CancellationToken) => {
    const fail = (message: string, more: Record<string, () => unknown>) => () =>
      offer(vscode.window.showErrorMessage, message, { ...more, "Try Again": this.install });
    const cancelled = new AbortController();
    token.onCancellationRequested(() => { cancelled.abort(); });
    const python = await findPython();
    if (!python) {
      const advice = "Install it from python.org (on Debian and Ubuntu, the package python3-venv), then restart VS Code.";
      const getPython = () => vscode.env.openExternal(vscode.Uri.parse("https://www.python.org/downloads/"));
      return fail(`the server needs 64-bit Python ${OLDEST_PYTHON} or later. ${advice}`, { "Get Python": getPython });
    }
    const onOutput = (text: string) => {
      this.log.append(text);
      const step = /^(Collecting [\w.-]+|Installing collected packages)/m.exec(text);
      if (step) {
        progress.report({ message: step[1] });
      }
    };
    try {
      await this.own.install(python, onOutput, cancelled.signal);
      return command("teachbs.restart");
    } catch (error) {
      const report = String(error).trim();
      this.log.appendLine(report);
      const cause = report.slice(report.lastIndexOf("\n") + 1);
      return cancelled.signal.aborted ? undefined : fail(`the server could not be installed. ${cause}`, { "Show Log": command("teachbs.showLog") });
    }
  };
}
