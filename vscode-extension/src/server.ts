import { homedir } from "node:os";
import * as vscode from "vscode";
import { ApplyWorkspaceEditRequest, LanguageClient, MessageType, ShowMessageNotification, ShowMessageParams, ShowMessageRequest, ShowMessageRequestParams, State } from "vscode-languageclient/node";
import { withFixAllOnSave } from "./fixAll";
import { withoutRepeat } from "./hover";
import { languagesOf, Manifest } from "./manifest";
import { applyEdit, CELL, CellFindings } from "./notebooks";
import { Status, statusNotification } from "./protocol";
import { explicitSettings } from "./settings";

const SCHEMES = ["file", "untitled", "vscode-scm"];
const CHANGE_MARK = "⟦";
const ROW_CHARACTERS = 70;
const MARKDOWN_CELLS = { scheme: CELL, language: "markdown" };

/** The server process, and the last status that it gave for each document. */
export class Server implements vscode.Disposable {
  state: "missing" | "starting" | "running" | "stopped" = "starting";
  private client?: LanguageClient;
  private readonly statuses = new Map<string, Status>();
  private readonly selector;
  private readonly cellFindings = new CellFindings(() => this.client?.diagnostics);

  /** `onChange` gets a new status, or nothing when the state has changed. */
  constructor(
    private readonly manifest: Manifest,
    private readonly log: vscode.OutputChannel,
    private readonly onChange: (status?: Status) => void,
  ) {
    this.selector = [...SCHEMES.flatMap((scheme) => languagesOf(manifest).map((language) => ({ scheme, language }))), MARKDOWN_CELLS];
  }

  get running(): LanguageClient | undefined {
    return this.state === "running" ? this.client : undefined;
  }

  reads(document: vscode.TextDocument): boolean {
    return vscode.languages.match(this.selector, document) > 0;
  }

  statusOf(document: vscode.TextDocument): Status | undefined {
    return this.statuses.get(document.uri.toString());
  }

  forget(document: vscode.TextDocument): void {
    this.statuses.delete(document.uri.toString());
  }

  dispose(): void {
    this.cellFindings.dispose();
  }

  /** Stops any server that is running, and starts `command` if there is one. */
  async use(command: string | undefined): Promise<void> {
    const old = this.client;
    const client = (this.client = command ? this.connect(command) : undefined);
    this.enter(client ? "starting" : "missing");
    await old?.dispose().catch(() => undefined); // One that never started has nothing to stop.
    if (client === this.client) {
      await client?.start().catch(() => undefined); // It shows its own message.
    }
  }

  private enter(state: Server["state"]): void {
    this.state = state;
    if (state !== "running") {
      this.statuses.clear();
      this.cellFindings.clear();
    }
    void vscode.commands.executeCommand("setContext", "teachbs.hasServer", state !== "missing");
    this.onChange();
  }

  private connect(command: string): LanguageClient {
    const client = new LanguageClient(
      "teachbs",
      "TeachBS",
      { command, args: ["--stdio"], options: { cwd: homedir() } },
      {
        documentSelector: this.selector,
        outputChannel: this.log,
        initializationOptions: vscode.workspace.isTrusted ? undefined : { untrustedWorkspace: true },
        middleware: {
          workspace: { configuration: ({ items }) => items.map((item) => explicitSettings(this.manifest, item.scopeUri)) },
          provideHover: async (document, position, token, next) => withoutRepeat(document, await next(document, position, token)),
          provideCodeActions: (document, range, context, token, next) => next(document, range, withFixAllOnSave(document, context), token),
          handleDiagnostics: (uri, diagnostics, next) => { next(uri, this.cellFindings.toShow(uri, diagnostics)); },
        },
      },
    );
    client.onDidChangeState(({ newState }) => {
      if (client === this.client) {
        this.enter(newState === State.Running ? "running" : newState === State.Starting ? "starting" : "stopped");
      }
    });
    client.onNotification(ShowMessageNotification.type, tell);
    client.onRequest(ShowMessageRequest.type, pick);
    client.onRequest(ApplyWorkspaceEditRequest.type, async ({ edit }) => ({ applied: await applyEdit(client, edit) }));
    client.onNotification(statusNotification, (status) => {
      if (client === this.client) {
        this.statuses.set(status.uri, status);
        this.onChange(status);
      }
    });
    return client;
  }
}

function faultNotifier(type: MessageType) {
  return type === MessageType.Error ? vscode.window.showErrorMessage : type === MessageType.Warning ? vscode.window.showWarningMessage : undefined;
}

/** A fault says what to do about it, and VS Code cuts a notification to one line unless it has a button. */
function tell({ type, message }: ShowMessageParams) {
  void (faultNotifier(type)?.<string>(message, "OK") ?? vscode.window.showInformationMessage(message));
}

/** A fault is a notification with buttons. Any other question is a list, since buttons would cut the words short. */
async function pick({ type, message, actions = [] }: ShowMessageRequestParams) {
  const titles = actions.map((action) => action.title);
  const show = faultNotifier(type);
  const title = await (show ? show<string>(message, ...titles) : vscode.window.showQuickPick(titles, { placeHolder: message }));
  // The list cuts off a long row, and a rewrite must not be taken unread. A dialog shows it whole.
  const isCutOff = title?.includes(CHANGE_MARK) && title.length > ROW_CHARACTERS;
  if (isCutOff && !(await vscode.window.showInformationMessage("Use this rewrite?", { modal: true, detail: title }, "Use It"))) {
    return null;
  }
  return actions.find((action) => action.title === title) ?? null;
}
