// Looks at an HTML report in Chromium: node report.mjs NODE_PROJECT CHROMIUM URL SCREENSHOTS
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";

const [project, executablePath, url, screenshots] = process.argv.slice(2);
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
  assert.deepEqual(requests, [url]);
  console.log("PASSED");
} finally {
  await browser.close();
}
