import * as vscode from "vscode";

const CLIENT_ONLY = new Set(["serverPath", "heatMap", "trace"]);

/** Only what the user set: a default sent from here would override the project's teachbs.toml. */
export function explicitSettings(scopeUri: string | undefined): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration("teachbs", scopeUri ? vscode.Uri.parse(scopeUri) : null);
  const settings: Record<string, unknown> = {};
  for (const key of Object.keys(configuration)) {
    const levels = CLIENT_ONLY.has(key) ? undefined : configuration.inspect(key);
    if ((levels?.workspaceFolderValue ?? levels?.workspaceValue ?? levels?.globalValue) !== undefined) {
      settings[key] = configuration.get(key);
    }
  }
  return settings;
}
