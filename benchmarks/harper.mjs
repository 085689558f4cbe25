// Prints the seconds that harper.js takes to lint a file, after warming up: node harper.mjs PREFIX FILE
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [prefix, file] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(join(prefix, "node_modules/harper.js/dist", name)).href);
const [{ LocalLinter }, { binary }] = await Promise.all([load("index.js"), load("binary.js")]);
const linter = new LocalLinter({ binary });
await linter.lint("She go to school every day.");
const text = readFileSync(file, "utf8");
const started = performance.now();
await linter.lint(text);
console.log((performance.now() - started) / 1000);
