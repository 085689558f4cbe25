// Prints harper.js's findings for a JSON list of [text, is Markdown] on standard input: node harper_findings.mjs PREFIX
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const load = (name) => import(pathToFileURL(join(process.argv[2], "node_modules/harper.js/dist", name)).href);
const [{ LocalLinter, SuggestionKind }, { binary }] = await Promise.all([load("index.js"), load("binary.js")]);
const linter = new LocalLinter({ binary });
const results = [];
for (const [text, isMarkdown] of JSON.parse(readFileSync(0, "utf8"))) {
  const lints = await linter.lint(text, { language: isMarkdown ? "markdown" : "plaintext" });
  results.push(
    lints.map((lint) => {
      const kept = (each) => (each.kind() === SuggestionKind.InsertAfter ? lint.get_problem_text() : "");
      return [lint.span().start, lint.span().end, lint.suggestions().map((each) => kept(each) + each.get_replacement_text())];
    }),
  );
}
console.log(JSON.stringify(results));
