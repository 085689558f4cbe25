import { readFile } from "node:fs/promises";
import { join } from "node:path";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification } from "vscode-languageclient/node";
import { HeatMap } from "./heatMap";
import { initProject } from "./init";
import { OwnServer } from "./install";
import { locateServer } from "./locate";
import { Manifest } from "./manifest";
import { Status, visibleNotification } from "./protocol";
import { visibleRange } from "./scores";
import { Server } from "./server";
import { Setup } from "./setup";
import { StatusBar } from "./statusBar";

const WHY_SKIPPED = {
  paused: "checking is paused for this file.",
  excluded: "this file matches “exclude” in teachbs.toml or in the settings.",
  code: "turn on the setting teachbs.codeComments to check comments in code.",
};

let stop: (() => Promise<void>) | undefined;

const configuredPath = () => vscode.workspace.getConfiguration("teachbs").inspect<string>("serverPath")?.globalValue ?? "";
const tell = (message: string) => void vscode.window.showInformationMessage(`TeachBS: ${message}`);

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const log = vscode.window.createOutputChannel("TeachBS");
  const server = new Server(context.extension.packageJSON as Manifest, log, onChange);
  const own = new OwnServer(join(context.globalStorageUri.fsPath, "servers"), context.asAbsolutePath("dist"));
  const setup = new Setup(own, log);
  const statusBar = new StatusBar(server);
  const heatMap = new HeatMap();
  stop = () => server.use(undefined);

  function refresh(editor: vscode.TextEditor): void {
    const [client, status, range] = [server.running, server.statusOf(editor.document), visibleRange(editor)];
    if (client && status && range) {
      void client.sendNotification(visibleNotification, { uri: status.uri, range: client.code2ProtocolConverter.asRange(range) });
    }
    void heatMap.paint(status && !status.skipped ? client : undefined, editor);
  }

  function onChange(status?: Status): void {
    vscode.window.visibleTextEditors.filter((editor) => !status || server.statusOf(editor.document) === status).forEach(refresh);
    statusBar.update();
  }

  async function restart(): Promise<void> {
    const theirs = locateServer(configuredPath());
    const ours = theirs || configuredPath() ? undefined : own.find();
    if (!theirs && !ours?.isCurrent) {
      void (ours ? setup.offerUpdate() : setup.explainMissing(configuredPath()));
    }
    own.use(ours);
    await server.use(theirs ?? ours?.command);
    void own.tidy();
  }

  function install(): void {
    const theirs = locateServer(configuredPath());
    if (theirs) {
      tell(`the server is already installed, at ${theirs}.`);
    }
    if (server.state === "missing") {
      void restart();
    } else if (!theirs) {
      void setup.offerReinstall();
    }
  }

  /** A notebook has no active text while its cells are drawn, so one Markdown cell stands for it. */
  function activeDocument(): vscode.TextDocument | undefined {
    const cells = vscode.window.activeNotebookEditor?.notebook.getCells().map((cell) => cell.document) ?? [];
    return [vscode.window.activeTextEditor?.document, ...cells].find((document) => document && server.reads(document));
  }

  /** A command for the active document. Where it cannot work, it says why or mends the cause. */
  function onDocument(run: (document: vscode.TextDocument, uri: string) => unknown, worksWhilePaused = false) {
    return () => {
      const document = activeDocument();
      const status = document && server.statusOf(document);
      const reason = status?.skipped && (status.reason ?? "paused");
      if (server.state === "missing" || server.state === "stopped") {
        return restart();
      } else if (!document || !status) {
        tell(document ? "the server is starting." : "open a file of prose, such as Markdown or plain text.");
      } else if (reason && !(reason === "paused" && worksWhilePaused)) {
        tell(WHY_SKIPPED[reason]);
      } else {
        return run(document, status.uri);
      }
    };
  }

  function onText(run: (editor: vscode.TextEditor, uri: string) => unknown) {
    return onDocument((document, uri) => {
      const editor = vscode.window.activeTextEditor;
      return editor?.document === document ? run(editor, uri) : vscode.window.showInformationMessage("TeachBS: edit a Markdown cell first.");
    });
  }

  function atCursor(command: string) {
    return onText(({ selection: { active } }, uri) =>
      vscode.commands.executeCommand(command, { uri, position: { line: active.line, character: active.character } }),
    );
  }

  function showHeatMap(enabled: boolean): void {
    heatMap.enabled = enabled;
    onChange();
  }

  async function onConfiguration(change: vscode.ConfigurationChangeEvent): Promise<void> {
    if (change.affectsConfiguration("teachbs.heatMap")) {
      showHeatMap(vscode.workspace.getConfiguration("teachbs").get("heatMap", false));
    }
    if (change.affectsConfiguration("teachbs.serverPath")) {
      await restart();
    } else if (change.affectsConfiguration("teachbs")) {
      await server.running?.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
    }
  }

  const commands: Record<string, () => unknown> = {
    restart,
    install,
    init: () => {
      const command = locateServer(configuredPath()) ?? own.find()?.command;
      return command ? initProject(command) : restart();
    },
    showLog: () => { log.show(); },
    toggleHeatMap: () => {
      showHeatMap(!heatMap.enabled);
      return heatMap.enabled && onDocument(() => undefined)();
    },
    togglePause: onDocument((_, uri) => vscode.commands.executeCommand("teachbs.pause", { uri }), true),
    showAlternatives: atCursor("teachbs.alternatives"),
    rephraseSentence: atCursor("teachbs.rephrase"),
    fixSureFindings: onDocument((_, uri) => vscode.commands.executeCommand("teachbs.fixAll", { uri })),
    listSilenced: onDocument((_, uri) => vscode.commands.executeCommand("teachbs.silenced", { uri })),
    score: onText(({ document }) => statusBar.fetchScore(document)),
    openSample: async () => {
      const content = await readFile(context.asAbsolutePath("walkthrough/sample.md"), "utf8");
      await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language: "markdown", content }));
    },
  };
  context.subscriptions.push(
    log,
    server,
    statusBar,
    heatMap,
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`teachbs.${name}`, run)),
    vscode.workspace.onDidChangeConfiguration(onConfiguration),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidCloseTextDocument((document) => { server.forget(document); }),
    vscode.workspace.onDidChangeTextDocument(() => { statusBar.update(); }),
    vscode.window.onDidChangeTextEditorVisibleRanges((event) => { refresh(event.textEditor); }),
    vscode.window.onDidChangeVisibleTextEditors((editors) => { editors.forEach(refresh); }),
    vscode.window.onDidChangeActiveTextEditor(() => { statusBar.update(); }),
  );
  await restart();
}

export async function deactivate(): Promise<void> {
  await stop?.();
}
