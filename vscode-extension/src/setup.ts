import * as vscode from "vscode";
import { explainFailure, OwnServer } from "./install";
import { locateServer } from "./locate";
import { findPython, pythonNeeded } from "./python";

const COST = "It downloads Python packages with pip, up to 420 MB in the extension's own storage, and then two language models, 830 MB in all.";

async function offer(show: typeof vscode.window.showErrorMessage, message: string, choices: Record<string, () => unknown>): Promise<void> {
  const choice = await show<string>(`TeachBS: ${message}`, ...Object.keys(choices));
  await (choice && choices[choice]());
}

const command = (name: string) => () => vscode.commands.executeCommand(name);
const restart = command("teachbs.restart");

/** Not on the settings page: in a remote window, that opens on a tab which does not have this setting. */
async function askForPath(configured: string): Promise<void> {
  const clean = (typed: string) => typed.trim().replace(/^"(.*)"$/, "$1"); // Windows copies a path with quotes.
  const typed = await vscode.window.showInputBox({
    title: "Use your own TeachBS server",
    prompt: "The full path of the program teachbs-lsp. Leave it empty to look on PATH.",
    value: configured,
    ignoreFocusOut: true,
    validateInput: (text) => (!clean(text) || locateServer(clean(text)) ? undefined : "There is no program at this path."),
  });
  if (typed !== undefined) {
    // A change of the setting restarts the server.
    const settings = vscode.workspace.getConfiguration("teachbs");
    await (clean(typed) === configured ? restart() : settings.update("serverPath", clean(typed) || undefined, vscode.ConfigurationTarget.Global));
  }
}

/** What the writer is told and asked when there is no server to start. Nothing is installed without a yes. */
export class Setup {
  private isInstalling = false;

  constructor(
    private readonly own: OwnServer,
    private readonly log: vscode.OutputChannel,
  ) {}

  async explainMissing(configured: string): Promise<void> {
    if (configured) {
      const choices = { "Change the Path": () => askForPath(configured), "Try Again": restart };
      await offer(vscode.window.showErrorMessage, `teachbs.serverPath (${configured}) is not a program.`, choices);
    } else if (!this.isInstalling) {
      const choices = { Install: this.installIfNeeded, "Use My Own": () => askForPath(configured) };
      await offer(vscode.window.showInformationMessage, `install the server that checks your text? ${COST}`, choices);
    }
  }

  async offerUpdate(): Promise<void> {
    const message = `this version of the extension comes with another server. Update it? ${COST}`;
    await offer(vscode.window.showInformationMessage, message, { Update: this.installIfNeeded });
  }

  async offerReinstall(): Promise<void> {
    await offer(vscode.window.showInformationMessage, `the server is installed. Install it afresh? ${COST}`, { Install: this.install });
  }

  /** Another window may have done it while the question was waiting. */
  private readonly installIfNeeded = () => (this.own.find()?.isCurrent ? restart() : this.install());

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
      const { message, canInstall } = pythonNeeded();
      const getPython = () => vscode.env.openExternal(vscode.Uri.parse("https://www.python.org/downloads/"));
      return canInstall ? fail(message, { "Get Python": getPython }) : () => offer(vscode.window.showErrorMessage, message, {});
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
      return restart;
    } catch (error) {
      this.log.appendLine(String(error).trim());
      const message = `the server could not be installed. ${explainFailure(error)}`;
      return cancelled.signal.aborted ? undefined : fail(message, { "Show Log": command("teachbs.showLog") });
    }
  };
}
