import * as vscode from "vscode";
import { commandBeside } from "./locate";

/** Runs `teachbs init` as a task, whose terminal takes the answer and stays open to show what comes next. */
export async function initProject(server: string): Promise<void> {
  const [folders, program] = [vscode.workspace.workspaceFolders ?? [], commandBeside(server)];
  if (!folders.length || !program) {
    const cause = program ? "open your project's folder first." : `there is no teachbs command beside ${server}.`;
    void vscode.window.showInformationMessage(`TeachBS: ${cause}`);
    return;
  }
  const folder = folders.length > 1 ? await vscode.window.showWorkspaceFolderPick() : folders[0];
  if (folder) {
    const execution = new vscode.ProcessExecution(program, ["init"], { cwd: folder.uri.fsPath });
    const task = new vscode.Task({ type: "process" }, folder, "Set up this project", "TeachBS", execution, []);
    task.presentationOptions = { focus: true, clear: true, echo: false };
    await vscode.tasks.executeTask(task);
  }
}
