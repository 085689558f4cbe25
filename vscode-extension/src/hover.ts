import * as vscode from "vscode";

/** VS Code shows a diagnostic's message above the hover, whose first paragraph says the same. */
export function withoutRepeat(document: vscode.TextDocument, hover: vscode.Hover | null | undefined): vscode.Hover | null | undefined {
  const [contents] = hover?.contents ?? [];
  if (contents instanceof vscode.MarkdownString) {
    const [first, ...rest] = contents.value.split("\n\n");
    const message = first.replace(/\\(.)/g, "$1");
    const shown = vscode.languages.getDiagnostics(document.uri).filter((each) => hover?.range?.intersection(each.range));
    if (shown.some((each) => each.message === message)) {
      contents.value = rest.join("\n\n");
    }
  }
  return hover;
}
