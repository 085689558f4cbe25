import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { ScoreFetcher, visibleRange } from "./scores";

const LEVELS = [1, 2, 3, 4];

/** Tints the visible words by adjusted loss. The colours are theme colours, declared in package.json. */
export class HeatMap implements vscode.Disposable {
  enabled = vscode.workspace.getConfiguration("teachbs").get("heatMap", false);
  private readonly fetchers = new WeakMap<vscode.TextEditor, ScoreFetcher>();
  private readonly tints = LEVELS.map((level) =>
    vscode.window.createTextEditorDecorationType({
      backgroundColor: new vscode.ThemeColor(`teachbs.heat${String(level)}`),
      borderRadius: "3px",
      rangeBehavior: vscode.DecorationRangeBehavior.ClosedClosed,
    }),
  );

  async paint(client: LanguageClient, editor: vscode.TextEditor, skipped: boolean): Promise<void> {
    const range = visibleRange(editor);
    const wanted = () => this.enabled && !skipped;
    const fetcher = this.fetchers.get(editor) ?? new ScoreFetcher();
    this.fetchers.set(editor, fetcher);
    const scores = wanted() && range ? await fetcher.fetch(client, editor.document, range) : undefined;
    if (wanted() && !scores) {
      return;
    }
    const words = wanted() && scores ? scores.sentences.flatMap((sentence) => sentence.words) : [];
    this.tints.forEach((tint, index) => {
      const ranges = words.filter((word) => word.heat === LEVELS[index]).map((word) => word.range);
      editor.setDecorations(
        tint,
        ranges.map((each) => client.protocol2CodeConverter.asRange(each)),
      );
    });
  }

  dispose(): void {
    for (const tint of this.tints) {
      tint.dispose();
    }
  }
}
