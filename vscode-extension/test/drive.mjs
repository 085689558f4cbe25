// Drives VS Code as a writer would: node drive.mjs URL CHROMIUM SCREENSHOTS FOLDER PYTHON REPHRASE_URL
// FOLDER holds `project`, `user`, `config`, and `bin`, which is all of PATH. The server writes `pid` there, and fails if it sees `broken`.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { answer, command, drive, findings, hover, notice, page, pointAt, quickFix, shoot, status, summon, tinted } from "./workbench.mjs";

const [folder, python, rephraseUrl] = process.argv.slice(5);
const inProject = (name) => join(folder, "project", name);
const configure = (text) => writeFileSync(inProject("teachbs.toml"), text);
const signal = (name) => process.kill(Number(readFileSync(join(folder, "pid"), "utf8")), name);
const line = (text) => page.locator(".view-line", { hasText: text });
const row = (text) => page.locator(".quick-input-list .monaco-list-row", { hasText: text });
const SCORED = /TeachBS: \d+ findings? · score \d+/;

async function useOwn() {
  const type = (path) => page.locator(".quick-input-widget input").fill(path);
  await answer("install the server", "Use My Own");
  await page.getByText("The full path of the program").first().waitFor();
  await type(join(folder, "nothing"));
  await page.getByText("There is no program at this path").first().waitFor();
  writeFileSync(join(folder, "mine"), `#!/bin/sh\necho > "${folder}/mine-ran"\nwhile read line; do :; done\n`, { mode: 0o755 });
  await type(`"${join(folder, "mine")}"`);
  await page.getByText("The full path of the program").first().waitFor();
  await page.keyboard.press("Enter");
  await status("TeachBS: starting");
  for (const deadline = Date.now() + 60_000; !existsSync(join(folder, "mine-ran")); await page.waitForTimeout(100)) {
    assert(Date.now() < deadline, "the writer's own server was not started");
  }

  rmSync(join(folder, "mine"));
  await command("Notifications: Clear All Notifications");
  await command("TeachBS: Restart Server");
  await answer("is not a program", "Change the Path");
  await page.getByText("The full path of the program").first().waitFor();
  await type("");
  await page.keyboard.press("Enter");
}

async function install() {
  await status("TeachBS: no server");
  await page.keyboard.press("Control+b"); // Hide the side bar.
  await command("TeachBS: Score This Document");
  await shoot("install");
  await useOwn();
  await answer("install the server", "Install");
  await notice("needs 64-bit Python 3.11").waitFor();
  assert(!existsSync(join(folder, "user/User/globalStorage/teachbs.teachbs")));
  symlinkSync(python, join(folder, "bin/python3"));
  await answer("needs 64-bit Python", "Try Again");
  await notice("Installing TeachBS").waitFor();
}

async function distrust() {
  await notice("model is ignored until you trust").waitFor();
  await findings(2);
  await command("Notifications: Clear All Notifications");
  await command("Workspaces: Manage Workspace Trust");
  await page.getByRole("button", { name: /^Trust/ }).first().click();
  await page.getByText("You trust this folder").waitFor();
  await page.getByRole("button", { name: /^Close Modal/ }).or(page.getByRole("tab", { name: "Workspace Trust" }).getByRole("button")).click();
  await status("TeachBS: error");
  await answer("has no model.safetensors", "Retry");
  await notice("has no model.safetensors").waitFor();
  configure("");
  writeFileSync(inProject(".vscode/settings.json"), "{}");
  await command("Notifications: Clear All Notifications");
  await findings(2);
}

async function read() {
  await status(SCORED);
  const numbers = await hover("recieved", /ℓ [\d.]+ · rarity [\d.]+ · adjusted loss/);
  assert.equal((await numbers.innerText()).split("misspelled").length, 2);
  await shoot("hover");
  await page.keyboard.press("Escape");

  await command("TeachBS: Toggle Heat Map");
  await page.waitForFunction(tinted);
  await shoot("heat-map");
  await page.locator(".statusbar-item", { hasText: "Heat map" }).click();
  await page.waitForFunction(`(${tinted})() === 0`);
  await page.locator(".statusbar-item", { hasText: "Heat map" }).waitFor({ state: "hidden" });
}

async function fix() {
  await quickFix("recieved", "to the project dictionary");
  await findings(1);
  assert.equal(readFileSync(inProject(".teachbs/dictionary.txt"), "utf8"), "recieved\n");
  await command("TeachBS: List What Is Silenced");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Remove “recieved” from the dictionary" }).click();
  await findings(2);

  await quickFix("recieved", "Turn off this rule");
  await findings(1);
  await command("Notifications: Clear All Notifications");
  await command("TeachBS: List What Is Silenced");
  await row("Turn on this rule").waitFor();
  await shoot("silenced");
  await row("Turn on this rule").click();
  await findings(2);
  await command("Notifications: Clear All Notifications");

  await command("TeachBS: Fix All Sure Findings");
  await line("It is the end").waitFor();
  await page.keyboard.press("Control+z");
  await line("It is the the end").waitFor();
  await findings(2);
  await command("Notifications: Clear All Notifications");

  await page.mouse.click(...(await pointAt("recieved")));
  await command("TeachBS: Show Alternatives for This Word");
  await page.getByPlaceholder("instead of “recieved”").waitFor();
  assert.equal((await row("").first().innerText()).trim(), "received");
  await page.keyboard.press("Escape");

  await page.mouse.click(...(await pointAt("big")));
  await command("TeachBS: Show Alternatives for This Word");
  await page.getByPlaceholder("instead of “big”").waitFor();
  const word = (await page.locator(".quick-input-list .monaco-list-row .label-name").first().innerText()).trim();
  await shoot("alternatives");
  await page.keyboard.press("Enter");
  await line(`${word} house`).waitFor();
  await page.keyboard.press("Control+z");

  await quickFix("recieved", "Fix this sentence: “We received the permit in April.”");
  await line("We received the permit").waitFor();
  await findings(1);
}

async function save() {
  const saved = async (kinds, lineNumbers) => {
    writeFileSync(inProject(".vscode/settings.json"), JSON.stringify({ "editor.codeActionsOnSave": kinds, "editor.lineNumbers": lineNumbers }));
    await page.locator(".line-numbers", { hasText: "3" }).waitFor({ state: lineNumbers === "on" ? "visible" : "hidden" }); // The settings have arrived.
    await page.mouse.click(...(await pointAt("Notes")));
    await page.keyboard.press("End");
    await page.keyboard.type(` ${lineNumbers}`);
    await page.locator(".tab.dirty").waitFor();
    await page.keyboard.press("Control+s");
    await page.locator(".tab.dirty").waitFor({ state: "hidden" });
    return readFileSync(inProject("draft.md"), "utf8");
  };
  assert.match(await saved({ "source.fixAll": "explicit" }, "off"), /the the end/);
  assert.match(await saved({ "source.fixAll": "explicit", "source.fixAll.teachbs": "explicit" }, "on"), /is the end/);
  writeFileSync(inProject(".vscode/settings.json"), "{}");
  await page.keyboard.press("Control+z");
  await findings(1);
}

async function menu() {
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("My freind came back from the long walk over the hills, and when the sun had set we recieved a nice box.\n");
  await findings(3);
  await quickFix("freind", "Fix this sentence: “My friend", "long-sentence");
  await findings(1);
  await page.keyboard.press("Control+z");
  await findings(3);
  await quickFix("freind", "Fix all like this");
  await line("we received").waitFor();
  await findings(1);
  await command("Notifications: Clear All Notifications");
}

async function lackServer() {
  await page.mouse.click(...(await pointAt("big")));
  await command("TeachBS: Rephrase This Sentence");
  await notice("Install Ollama").waitFor();
  await shoot("rephrase-no-server");
  assert.ok(await notice("Install Ollama").locator(".notification-list-item-message").evaluate((text) => text.scrollWidth <= text.clientWidth));
  await answer("Install Ollama", "OK");
}

async function rephrase() {
  const own = join(folder, "config/teachbs.toml");
  mkdirSync(dirname(own), { recursive: true });
  writeFileSync(own, `rephrase_url = "${rephraseUrl}"\nseverity = "warning"`);
  await page.locator(".squiggly-warning").waitFor(); // The settings have arrived.
  await page.mouse.click(...(await pointAt("big")));
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("\nFor us it was not possible to make the measure of the effect of the new pump on the price of water.\n");
  await line("make the measure").waitFor();
  await page.mouse.click(...(await pointAt("possible")));
  await command("TeachBS: Rephrase This Sentence");
  await row("Keep my sentence").waitFor();
  await shoot("rephrase");
  assert.equal(await row("→").count(), 2); // The third rewrite changes the meaning.
  await row("We could").click();
  const dialog = page.locator(".monaco-dialog-box", { hasText: "the price of water." }); // The row is cut off before that.
  await dialog.waitFor();
  await shoot("rephrase-whole");
  await dialog.getByRole("button", { name: "Use It" }).click();
  await line("We could not measure the effect of").waitFor();
  rmSync(own);
  await findings(1);
}

async function overrule() {
  configure('severity = "warning"');
  await page.locator(".squiggly-warning").waitFor();
  await command("Preferences: Open User Settings");
  await page.locator(".settings-editor .suggest-input-container").waitFor();
  await page.keyboard.type("@ext:teachbs.teachbs");
  await page.locator(".setting-item-contents[data-key='teachbs.sensitivity']").waitFor();
  await shoot("settings");
  await page.keyboard.press("Control+a");
  await page.keyboard.type("@id:teachbs.firstLanguage");
  await page.locator("[data-key='teachbs.firstLanguage'] option", { hasText: "Portuguese" }).waitFor({ state: "attached" });
  for (const [key, value] of Object.entries({ "teachbs.severity": "information", "teachbs.inlayHints": "true" })) {
    await page.locator(".settings-editor .suggest-input-container").click();
    await page.keyboard.press("Control+a");
    await page.keyboard.type(`@id:${key}`);
    const choice = page.locator(`[data-key='${key}'] select`);
    assert.equal(await choice.inputValue(), "from the project");
    await choice.selectOption(value);
    await page.locator(`.is-configured[data-key='${key}']`).waitFor();
  }
  await page.getByRole("tab", { name: "draft.md" }).click();
  await findings(1);
  await line(/April\.\W*\d+/).waitFor();
}

async function skip() {
  configure('exclude = ["*.md"]');
  await status("TeachBS: excluded");
  configure("");
  await findings(1);
  await command("TeachBS: Pause or Resume for This File");
  await status("TeachBS: paused");
  await line(/April\.\W*\d+/).waitFor({ state: "hidden" });
  await shoot("paused");
  await page.locator(".statusbar-item", { hasText: "TeachBS: paused" }).click();
  await findings(1);
  await line(/April\.\W*\d+/).waitFor();
}

async function outlive() {
  await status(SCORED);
  signal("SIGSTOP");
  await page.mouse.click(...(await pointAt("big")));
  await page.keyboard.press("Control+End");
  await page.keyboard.type("It rained. ");
  await status("score …");
  writeFileSync(join(folder, "broken"), "");
  signal("SIGKILL");
  await status("TeachBS: stopped");
  await shoot("stopped");
  await command("Notifications: Clear All Notifications");
  rmSync(join(folder, "broken"));
  await page.locator(".statusbar-item", { hasText: "TeachBS: stopped" }).click();
  await status(SCORED);
}

async function openNotebook() {
  await page.keyboard.press("Control+p");
  await page.keyboard.type("study.ipynb");
  await row("study.ipynb").first().click();
  await line("adress").waitFor();
}

async function drawn(text, count) {
  for (const deadline = Date.now() + 60_000; ; await page.waitForTimeout(200)) {
    const counts = await Promise.all(page.frames().map((frame) => frame.locator(".preview", { hasText: text }).count().catch(() => 0)));
    if (counts.reduce((sum, each) => sum + each) === count) return;
    assert(Date.now() < deadline, `“${text}” is not drawn ${count} times`);
  }
}

async function notebook() {
  const problems = (count) => page.locator(`[id='status.problems'][aria-label*='Infos: ${count}']`).waitFor();
  await openNotebook();
  await problems(4); // One is the draft's.
  await page.getByRole("tab", { name: "study.ipynb" }).click({ button: "middle" });
  await problems(1);
  await openNotebook();
  await problems(4);

  await drawn("the the way", 2);
  await command("TeachBS: Fix All Sure Findings");
  await drawn("It is the way", 2);
  await shoot("notebook-fixed");
  await page.keyboard.press("Control+z");
  await drawn("the the way", 2);
  await drawn("My freind", 1);
  await problems(4);
  await command("Notifications: Clear All Notifications");
  await command("TeachBS: List What Is Silenced");
  await notice("no finding is silenced").waitFor();
  await command("Notifications: Clear All Notifications");
  await summon(line("freind"), async () => {
    await command("View: Focus Active Editor Group");
    await page.waitForFunction(() => document.activeElement?.closest(".notebookOverlay"), null, { timeout: 8_000 });
    await page.keyboard.press("Control+Home");
    await page.keyboard.press("Enter"); // Edit the first cell.
  });
  await findings(1);
  await hover("freind", "adjusted loss");
  await shoot("notebook");
  await quickFix("freind", "Change to “friend”");
  await line("My friend").waitFor();
  await findings(0);
}

async function learn() {
  await command("Welcome: Open Walkthrough");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "Get Started with TeachBS" }).click();
  await page.locator(".getting-started-step", { hasText: "Fix a finding" }).click();
  assert.equal(await page.locator(".getting-started-step", { hasText: "Install the server" }).count(), 0);
  await page.getByText("Point at an underline").first().waitFor();
  await page.setViewportSize({ width: 1280, height: 720 });
  await command("View: Show Explorer");
  await shoot("walkthrough");
  await page.getByRole("button", { name: "Open a Sample Text" }).click();
  await hover("parcel", "adjusted loss");
}

async function setUp() {
  const terminal = (text) => page.locator(".xterm-rows", { hasText: text }).waitFor();
  rmSync(inProject("teachbs.toml"));
  await command("TeachBS: Set Up This Project");
  await terminal("[y/N]");
  await page.keyboard.type("y\n");
  await terminal("teachbs baseline");
  assert.match(readFileSync(inProject("teachbs.toml"), "utf8"), /language = /);
}

await drive(install, distrust, read, fix, save, menu, lackServer, rephrase, overrule, skip, outlive, notebook, learn, setUp);
