// Looks at an HTML report in Chromium: node report.mjs NODE_PROJECT CHROMIUM SCORE_URL CHECK_URL SCREENSHOTS
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";

// With each finding at the very top of a low screen, and at the very bottom.
async function assertTipsStayOnScreen(page) {
  await page.setViewportSize({ width: 390, height: 400 });
  const words = await page.locator(".flagged").all();
  assert.ok(words.length);
  for (const word of words) {
    for (const block of ["start", "end"]) {
      await word.evaluate(async (element, block) => {
        element.blur();
        element.scrollIntoView({ block });
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        element.focus({ preventScroll: true });
      }, block);
      const { x, y, width, height } = await word.locator(".tip").boundingBox();
      assert.ok(x >= 0 && x + width <= 390 && y >= 0 && y + height <= 400, `${[x, y, width, height]}`);
    }
  }
}

const [project, executablePath, url, checkUrl, screenshots] = process.argv.slice(2);
const { chromium } = createRequire(join(project, "package.json"))("playwright-core");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
try {
  const page = await browser.newPage({ viewport: { width: 900, height: 1000 } });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(url);
  const word = page.locator(".word.flagged", { hasText: "twice" }).first();
  assert.equal(await word.locator(".tip").isVisible(), false);
  await word.focus();
  assert.equal(await word.locator(".tip").isVisible(), true);
  await word.blur();
  await word.hover();
  assert.match(await word.innerText(), /twice[^]*ℓ [\d.]+ · rarity [\d.]+ · adjusted loss/);
  await page.screenshot({ path: join(screenshots, "report.png"), fullPage: true });
  assert.equal(await page.locator("svg rect").count(), await page.locator(".sentence").count());
  assert.match(await page.locator("section h1").innerText(), /<script>/);
  await page.setViewportSize({ width: 390, height: 1000 });
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  await page.screenshot({ path: join(screenshots, "report-narrow.png") });
  await assertTipsStayOnScreen(page);
  await page.goto(checkUrl);
  assert.equal(await page.locator(".progress svg").count(), 2);
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 390);
  await page.screenshot({ path: join(screenshots, "report-progress.png"), fullPage: true });
  await assertTipsStayOnScreen(page);
  assert.deepEqual(requests, [url, checkUrl]);
  console.log("PASSED");
} finally {
  await browser.close();
}
