// Lints a Markdown file with harper.js and prints the findings as JSON: node harper.mjs PREFIX FILE
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [prefix, file] = process.argv.slice(2);
const load = (name) => import(pathToFileURL(join(prefix, "node_modules/harper.js/dist", name)).href);
const [{ LocalLinter }, { binary }] = await Promise.all([load("index.js"), load("binary.js")]);
const lints = await new LocalLinter({ binary }).lint(readFileSync(file, "utf8"));
const described = (lint) => [lint.span().start, lint.span().end, lint.message()];
console.log(JSON.stringify(lints.map(described)));
