import { accessSync, constants, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join } from "node:path";

const SUFFIX = process.platform === "win32" ? ".exe" : "";
const NAME = `teachbs-lsp${SUFFIX}`;
const SCRIPTS = process.platform === "win32" ? "Scripts" : "bin";

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function inEnvironment(folder: string, program: string): string {
  return join(folder, SCRIPTS, program + SUFFIX);
}

/** The `teachbs` command that was installed with a server. */
export function commandBeside(server: string): string | undefined {
  return [realpathSync(server), server].map((path) => join(dirname(path), `teachbs${SUFFIX}`)).find(isProgram);
}

/** The places on PATH where `name` might be. Windows hides its Store programs from stat, so only running one tells. */
export function programsNamed(name: string, env = process.env): string[] {
  const paths = (env.PATH ?? "").split(delimiter).map((folder) => join(folder, name + SUFFIX));
  return paths.filter((path) => isAbsolute(path) && (SUFFIX || isProgram(path)));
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
