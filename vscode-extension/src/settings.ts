import * as vscode from "vscode";
import { Manifest } from "./manifest";

const CLIENT_ONLY = new Set(["serverPath", "heatMap", "trace"]);
const USER_ONLY = /"(?:teachbs\.)?rephrase/i; // A key, at any depth, that no workspace may set.

/** Only what the user chose. Each default means "from the project", and is never sent. */
export function explicitSettings(manifest: Manifest, scopeUri: string | undefined): Record<string, unknown> {
  const configuration = vscode.workspace.getConfiguration("teachbs", scopeUri ? vscode.Uri.parse(scopeUri) : null);
  const settings: Record<string, unknown> = {};
  for (const key of Object.keys(configuration).filter((each) => !CLIENT_ONLY.has(each))) {
    const declared = manifest.contributes.configuration.properties[`teachbs.${key}`];
    // VS Code restricts only declared settings, and the server knows other spellings of them, and overrides.
    const merged = configuration.get(key);
    const mayBeTheirs = vscode.workspace.isTrusted && !USER_ONLY.test(JSON.stringify({ [key]: merged }));
    const value = declared || mayBeTheirs ? merged : configuration.inspect(key)?.globalValue;
    if (typeof value !== "function" && JSON.stringify(value) !== JSON.stringify(declared?.default)) {
      settings[key] = value;
    }
  }
  return settings;
}
