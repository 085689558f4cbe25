import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Scores, scoresRequest } from "./protocol";

/** Asks for scores. A new question cancels the last, and an answer about older text counts as none. */
export class ScoreFetcher {
  private pending?: vscode.CancellationTokenSource;

  async fetch(client: LanguageClient, document: vscode.TextDocument, range?: vscode.Range): Promise<Scores | undefined> {
    this.pending?.cancel();
    const { token } = (this.pending = new vscode.CancellationTokenSource());
    const convert = client.code2ProtocolConverter;
    const params = { uri: convert.asUri(document.uri), range: range && convert.asRange(range), words: !!range };
    try {
      const scores = await client.sendRequest(scoresRequest, params, token);
      return scores?.version === document.version ? scores : undefined;
    } catch {
      return undefined; // The text changed or the server stopped; the next status asks again.
    }
  }
}

export function visibleRange(editor: vscode.TextEditor): vscode.Range | undefined {
  return editor.visibleRanges.length ? editor.visibleRanges.reduce((all, range) => all.union(range)) : undefined;
}
