import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Status } from "./protocol";
import { ScoreFetcher } from "./scores";

const SCORED_UNASKED_BELOW_WORDS = 2000;
const CHECKING_SHOWN_AFTER_MS = 300; // A keystroke is checked sooner, and must not make the item flicker.

export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("teachbs", vscode.StatusBarAlignment.Right, 100);
  private readonly fetcher = new ScoreFetcher();
  private status?: Status;
  private score?: { uri: string; version: number; overall: number };
  private timer?: NodeJS.Timeout;

  constructor() {
    this.item.name = "TeachBS";
  }

  show(client: LanguageClient | undefined, status: Status | undefined): void {
    const sameDocument = this.status?.uri === status?.uri;
    this.status = status;
    clearTimeout(this.timer);
    if (status?.state === "checking" && sameDocument) {
      this.timer = setTimeout(this.render, CHECKING_SHOWN_AFTER_MS);
      return;
    }
    this.render();
    if (client && status?.state === "idle" && status.words && status.words < SCORED_UNASKED_BELOW_WORDS) {
      void this.fetchScore(client);
    }
  }

  async fetchScore(client: LanguageClient): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    const scores = document && (await this.fetcher.fetch(client, document));
    if (document && scores && scores.overall !== null) {
      this.score = { uri: document.uri.toString(), version: scores.version, overall: scores.overall };
      this.render();
    }
  }

  private readonly render = (): void => {
    const { status, score, item } = this;
    if (!status) {
      item.hide();
      return;
    }
    item.command = "teachbs.showLog";
    item.tooltip = status.message ?? "Show the log";
    if (status.state === "error") {
      item.text = "$(error) TeachBS";
    } else if (status.state !== "idle") {
      item.text = `$(sync~spin) TeachBS: ${status.state}`;
    } else if (status.skipped) {
      item.text = "$(debug-pause) TeachBS: off";
      item.tooltip = "This file is paused or excluded, or is code. Click to resume a paused file.";
      item.command = "teachbs.togglePause";
    } else {
      const count = status.findings ?? 0;
      const isSmall = !!status.words && status.words < SCORED_UNASKED_BELOW_WORDS; // Its new score is on the way.
      const known = score?.uri === status.uri && (isSmall || score.version === status.version);
      const findings = `${String(count)} finding${count === 1 ? "" : "s"}`;
      item.text = `$(${count ? "edit" : "check"}) TeachBS: ${findings}${known ? ` · score ${score.overall.toFixed(0)}` : ""}`;
      item.tooltip = known ? "The overall score is out of 100. Click to list the findings." : "Click to score this document";
      item.command = known ? "workbench.actions.view.problems" : "teachbs.score";
    }
    item.show();
  };

  dispose(): void {
    clearTimeout(this.timer);
    this.item.dispose();
  }
}
