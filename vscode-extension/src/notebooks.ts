import * as vscode from "vscode";
import { LanguageClient, TextDocumentEdit, WorkspaceEdit } from "vscode-languageclient/node";

export const CELL = "vscode-notebook-cell";

const notebookPaths = (tabs: readonly vscode.Tab[]) =>
  tabs.flatMap(({ input }) => (input instanceof vscode.TabInputNotebook ? [input.uri.path] : []));

/** VS Code keeps a notebook open for a while after its last tab has closed, so the server still reports on its cells. */
export class CellFindings implements vscode.Disposable {
  private readonly known = new Map<string, vscode.Diagnostic[]>();
  private readonly closed = new Set<string>();
  private readonly watcher;

  constructor(collection: () => vscode.DiagnosticCollection | undefined) {
    this.watcher = vscode.window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
      const open = notebookPaths(vscode.window.tabGroups.all.flatMap((group) => group.tabs));
      const paths = notebookPaths([...opened, ...closed]);
      paths.forEach((path) => this.closed[open.includes(path) ? "delete" : "add"](path));
      for (const [name, diagnostics] of this.known) {
        const uri = vscode.Uri.parse(name);
        if (paths.includes(uri.path)) {
          collection()?.set(uri, this.toShow(uri, diagnostics));
        }
      }
    });
  }

  toShow(uri: vscode.Uri, diagnostics: vscode.Diagnostic[]): vscode.Diagnostic[] {
    if (uri.scheme !== CELL || !diagnostics.length) {
      this.known.delete(uri.toString());
      return diagnostics;
    }
    this.known.set(uri.toString(), diagnostics);
    return this.closed.has(uri.path) ? [] : diagnostics;
  }

  clear(): void {
    this.known.clear();
  }

  dispose(): void {
    this.watcher.dispose();
  }
}

function rewritten(cell: vscode.NotebookCell, edits: vscode.TextEdit[]): vscode.NotebookEdit {
  const { document } = cell;
  const text = [...edits]
    .sort((one, other) => other.range.start.compareTo(one.range.start))
    .reduce(
      (all, { range, newText }) => all.slice(0, document.offsetAt(range.start)) + newText + all.slice(document.offsetAt(range.end)),
      document.getText(),
    );
  const data = new vscode.NotebookCellData(cell.kind, text, document.languageId);
  data.metadata = cell.metadata;
  return vscode.NotebookEdit.replaceCells(new vscode.NotebookRange(cell.index, cell.index + 1), [data]);
}

/**
 * VS Code does not draw a Markdown cell again when its text is edited from outside, and keeps an undo history for each
 * cell. So an edit that reaches beyond the cell with the cursor replaces whole cells, which is one step of the notebook's.
 */
export async function applyEdit(client: LanguageClient, sent: WorkspaceEdit): Promise<boolean> {
  const edit = await client.protocol2CodeConverter.asWorkspaceEdit(sent);
  const versions = new Map(vscode.workspace.textDocuments.map((document) => [document.uri.toString(), document.version]));
  const targets = (sent.documentChanges ?? []).filter((change) => TextDocumentEdit.is(change)).map((change) => change.textDocument);
  if (targets.some(({ uri, version }) => version !== versions.get(client.protocol2CodeConverter.asUri(uri).toString()))) {
    return false;
  }
  const cells = vscode.workspace.notebookDocuments.flatMap((notebook) => notebook.getCells()).filter((cell) => edit.has(cell.document.uri));
  if (cells.every((cell) => cell.document === vscode.window.activeTextEditor?.document)) {
    return vscode.workspace.applyEdit(edit);
  }
  const whole = new vscode.WorkspaceEdit();
  whole.set(cells[0].notebook.uri, cells.map((cell) => rewritten(cell, edit.get(cell.document.uri))));
  return vscode.workspace.applyEdit(whole);
}
