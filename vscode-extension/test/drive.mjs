// Drives VS Code as a writer would: node drive.mjs URL CHROMIUM SCREENSHOTS FOLDER PYTHON
// FOLDER holds `project`, `user`, and `bin`, which is all of PATH. The server writes `pid` there, and fails if it sees `broken`.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { answer, command, drive, findings, hover, notice, page, pointAt, quickFix, shoot, status, summon, tinted } from "./workbench.mjs";

const [folder, python] = process.argv.slice(5);
const inProject = (name) => join(folder, "project", name);
const configure = (text) => writeFileSync(inProject("teachbs.toml"), text);
const signal = (name) => process.kill(Number(readFileSync(join(folder, "pid"), "utf8")), name);
const line = (text) => page.locator(".view-line", { hasText: text });
const SCORED = /TeachBS: \d+ findings? · score \d+/;

async function install() {
  await status("TeachBS: no server");
  await page.keyboard.press("Control+b"); // Hide the side bar.
  await command("TeachBS: Score This Document");
  await shoot("install");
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

  await command("TeachBS: Fix All Sure Findings");
  await line("It is the end").waitFor();
  await page.keyboard.press("Control+z");
  await line("It is the the end").waitFor();
  await findings(2);
  await command("Notifications: Clear All Notifications");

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

async function overrule() {
  configure('severity = "warning"');
  await page.locator(".squiggly-warning").waitFor();
  await command("Preferences: Open User Settings");
  await page.locator(".settings-editor .suggest-input-container").waitFor();
  await page.keyboard.type("@ext:teachbs.teachbs");
  await page.locator(".setting-item-contents[data-key='teachbs.sensitivity']").waitFor();
  await shoot("settings");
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
  await page.locator(".statusbar-item", { hasText: "TeachBS: paused" }).click();
  await findings(1);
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

async function notebook() {
  await page.keyboard.press("Control+p");
  await page.keyboard.type("study.ipynb");
  await page.locator(".quick-input-list .monaco-list-row", { hasText: "study.ipynb" }).click();
  await line("adress").waitFor();
  await command("TeachBS: List What Is Silenced");
  await notice("no finding is silenced").waitFor();
  await command("Notifications: Clear All Notifications");
  await summon(line("freind"), async () => {
    await command("View: Focus Active Editor Group");
    await page.waitForFunction(() => document.activeElement?.closest(".notebookOverlay"), null, { timeout: 8_000 });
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
  await shoot("walkthrough");
  await page.getByRole("button", { name: "Open a Sample Text" }).click();
  await hover("parcel", "adjusted loss");
}

await drive(install, distrust, read, fix, overrule, skip, outlive, notebook, learn);
