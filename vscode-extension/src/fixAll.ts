import * as vscode from "vscode";
import { CELL } from "./notebooks";

const OURS = vscode.CodeActionKind.SourceFixAll.append("teachbs");

function isNamedOnSave(document: vscode.TextDocument): boolean {
  const section = vscode.workspace.getConfiguration(document.uri.scheme === CELL ? "notebook" : "editor", document);
  const kinds = section.get<string[] | Record<string, string | boolean | undefined> | null>("codeActionsOnSave") ?? [];
  return Array.isArray(kinds) ? kinds.includes(OURS.value) : ["explicit", "always", true].includes(kinds[OURS.value] ?? false);
}

/**
 * The server fixes prose only for its own kind. Where a wider one is set too, as for a linter, VS Code sends only that.
 * So does its Fix All command, which the writer runs on purpose.
 */
export function withFixAllOnSave(document: vscode.TextDocument, context: vscode.CodeActionContext): vscode.CodeActionContext {
  const isWanted =
    context.triggerKind === vscode.CodeActionTriggerKind.Automatic
      ? context.only?.contains(OURS) && isNamedOnSave(document)
      : context.only?.value === vscode.CodeActionKind.SourceFixAll.value;
  return isWanted ? { ...context, only: OURS } : context;
}
