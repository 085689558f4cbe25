import { execFile } from "node:child_process";
import { arch, platform, release } from "node:os";
import { promisify } from "node:util";
import { programsNamed } from "./locate";

// Those for which onnxruntime has wheels. One that has been out for a while is the likeliest to have every other wheel.
const VERSIONS = ["3.13", "3.12", "3.11", "3.14"];
const MACOS_13 = 22; // Darwin's number for it.
const PROBE = "import ensurepip, json, platform, sys; assert sys.maxsize > 2**32; print(json.dumps([sys.executable, '%d.%d' % sys.version_info[:2], platform.machine()]))";
const THIS_SYSTEM = { platform: platform() as string, release: release(), arch: arch() };

function versionsFor(system: typeof THIS_SYSTEM): string[] {
  const darwin = system.platform === "darwin" ? parseInt(system.release) : undefined;
  if (darwin === undefined || (darwin > MACOS_13 && system.arch === "arm64")) {
    return VERSIONS;
  }
  return darwin < MACOS_13 ? [] : VERSIONS.filter((version) => version !== "3.14");
}

/** What to tell a writer for whom `findPython` found none. `canInstall` is false if no Python would help. */
export function pythonNeeded(system = THIS_SYSTEM): { message: string; canInstall: boolean } {
  const versions = versionsFor(system);
  if (!versions.length) {
    return { message: "the server needs macOS 13 or later.", canInstall: false };
  }
  const [oldest, ...later] = [...versions].sort();
  const how = system.platform === "linux" ? "with its venv module (on Debian and Ubuntu, the package python3-venv)" : "from python.org";
  const message = `the server needs 64-bit Python ${oldest} to ${later[later.length - 1]}. Install one, such as ${versions[0]}, ${how}, then restart VS Code.`;
  return { message, canInstall: true };
}

/** The path of a Python that can make a virtual environment, and for which pip will find every dependency. */
export async function findPython(env = process.env, system = THIS_SYSTEM): Promise<string | undefined> {
  const versions = versionsFor(system);
  // Windows has no python3.13 on PATH, and its launcher, py, starts the newest Python unless it is told otherwise.
  const commands = [...versions.flatMap((version) => [[`python${version}`], ["py", `-${version}`]]), ["python3"], ["python"]];
  const options = { env: { ...env, PYTHON_MANAGER_AUTOMATIC_INSTALL: "false" } }; // Or py might download one unasked.
  for (const [name, ...flags] of commands) {
    for (const program of programsNamed(name, env)) {
      try {
        const { stdout } = await promisify(execFile)(program, [...flags, "-I", "-c", PROBE], options);
        const [path, version, machine] = JSON.parse(stdout) as string[];
        // By its own processor: a Mac also runs a Python that was built for Intel.
        if (versionsFor({ ...system, arch: machine }).includes(version)) {
          return path;
        }
      } catch {
        continue; // It is absent, 32-bit, or without venv.
      }
    }
  }
  return undefined;
}
