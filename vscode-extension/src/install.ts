import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { inEnvironment, programsNamed } from "./locate";

export const OLDEST_PYTHON = "3.11";
// A Python that has been out for a while is the likeliest to have a wheel of every dependency.
const PYTHONS = ["python3.13", "python3.12", "python3.11", "python3.14", "python3", "python", "py"];
const IS_SUPPORTED = `import ensurepip, sys; assert sys.version_info >= (${OLDEST_PYTHON.replace(".", ", ")}) and sys.maxsize > 2**32`;
const MARK = "installed-from"; // Written last, with the hash of the wheel.
const REMOVAL = { recursive: true, force: true };

const run = promisify(execFile);

/** A 64-bit Python that is new enough and can make a virtual environment. */
export async function findPython(env = process.env): Promise<string | undefined> {
  for (const python of PYTHONS.flatMap((name) => programsNamed(name, env))) {
    if (await run(python, ["-I", "-c", IS_SUPPORTED]).catch(() => undefined)) {
      return python;
    }
  }
  return undefined;
}

/** The server that the extension installs for itself, from the wheel that it carries. Each try gets a new folder. */
export class OwnServer {
  constructor(
    private readonly storage: string,
    private readonly wheels: string,
  ) {}

  private get wheel(): string {
    return join(this.wheels, readdirSync(this.wheels).find((name) => name.endsWith(".whl")) ?? "missing.whl");
  }

  private get hash(): string {
    return createHash("sha256").update(readFileSync(this.wheel)).digest("hex");
  }

  private get folders(): string[] {
    return existsSync(this.storage) ? readdirSync(this.storage).map((name) => join(this.storage, name)) : [];
  }

  /** `isCurrent` is false if it came with another version of the extension. */
  find(): { command: string; isCurrent: boolean } | undefined {
    const found = this.folders
      .filter((folder) => existsSync(join(folder, MARK)) && existsSync(inEnvironment(folder, "python")))
      .map((folder) => ({
        command: inEnvironment(folder, "teachbs-lsp"),
        isCurrent: readFileSync(join(folder, MARK), "utf8") === this.hash,
      }));
    return found.find((each) => each.isCurrent) ?? found.at(0);
  }

  /** If it fails or is cancelled, it leaves nothing behind, and an earlier server stays. */
  async install(python: string, onOutput: (text: string) => void, signal?: AbortSignal): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const folder = await mkdtemp(join(this.storage, "server-"));
    async function step(program: string, ...args: string[]): Promise<void> {
      const running = run(program, ["-I", "-u", "-m", ...args], { cwd: dirname(folder), signal });
      const closed = new Promise((resolve) => running.child.on("close", resolve));
      running.child.stdout?.on("data", onOutput);
      await running.finally(() => closed);
    }
    try {
      await step(python, "venv", folder);
      await step(inEnvironment(folder, "python"), "pip", "install", "--no-input", "--no-cache-dir", "--only-binary=:all:", "--disable-pip-version-check", this.wheel);
      await writeFile(join(folder, MARK), this.hash);
    } catch (error) {
      await rm(folder, REMOVAL);
      throw error;
    }
    // Windows keeps the files of a server that is running. They go after the next install.
    await Promise.allSettled(this.folders.filter((each) => each !== folder).map((each) => rm(each, REMOVAL)));
  }
}
