// Drives VS Code in a browser as a writer would: node drive.mjs URL CHROMIUM PROJECT SCREENSHOTS
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

const [url, executablePath, project, screenshots] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
const page = await browser.newPage({ viewport: { width: 900, height: 440 }, deviceScaleFactor: 1.5 });
await page.route((address) => address.hostname !== "127.0.0.1", (route) => route.abort());
page.setDefaultTimeout(60_000);

const shoot = (name) => page.screenshot({ path: join(screenshots, `${name}.png`) });
const status = (text) => page.locator(".statusbar-item", { hasText: text }).first().waitFor();
const findings = async (count) => {
  await status(`TeachBS: ${count} finding`);
  await page.waitForFunction((wanted) => document.querySelectorAll(".editor-instance .squiggly-info").length === wanted, count);
};
const tinted = () =>
  [...document.querySelectorAll(".view-overlays .cdr[class*=TextEditorDecorationType]")].filter(
    (element) => getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)",
  ).length;

// VS Code drops a hover or a menu that is opening when the diagnostics or the focus change. A writer asks again.
async function summon(widget, ask) {
  for (let triesLeft = 7; ; triesLeft--) {
    try {
      await ask();
      return await widget.boundingBox({ timeout: 8_000 }).then((box) => box ?? assert.fail(`${widget} is hidden`));
    } catch (error) {
      if (!triesLeft) throw error;
      await page.keyboard.press("Escape");
      await page.mouse.move(0, 0);
    }
  }
}

async function command(name) {
  const row = page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first();
  await summon(row, async () => {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-widget input").fill(`>${name}`, { timeout: 8_000 });
  });
  await row.click();
}

async function pointAt(word) {
  const box = await page.evaluate((wanted) => {
    const nodes = document.createTreeWalker(document.querySelector(".editor-instance .view-lines"), NodeFilter.SHOW_TEXT);
    while (nodes.nextNode()) {
      const at = nodes.currentNode.data.search(new RegExp(`\\b${wanted}\\b`));
      if (at >= 0) {
        const range = new Range();
        range.setStart(nodes.currentNode, at);
        range.setEnd(nodes.currentNode, at + wanted.length);
        return range.getBoundingClientRect().toJSON();
      }
    }
  }, word);
  const middle = [box.x + box.width / 2, box.y + box.height / 2];
  await page.mouse.move(...middle, { steps: 4 });
  return middle;
}

async function hover(word, text) {
  const widget = page.locator(".monaco-hover:visible", { hasText: text });
  await summon(widget, () => pointAt(word));
  return widget;
}

async function quickFix(word, title) {
  const box = await summon(page.locator(".action-widget .monaco-list-row", { hasText: title }), async () => {
    await page.mouse.click(...(await pointAt(word)));
    await page.locator(".lightBulbWidget, .glyph-margin-widgets [class*=lightbulb]").first().waitFor({ timeout: 8_000 });
    await page.keyboard.press("Control+.");
  });
  await page.mouse.move(box.x + 40, box.y + box.height / 2, { steps: 4 });
  await shoot("quick-fix");
  await page.mouse.click(box.x + 40, box.y + box.height / 2);
}

try {
  await page.goto(url);
  await page.locator(".squiggly-info").first().waitFor();
  await page.keyboard.press("Control+b"); // Hide the side bar.
  await status(/TeachBS: \d+ findings · score \d+/);
  const count = Number(/(\d+) finding/.exec(await page.locator(".statusbar-item", { hasText: "TeachBS:" }).first().innerText())[1]);

  const numbers = await hover("recieved", /ℓ [\d.]+ · rarity [\d.]+ · adjusted loss/);
  assert.equal((await numbers.innerText()).split("misspelled").length, 2);
  await page.keyboard.press("Escape");
  await hover("do", /“make”[^]*Sentence score/);
  await shoot("hover");

  await command("TeachBS: Toggle Heat Map");
  await page.waitForFunction(tinted);
  await pointAt("were");
  await shoot("heat-map");
  await command("TeachBS: Toggle Heat Map");
  await page.waitForFunction(`(${tinted})() === 0`);

  await quickFix("recieved", "to the project dictionary");
  await findings(count - 1);
  assert.equal(readFileSync(join(project, ".teachbs", "dictionary.txt"), "utf8"), "recieved\n");
  writeFileSync(join(project, ".teachbs", "dictionary.txt"), "");
  await findings(count);

  await quickFix("recieved", "Change to “received”");
  await page.locator(".view-line", { hasText: "We received the permit" }).waitFor();
  await findings(count - 1);

  // The project's file must win over the defaults that VS Code knows.
  writeFileSync(join(project, "teachbs.toml"), 'detector = "threshold"\nthreshold = 100\n');
  await findings(0);
  writeFileSync(join(project, "teachbs.toml"), "");
  await findings(count - 1);

  await command("TeachBS: Pause or Resume for This File");
  await status("TeachBS: off");
  await command("TeachBS: Restart Server");
  await findings(count - 1);

  await command("File: New Untitled Text File");
  await findings(0);
  await page.keyboard.type("She go to school every day. ");
  await findings(1);
  console.log("PASSED");
} catch (error) {
  await shoot("failure");
  throw error;
} finally {
  await browser.close();
}
