// The built extension beside the same page with no extension, on the Juejin simulator over loopback.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { toPost } from '../../core/identity';
import { titleKey } from '../../core/title';
import { type BrowserName, launch, type Session, waitForState } from '../harness/browser';
import { putRows, wipe } from '../harness/database';
import { callSource, inPage } from '../harness/in-page';
import { startServer } from '../harness/server';
import { until } from '../harness/wait';
import { type Incoming, Ithelp, Juejin, type Site } from '../simulators';

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const ms = (value: number) => `${value.toFixed(2)} ms`;
const spread = (values: number[]) =>
  `median ${ms(quantile(values, 0.5))}, p99 ${ms(quantile(values, 0.99))} (n=${values.length})`;
const titleOf = (index: number) => `第 ${index} 篇：关于分布式系统中缓存一致性的 ${(index * 7919).toString(36)} 笔记`;
const LONG_BODY = Array.from({ length: 500 }, (_, line) =>
  `${line} ${'缓存与一致性 cache and consistency '.repeat(4)}`.slice(0, 99),
).join('\n');

/** The simulator lays its whole text out again at each change, which would be timed along with the guard. */
const USUAL_BODY = LONG_BODY.slice(0, 2_000);

async function openEditor(session: Session, site: Site, title: string, guarded: boolean, body = LONG_BODY) {
  await session.closePages();
  const page = await session.newPage();
  // tsx wraps named functions in this.
  await page.evaluateOnNewDocument('globalThis.__name = (named) => named');
  await site.open(page);
  await site.fill(page, { title, body: 'x' });
  await page.evaluate(
    (selector, text) => {
      const body = document.querySelector(selector);
      body.replaceChildren(
        ...text.split('\n').map((line) => Object.assign(document.createElement('div'), { textContent: line })),
      );
      body.style.cssText = 'max-height:300px;overflow:auto';
      body.dispatchEvent(new Event('input', { bubbles: true }));
    },
    site.selectors.body,
    `${title}\n${body}`,
  );
  await site.prepare(page);
  if (guarded) await waitForState(page, 'ready');
  return page;
}

/** Main-thread time in the guard's listeners for one press, from a listener ahead of them to one behind. */
async function clickCosts(session: Session, site: Site, guarded: boolean, count: number) {
  const costs: number[] = [];
  for (let press = 0; press < count; press++) {
    await site.reset();
    await site.setFaults({ silent: true });
    if (guarded) await wipe(session);
    const page = await openEditor(session, site, titleOf(press), guarded);
    // A page's listener cannot be ahead of the guard's, so the events are dispatched from here and timed whole.
    const cost = await page.evaluate((selector) => {
      const control = document.querySelector(selector);
      const types = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
      let reached = 0;
      const stop = (event) => {
        reached++;
        event.stopPropagation();
      };
      for (const type of types) document.addEventListener(type, stop, true);
      document.querySelector('.CodeMirror').className = '';
      const start = performance.now();
      for (const type of types) control.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true }));
      return reached === types.length ? performance.now() - start : Number.NaN;
    }, site.selectors.publish);
    if (Number.isNaN(cost)) throw new Error('The press did not pass with a permit.');
    costs.push(cost);
  }
  return costs;
}

async function fillHistory(session: Session, size: number) {
  await wipe(session);
  const origin = { platform: 'juejin', account: '', source: 'import' as const, now: Date.now(), titleLimit: 80 };
  for (let from = 0; from < size; from += 5_000) {
    const rows = Array.from({ length: Math.min(5_000, size - from) }, (_, at) => ({
      id: `i${from + at}`,
      title: titleOf(from + at),
      url: '',
      state: 'live' as const,
    }));
    await putRows(
      session,
      'posts',
      rows.map((row) => toPost(row, origin)),
    );
  }
}

/** From a change of the title to the state on the root element, half of them duplicates. */
async function verdictTimes(session: Session, site: Site, size: number) {
  await site.reset();
  await fillHistory(session, size);
  const page = await openEditor(session, site, 'Start', true, USUAL_BODY);
  const titles = Array.from({ length: 200 }, (_, at) => (at % 2 ? `新的${titleOf(at)}` : titleOf((at * 499) % size)));
  return page.evaluate(
    async (selector, all) => {
      const [field, root] = [document.querySelector(selector), document.documentElement];
      const times = [];
      for (const [at, value] of all.entries()) {
        const judged = new Promise((resolve) => {
          const observer = new MutationObserver(
            () => root.dataset.publishOnce === (at % 2 ? 'ready' : 'duplicate') && resolve(observer),
          );
          observer.observe(root, { attributes: true });
        });
        const start = performance.now();
        Object.assign(field, { value }).dispatchEvent(new Event('input', { bubbles: true }));
        (await judged).disconnect();
        times.push(performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      return times;
    },
    site.selectors.title,
    titles,
  );
}

function scanTime(size: number) {
  const titles = Array.from({ length: size }, (_, at) => titleOf(at));
  const start = performance.now();
  if (titles.some((title) => titleKey(title) === 'absent')) throw new Error('Unexpected match');
  return performance.now() - start;
}

async function confirmTimes(session: Session, site: Site, storedAt: () => number) {
  const times: number[] = [];
  await site.reset();
  await wipe(session);
  for (let press = 0; press < 20; press++) {
    const page = await openEditor(session, site, titleOf(press), true, USUAL_BODY);
    const watch = () => {
      const note = () => {
        if (document.documentElement.dataset.publishOnce === 'confirmed') window.confirmedAt ??= Date.now();
      };
      new MutationObserver(note).observe(document, {
        attributes: true,
        subtree: true,
        attributeFilter: ['data-publish-once'],
      });
    };
    await page.evaluateOnNewDocument(watch);
    await page.evaluate(watch);
    await site.click(page);
    // Polling the page meanwhile would take the very cores that are being timed.
    await sleep(600);
    times.push((await until(() => page.evaluate(() => window.confirmedAt), 'the confirmation')) - storedAt());
  }
  return times;
}

/** How much of a fixed stretch the main thread is busy while keys arrive and the page keeps changing. */
async function typingBusyTime(session: Session, site: Site, guarded: boolean) {
  await site.reset();
  const page = await openEditor(session, site, 'Typing', guarded);
  await inPage(page, (selector) => document.querySelector(selector).focus(), site.selectors.body);
  await page.evaluate(() => {
    const churn = document.body.appendChild(document.createElement('div'));
    setInterval(
      () =>
        churn.replaceChildren(
          ...Array.from({ length: 200 }, (_, at) =>
            Object.assign(document.createElement('span'), { textContent: at + Math.random() }),
          ),
        ),
      16,
    );
  });
  const before = await page.metrics();
  for (let word = 0; word < 8; word++) {
    await page.keyboard.type('typing a word ', { delay: 60 });
    await sleep(400);
  }
  const after = await page.metrics();
  return {
    task: (after.TaskDuration - before.TaskDuration) * 1_000,
    script: (after.ScriptDuration - before.ScriptDuration) * 1_000,
  };
}

async function popupTimes(session: Session) {
  const times: number[] = [];
  for (let open = 0; open < 5; open++) {
    const popup = await session.openExtensionPage('popup.html');
    const shownAt = () =>
      new Promise((resolve) => {
        const look = () => (document.querySelector('h2') ? resolve(performance.now()) : setTimeout(look, 2));
        look();
      });
    times.push(await popup.evaluate(callSource(shownAt, [])));
    await popup.close();
  }
  return times;
}

export async function benchGuard(browser: BrowserName, only: RegExp) {
  const sites = [new Juejin(), new Ithelp()];
  const [juejin] = sites;
  let storedAt = 0;
  const timed = (site: Site) => ({
    hosts: site.hosts,
    async handle(request: Incoming) {
      const before = site.publishRequests;
      const reply = await site.handle(request);
      if (site.publishRequests > before) storedAt = Date.now();
      // Cross-origin isolation is what makes a page's clock fine enough to time a click.
      const isolation = {
        'cross-origin-opener-policy': 'same-origin',
        'cross-origin-embedder-policy': 'credentialless',
      };
      return { ...reply, headers: { ...reply.headers, ...isolation } };
    },
  });
  const server = await startServer(sites.map(timed));
  const [guarded, bare] = [
    await launch(browser, { port: server.port }),
    await launch(browser, { port: server.port, extensionDir: false }),
  ];
  const report = async (what: string, measure: () => Promise<string>) =>
    only.test(what) && console.log(`${browser} ${what}: ${await measure()}`);
  try {
    await report(
      'script in an editor',
      async () =>
        `${readFileSync(`.output/${browser === 'firefox' ? 'firefox' : 'chrome'}-mv3/guard.js`).length} bytes`,
    );
    await report('click, no extension', async () => spread(await clickCosts(bare, juejin, false, 20)));
    await report('click, guarded', async () => spread(await clickCosts(guarded, juejin, true, 100)));
    for (const site of sites)
      await report(`readable to confirmed, ${site.id}`, async () =>
        spread(await confirmTimes(guarded, site, () => storedAt)),
      );
    // Firefox offers no main-thread counters to a driver.
    if (browser === 'chromium') {
      await report('typing', async () => {
        const runs = { bare: [], guarded: [] };
        for (let round = 0; round < 3; round++) {
          runs.bare.push(await typingBusyTime(bare, juejin, false));
          await bare.closePages();
          runs.guarded.push(await typingBusyTime(guarded, juejin, true));
          await guarded.closePages();
        }
        const median = (all, name) =>
          ms(
            quantile(
              all.map((run) => run[name]),
              0.5,
            ),
          );
        return Object.entries(runs)
          .map(([name, all]) => `${name}: main thread ${median(all, 'task')}, of it script ${median(all, 'script')}`)
          .join('; ');
      });
    }
    await report('idle alarms', async () => {
      await guarded.closePages();
      const alarms = await guarded.evaluate(() => chrome.alarms.getAll());
      return (
        alarms
          .map(({ scheduledTime }) => `one in ${Math.round((scheduledTime - Date.now()) / 60_000)} min`)
          .join(', ') || 'none'
      );
    });
    for (const size of [1_000, 100_000])
      await report(`verdict at ${size} posts`, async () => spread(await verdictTimes(guarded, juejin, size)));
    await report('verdict by normalising and scanning 100000 posts (Node)', async () => ms(scanTime(100_000)));
    await report('popup after the verdict runs, first content', async () => spread(await popupTimes(guarded)));
  } finally {
    await Promise.all([guarded.close(), bare.close(), server.close()]);
  }
}
