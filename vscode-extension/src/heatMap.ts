import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { ScoreFetcher, visibleRange } from "./scores";

const LEVELS = [1, 2, 3, 4];

/** Tints the visible words by adjusted loss. The colours are theme colours, declared in package.json. */
export class HeatMap implements vscode.Disposable {
  private isOn = false;
  private readonly sign = vscode.window.createStatusBarItem("teachbs.heatMap", vscode.StatusBarAlignment.Right, 99.9);
  private readonly fetchers = new WeakMap<vscode.TextEditor, ScoreFetcher>();
  private readonly tints = LEVELS.map((level) =>
    vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor(`teachbs.heat${String(level)}`),
      borderRadius: "3px",
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  );

  constructor() {
    this.sign.name = "TeachBS Heat Map";
    this.sign.text = "$(flame) Heat map";
    this.sign.tooltip = "The more a word is tinted, the less TeachBS expected it. Click to turn the heat map off.";
    this.sign.command = "teachbs.toggleHeatMap";
    this.enabled = vscode.workspace.getConfiguration("teachbs").get("heatMap", false);
  }

  get enabled(): boolean {
    return this.isOn;
  }

  set enabled(isOn: boolean) {
    this.isOn = isOn;
    this.sign[isOn ? "show" : "hide"]();
  }

  /** Without a client, it takes the tints away. */
  async paint(client: LanguageClient | undefined, editor: vscode.TextEditor): Promise<void> {
    const range = visibleRange(editor);
    const wanted = () => this.enabled && client;
    const fetcher = this.fetchers.get(editor) ?? new ScoreFetcher();
    this.fetchers.set(editor, fetcher);
    const scores = this.enabled && client && range ? await fetcher.fetch(client, editor.document, range) : undefined;
    if (wanted() && !scores) {
      return;
    }
    const words = wanted() && scores ? scores.sentences.flatMap((sentence) => sentence.words) : [];
    this.tints.forEach((tint, index) => {
      const ranges = words.filter((word) => word.heat === LEVELS[index]).map((word) => word.range);
      editor.setDecorations(
        tint,
        ranges.map((each) => new vscode.Range(each.start.line, each.start.character, each.end.line, each.end.character)),
      );
    });
  }

  dispose(): void {
    this.sign.dispose();
    for (const tint of this.tints) {
      tint.dispose();
    }
  }
}
