import { execFile } from "node:child_process";
import { createHash, randomBytes } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { inEnvironment } from "./locate";

const MARK = "installed-from"; // Written last, with the hash of the wheel.
const CLAIM = /^(.*)\.used-by-(\d+)-\w+$/; // A file beside a folder, which names the process of a window.
const REMOVAL = { recursive: true, force: true };
// The first that fits pip's output is the cause: without a network it goes on to say that a package does not exist.
const CAUSES: [RegExp, string][] = [
  [/No space left|not enough space|Disk quota exceeded/i, "The disk is full. Free some space, and try again."],
  [/CERTIFICATE_VERIFY_FAILED/, "The certificate of pypi.org is not trusted. If a company proxy signs it, set PIP_CERT to the company's certificates and restart VS Code."],
  [/ProxyError|connect to (the )?proxy/i, "Your proxy refused the connection. Have pypi.org and files.pythonhosted.org allowed, and try again."],
  [/Retrying \(|ConnectionError|Failed to connect|timed out|incomplete-download/i, "The Python package index cannot be reached. Connect to the network, and try again."],
  [/No matching distribution|ResolutionImpossible/, "A library that it needs is not available for this system. The log names it."],
];

/** `isCurrent` is false if it came with another version of the extension. */
interface Installed {
  folder: string;
  command: string;
  isCurrent: boolean;
}

const run = promisify(execFile);
const unique = () => randomBytes(4).toString("hex");

/** Why an install failed, in a writer's words where the cause is a usual one. */
export function explainFailure(error: unknown): string {
  const report = String(error).trim();
  return CAUSES.find(([sign]) => sign.test(report))?.[1] ?? report.slice(report.lastIndexOf("\n") + 1);
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Keeps every window from deleting `folder`, until the result is called or this window closes. */
function claim(folder: string): () => void {
  const file = `${folder}.used-by-${String(process.pid)}-${unique()}`;
  writeFileSync(file, "");
  return () => { rmSync(file, REMOVAL); };
}

/**
 * The server that the extension installs for itself, from the wheel that it carries. All windows share the storage, so
 * each try gets a new folder, and a folder stays while a window is filling it or running it.
 */
export class OwnServer {
  private release?: () => void;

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

  private get entries(): string[] {
    return existsSync(this.storage) ? readdirSync(this.storage).map((name) => join(this.storage, name)) : [];
  }

  /** The newest comes first. */
  private get installed(): Installed[] {
    return this.entries
      .flatMap((folder) => {
        try {
          const [hash, time] = [readFileSync(join(folder, MARK), "utf8"), statSync(join(folder, MARK)).mtimeMs];
          return existsSync(inEnvironment(folder, "python")) ? [{ folder, hash, time }] : [];
        } catch {
          return []; // It is unfinished, or another window is deleting it.
        }
      })
      .sort((one, other) => other.time - one.time)
      .map(({ folder, hash }) => ({ folder, command: inEnvironment(folder, "teachbs-lsp"), isCurrent: hash === this.hash }));
  }

  find(): Installed | undefined {
    const found = this.installed;
    return found.find((each) => each.isCurrent) ?? found.at(0);
  }

  /** Says which one this window runs from now on, if any. */
  use(server: Installed | undefined): void {
    const previous = this.release;
    try {
      this.release = server && claim(server.folder);
    } catch {
      this.release = undefined; // A full disk must not keep an installed server from starting.
    }
    previous?.();
  }

  /** Deletes what no window needs. What cannot be deleted now goes another time. */
  async tidy(): Promise<void> {
    const entries = this.entries;
    const claimed = entries.flatMap((entry) => {
      const match = CLAIM.exec(entry);
      return match && isAlive(Number(match[2])) ? [entry, match[1]] : [];
    });
    const kept = [...claimed, this.find()?.folder, this.installed.at(0)?.folder];
    const remove = async (entry: string) => {
      if (!CLAIM.test(entry)) {
        await rm(join(entry, MARK), REMOVAL); // First, so that no window starts half a server.
      }
      await rm(entry, REMOVAL);
    };
    await Promise.allSettled(entries.filter((entry) => !kept.includes(entry)).map(remove));
  }

  /** If it fails or is cancelled, it leaves nothing behind, and an earlier server stays. */
  async install(python: string, onOutput: (text: string) => void, signal?: AbortSignal): Promise<void> {
    await mkdir(this.storage, { recursive: true });
    const folder = join(this.storage, `server-${unique()}`);
    const release = claim(folder);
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
    } finally {
      release();
    }
    await this.tidy();
  }
}
