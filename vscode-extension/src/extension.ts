import { homedir } from "node:os";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, LanguageClient } from "vscode-languageclient/node";
import { HeatMap } from "./heatMap";
import { withoutRepeat } from "./hover";
import { locateServer } from "./locate";
import { Status, statusNotification, visibleNotification } from "./protocol";
import { visibleRange } from "./scores";
import { explicitSettings } from "./settings";
import { StatusBar } from "./statusBar";

const SCHEMES = ["file", "untitled", "vscode-scm"];

let client: LanguageClient | undefined;

async function explainMissingServer(configured: string): Promise<void> {
  const cause = configured ? `teachbs.serverPath (${configured}) is not a program` : "teachbs-lsp is not installed";
  const advice = "Install it with “pipx install FOLDER”, where FOLDER is a TeachBS checkout, or give its full path in the settings.";
  const choice = await vscode.window.showErrorMessage(`TeachBS: ${cause}. ${advice}`, "Try again", "Open settings");
  if (choice === "Try again") {
    await vscode.commands.executeCommand("teachbs.restart");
  } else if (choice) {
    await vscode.commands.executeCommand("workbench.action.openSettings", "teachbs.serverPath");
  }
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("TeachBS");
  const statusBar = new StatusBar();
  const heatMap = new HeatMap();
  const statuses = new Map<string, Status>();
  const { activationEvents } = context.extension.packageJSON as { activationEvents: string[] };
  const languages = activationEvents.filter((event) => event.startsWith("onLanguage:")).map((event) => event.split(":")[1]);

  const statusOf = (editor?: vscode.TextEditor) => editor && statuses.get(editor.document.uri.toString());

  function refresh(editor: vscode.TextEditor): void {
    const status = statusOf(editor);
    const range = visibleRange(editor);
    if (client?.isRunning() && status && range) {
      void client.sendNotification(visibleNotification, { uri: status.uri, range: client.code2ProtocolConverter.asRange(range) });
      void heatMap.paint(client, editor, status.skipped ?? false);
    }
  }

  function onStatus(status: Status): void {
    statuses.set(status.uri, status);
    vscode.window.visibleTextEditors.filter((editor) => statusOf(editor) === status).forEach(refresh);
    if (statusOf(vscode.window.activeTextEditor) === status) {
      statusBar.show(client, status);
    }
  }

  async function restart(): Promise<void> {
    await deactivate();
    statuses.clear();
    statusBar.show(undefined, undefined);
    const configured = vscode.workspace.getConfiguration("teachbs").inspect<string>("serverPath")?.globalValue ?? "";
    const command = locateServer(configured);
    if (!command) {
      void explainMissingServer(configured);
      return;
    }
    client = new LanguageClient(
      "teachbs",
      "TeachBS",
      { command, args: ["--stdio"], options: { cwd: homedir() } },
      {
        documentSelector: SCHEMES.flatMap((scheme) => languages.map((language) => ({ scheme, language }))),
        outputChannel: log,
        middleware: {
          workspace: { configuration: ({ items }) => items.map((item) => explicitSettings(item.scopeUri)) },
          provideHover: async (document, position, token, next) => withoutRepeat(document, await next(document, position, token)),
        },
      },
    );
    client.onNotification(statusNotification, onStatus);
    await client.start();
  }

  function showHeatMap(enabled: boolean): void {
    heatMap.enabled = enabled;
    vscode.window.visibleTextEditors.forEach(refresh);
  }

  async function onConfiguration(change: vscode.ConfigurationChangeEvent): Promise<void> {
    if (change.affectsConfiguration("teachbs.heatMap")) {
      showHeatMap(vscode.workspace.getConfiguration("teachbs").get("heatMap", false));
    }
    if (change.affectsConfiguration("teachbs.serverPath")) {
      await restart();
    } else if (change.affectsConfiguration("teachbs")) {
      await client?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
    }
  }

  const commands: Record<string, () => unknown> = {
    restart,
    showLog: () => { log.show(); },
    toggleHeatMap: () => { showHeatMap(!heatMap.enabled); },
    togglePause: () => {
      const status = statusOf(vscode.window.activeTextEditor);
      return status && vscode.commands.executeCommand("teachbs.pause", { uri: status.uri });
    },
    score: () => {
      const options = { location: vscode.ProgressLocation.Window, title: "TeachBS: scoring" };
      return vscode.window.withProgress(options, async () => client && statusBar.fetchScore(client));
    },
  };
  context.subscriptions.push(
    log,
    statusBar,
    heatMap,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`teachbs.${name}`, run)),
    vscode.workspace.onDidChangeConfiguration(onConfiguration),
    vscode.workspace.onDidCloseTextDocument((document) => statuses.delete(document.uri.toString())),
    vscode.window.onDidChangeTextEditorVisibleRanges((event) => { refresh(event.textEditor); }),
    vscode.window.onDidChangeVisibleTextEditors((editors) => { editors.forEach(refresh); }),
    vscode.window.onDidChangeActiveTextEditor((editor) => { statusBar.show(client, statusOf(editor)); }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  await running?.dispose().catch(() => undefined); // One that never started has nothing to stop.
}
