// VS Code in a browser, and what a writer does there. The arguments start with URL CHROMIUM SCREENSHOTS.
import assert from "node:assert/strict";
import { join } from "node:path";
import { chromium } from "playwright-core";

const [url, executablePath, screenshots] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
export const page = await browser.newPage({ viewport: { width: 900, height: 440 }, deviceScaleFactor: 1.5 });
await page.route((address) => address.hostname !== "127.0.0.1", (route) => route.abort());
page.setDefaultTimeout(60_000);

export const shoot = (name) => page.screenshot({ path: join(screenshots, `${name}.png`) });
export const status = (text) => page.locator(".statusbar-item", { hasText: text }).first().waitFor();
export const findings = async (count) => {
  await status(`TeachBS: ${count} finding`);
  await page.waitForFunction((wanted) => document.querySelectorAll(".monaco-editor .squiggly-info").length === wanted, count);
};
export const tinted = () =>
  [...document.querySelectorAll(".view-overlays .cdr[class*=TextEditorDecorationType]")].filter(
    (element) => getComputedStyle(element).backgroundColor !== "rgba(0, 0, 0, 0)",
  ).length;

// VS Code drops a hover or a menu that is opening when the diagnostics or the focus change. A writer asks again.
export async function summon(widget, ask) {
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

export async function command(name) {
  const row = page.locator(".quick-input-list .monaco-list-row", { hasText: name }).first();
  await summon(row, async () => {
    await page.keyboard.press("F1");
    await page.locator(".quick-input-widget input").fill(`>${name}`, { timeout: 8_000 });
  });
  await row.click();
}

export async function pointAt(word) {
  const box = await page.evaluate((wanted) => {
    const nodes = document.createTreeWalker([...document.querySelectorAll(".monaco-editor .view-lines")].find((each) => each.textContent.includes(wanted)), NodeFilter.SHOW_TEXT);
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

export async function hover(word, text) {
  const widget = page.locator(".monaco-hover:visible", { hasText: text });
  await summon(widget, () => pointAt(word));
  return widget;
}

export async function quickFix(word, title, picture = "quick-fix") {
  const box = await summon(page.locator(".action-widget .monaco-list-row", { hasText: title }), async () => {
    await page.mouse.click(...(await pointAt(word)));
    await page.keyboard.press("ArrowRight"); // The light bulb comes with a move, and the cursor may have been there already.
    await page.locator(".lightBulbWidget, .glyph-margin-widgets [class*=lightbulb]").first().waitFor({ timeout: 8_000 });
    await page.keyboard.press("Control+.");
  });
  await page.mouse.move(box.x + 40, box.y + box.height / 2, { steps: 4 });
  await shoot(picture);
  const rows = await page.locator(".action-widget .monaco-list-row.action").allInnerTexts();
  assert.deepEqual(rows, [...new Set(rows)]);
  await page.mouse.click(box.x + 40, box.y + box.height / 2);
}

export const notice = (text) => page.locator(".notifications-toasts .notification-list-item", { hasText: text });

export async function answer(text, name) {
  const button = notice(text).getByRole("button", { name, exact: true });
  await button.waitFor();
  await page.waitForTimeout(800); // VS Code shows only three notices in this time, which no writer's clicks would reach.
  await button.click();
}

export async function drive(...scenes) {
  try {
    await page.goto(url);
    for (const scene of scenes) {
      console.log(scene.name);
      await scene();
    }
    console.log("PASSED");
  } catch (error) {
    await shoot("failure");
    throw error;
  } finally {
    await browser.close();
  }
}
