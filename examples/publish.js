// Publishes one post through a guarded editor, and exits with the guard's code. See docs/scripting.md.
// Usage: node examples/publish.js JOB.json [--sign-in]
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import puppeteer from 'puppeteer-core';

const NOT_RUN = 2;
const UNKNOWN = 6;
const VERDICTS = ['duplicate', 'preflight', 'unarmed', 'unconfirmed', 'in-review', 'confirmed', 'failed', 'ready'];

/** Waits until the guard has nothing more to find out. It survives the page's navigation. */
async function outcome(page) {
  const handle = await page.waitForFunction(
    (states) => {
      const { publishOnce: state, publishOnceCode: code } = document.documentElement.dataset;
      return states.includes(state) && { state, code: Number(code) };
    },
    { polling: 50, timeout: 60_000 },
    VERDICTS,
  );
  return handle.jsonValue();
}

async function fill(page, selector, text) {
  await page.locator(selector).click();
  // Replacing a selection works in a plain field and in a rich editor alike.
  const modifier = process.platform === 'darwin' ? 'Meta' : 'Control';
  await page.keyboard.down(modifier);
  await page.keyboard.press('a', modifier === 'Meta' ? { commands: ['SelectAll'] } : {});
  await page.keyboard.up(modifier);
  await page.evaluate((value) => document.execCommand('insertText', false, value), text);
}

async function publish(page, job, near) {
  for (const step of job.steps) {
    if (step.click) await page.locator(step.click).click();
    else await fill(page, step.fill, step.text ?? (await readFile(near(step.file), 'utf8')));
  }
  const before = await outcome(page);
  // Without the guard there is no promise of one post, so the script does not press.
  if (before.state === 'unarmed') return before;

  // From here on, a post may exist whatever goes wrong.
  process.exitCode = UNKNOWN;
  await page.locator(job.publish).click();
  const after = await outcome(page);
  return after.state === 'ready' ? { state: 'nothing was sent', code: 1 } : after;
}

async function main([jobPath, flag]) {
  if (!jobPath) throw new Error('Usage: node examples/publish.js JOB.json [--sign-in]');
  const job = JSON.parse(await readFile(jobPath, 'utf8'));
  for (const field of ['launch', 'extension', 'profile', 'url', 'steps', 'publish']) {
    if (!job[field]) throw new Error(`${jobPath} has no "${field}".`);
  }
  const near = (path) => resolve(dirname(jobPath), path);
  const isSigningIn = flag === '--sign-in';
  const browser = await puppeteer.launch({
    ...(job.launch.browser !== 'firefox' && { pipe: true, enableExtensions: true }),
    ...job.launch,
    ...(isSigningIn && { headless: false, defaultViewport: null }),
    // The guard's history lives in the profile: a fresh one would forget an unknown result.
    userDataDir: near(job.profile),
  });
  try {
    await browser.installExtension(near(job.extension));
    const page = await browser.newPage();
    page.on('dialog', (dialog) => dialog.accept());
    // The welcome tab of a first run must not take the focus.
    browser.on('targetcreated', () => page.bringToFront().catch(() => {}));
    await page.goto(job.url);
    await page.bringToFront();
    if (isSigningIn) await new Promise((done) => browser.once('disconnected', done));
    const { state, code } = isSigningIn ? { state: 'signed in', code: 0 } : await publish(page, job, near);
    console.log(state);
    process.exitCode = code;
  } finally {
    await browser.close();
  }
}

process.exitCode = NOT_RUN;
await main(process.argv.slice(2)).catch((error) => console.error(error.message));
