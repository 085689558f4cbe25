import * as vscode from "vscode";
import { Status } from "./protocol";
import { ScoreFetcher } from "./scores";
import { Server } from "./server";
import { describe, Look, Score, WITHOUT_STATUS } from "./statusText";

const SCORED_UNASKED_BELOW_WORDS = 2000;
const CHECKING_SHOWN_AFTER_MS = 300; // A keystroke is checked sooner, and must not make the item flicker.

const isSmall = (status: Status) => !!status.words && status.words < SCORED_UNASKED_BELOW_WORDS;

/** The state of the active document. A score belongs to one status, so any change of text or settings ends it. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("teachbs", vscode.StatusBarAlignment.Right, 100);
  private readonly scores = new WeakMap<Status, Score>();
  private shown?: Status;
  private timer?: NodeJS.Timeout;

  constructor(private readonly server: Server) {
    this.item.name = "TeachBS";
  }

  update(isPatient = true): void {
    clearTimeout(this.timer);
    const document = vscode.window.activeTextEditor?.document;
    let status = document && this.server.statusOf(document);
    if (!document || !status) {
      this.shown = undefined;
      this.draw(document && this.server.reads(document) ? WITHOUT_STATUS[this.server.state] : undefined);
      return;
    }
    if (status.state === "checking" && isPatient && this.shown?.uri === status.uri) {
      this.timer = setTimeout(() => { this.update(false); }, CHECKING_SHOWN_AFTER_MS);
      status = this.shown;
    }
    this.shown = status;
    const isCurrent = status === this.server.statusOf(document) && status.version === document.version;
    if (isCurrent && isSmall(status) && !this.scores.has(status)) {
      void this.fetchScore(document);
    }
    this.draw(describe(status, isCurrent ? this.scores.get(status) : isSmall(status) ? "pending" : undefined));
  }

  async fetchScore(document: vscode.TextDocument): Promise<void> {
    const client = this.server.running;
    const asked = this.server.statusOf(document);
    if (client && asked) {
      this.scores.set(asked, "pending");
      this.update();
      const scores = await new ScoreFetcher().fetch(client, document);
      // A check that was under way has ended by now: the server scores at a lower priority.
      const status = asked.state === "idle" ? asked : this.server.statusOf(document);
      this.scores.set(scores && status ? status : asked, scores?.overall);
      this.update();
    }
  }

  private draw(look: Look | undefined): void {
    if (look) {
      Object.assign(this.item, look).show();
    } else {
      this.item.hide();
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.item.dispose();
  }
}
