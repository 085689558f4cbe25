import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";

const NAME = process.platform === "win32" ? "teachbs-lsp.exe" : "teachbs-lsp";
const SCRIPTS = process.platform === "win32" ? "Scripts" : "bin";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The server: the configured one, or else the first on PATH or where pipx and uv put it. */
export function locateServer(configured: string, env = process.env, home = homedir()): string | undefined {
  const environments = [".local/pipx/venvs", ".local/share/pipx/venvs", "pipx/venvs", ".local/share/uv/tools"];
  const folders = [
    ...(env.PATH ?? "").split(delimiter),
    env.PIPX_BIN_DIR,
    env.UV_TOOL_BIN_DIR,
    env.XDG_BIN_HOME,
    join(home, ".local", "bin"),
    ...environments.map((folder) => join(home, folder, "teachbs-lsp", SCRIPTS)),
  ].filter((folder) => folder !== undefined);
  const wanted = configured.replace(/^~(?=[/\\])/, () => home) || NAME;
  const candidates = /[/\\]/.test(wanted) ? [wanted] : folders.map((folder) => join(folder, wanted));
  // A relative path would be looked up in the workspace, which must not choose the executable.
  return candidates.find((path) => isAbsolute(path) && isProgram(path));
}
