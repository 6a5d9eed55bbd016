// A generated site, a way to repeat and a fault, played in a real browser and counted on the server.
import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserName, Session } from '../harness/browser';
import { command } from '../harness/commands';
import { readRows, wipe } from '../harness/database';
import { inPage } from '../harness/in-page';
import { openBrowser } from '../harness/served-browser';
import { until } from '../harness/wait';
import { ARRIVAL_MS, Author, ifPossible, Stopped, TITLE } from '../sites/author';
import { chooser, type Description, generate, isForm, type Text, textOf } from '../sites/description';
import { Hosting, SITES_PATTERN } from '../sites/hosting';
import type { Failure, OrdinarySite } from '../sites/site';
import type { Defence } from './defences';

export interface SiteCell {
  seed: number;
  index: number;
  description: Description;
  repeat: string;
  fault: string;
}

interface Play {
  author: Author;
  site: OrdinarySite;
  text: Text;
  control: string;
  /** In another tab. It has had the same text since before the press if the repeat is `second tab`. */
  other(): Promise<Author>;
}

/** These follow the press at once, so on a site with a delay they come before its request. */
const HASTY: Record<string, (play: Play) => Promise<unknown>> = {
  'double click': ({ author }) => sleep(120).then(() => author.clickAgain()),
  async 'triple click'({ author }) {
    for (const pause of [400, 400]) await sleep(pause).then(() => author.clickAgain());
  },
  async 'held Enter'({ author: { page }, control }) {
    await ifPossible(inPage(page, (selector) => document.querySelector(selector)?.focus(), control));
    for (let repeat = 0; repeat < 6; repeat++) await page.keyboard.down('Enter').then(() => sleep(30));
    await page.keyboard.up('Enter');
  },
};

const insistElsewhere = async ({ other, text }: Play) => (await other()).insist(text);

/** These follow the request, once the page has had a moment to react. */
const CONSIDERED: typeof HASTY = {
  'script click': ({ author, text }) => author.insist(text),
  // Past any short timer that might lift a lock.
  'late click': ({ author, text }) => sleep(1_500).then(() => author.insist(text)),
  async F5({ author, text }) {
    // A person has to see the page first.
    await sleep(700);
    await author.reload();
    await author.insist(text);
  },
  async Back({ author, text }) {
    // Back from the editor itself leaves the site.
    if (!author.page.url().endsWith('/write')) await ifPossible(author.page.goBack(), 1_000);
    await author.insist(text);
  },
  'second tab': insistElsewhere,
  'new draft, same title': insistElsewhere,
  'title edited while waiting': ({ author, text }) => author.insist({ ...text, title: `${text.title}, renamed` }),
};

const FAILURES: Failure[] = [
  '502 before storing',
  '502 after storing',
  '504 before storing',
  '504 after storing',
  'dropped connection',
];
const FAULTS = ['no fault', 'no fault', 'no fault', 'slow reply', 'slow reply', 'worker killed', ...FAILURES];

/** A scene depends on its seed and its index alone, so it can be replayed by itself. */
export function siteCells(seed: number, count: number): SiteCell[] {
  return Array.from({ length: count }, (_, index) => {
    const pick = chooser(`scene ${seed} ${index}`);
    const [repeat, fault] = [pick(Object.keys({ ...HASTY, ...CONSIDERED })), pick(FAULTS)];
    const description = generate(`site ${seed} ${index}`);
    // Firefox would send such a form again by itself, sooner than any guard hears of it: see docs/guard.md.
    const isPassedOn =
      description.route === 'service worker' && (isForm(description) || description.step === 'confirm address');
    return {
      seed,
      index,
      description,
      repeat,
      fault: isPassedOn && fault === 'dropped connection' ? '502 after storing' : fault,
    };
  });
}

export function nameOfSiteCell({
  index,
  description: { transport, route, delay, step, reply },
  repeat,
  fault,
}: SiteCell) {
  return [`#${index}`, transport, route, `delay: ${delay}`, `step: ${step}`, reply, repeat, fault].join(' / ');
}

export const howToReplay = ({ seed, index, description }: SiteCell, browser: BrowserName, defence: Defence) =>
  `  npm run faults -- --sites ${index + 1} --seed ${seed} --only "#${index} " --browser ${browser} --defence ${defence}
  ${JSON.stringify(description)}`;

const isConfirmed = (state: string) => state === 'confirmed' || state === 'in-review';

async function play(session: Session, site: OrdinarySite, cell: SiteCell, isGuarded: boolean) {
  const { index, description, repeat, fault } = cell;
  const [text, nextText] = ['first', 'next'].map((name) => textOf(`${name} ${index}`, description.language));
  const outcome = { duplicates: 0, falseConfirmations: 0, blocked: 0 };
  const notes: string[] = [];
  const copies = () => site.posts.filter(({ body }) => body === text.body);
  const own = async (table: string) =>
    isGuarded ? (await readRows(session, table)).filter(({ title }) => title?.startsWith(text.title)) : [];
  const open = () => Author.open(session, site, { isGuarded });

  async function checkConfirmations() {
    const attempts = await own('attempts');
    if (copies().length === 0 && attempts.some(({ state }) => isConfirmed(state))) outcome.falseConfirmations = 1;
  }

  async function publishAndRepeat(author: Author) {
    const twin = repeat === 'second tab' ? await open() : undefined;
    await twin?.write(text);
    const control = await author.prepare(text, () => sleep(isGuarded ? ARRIVAL_MS : 0).then(checkConfirmations));
    if (fault === 'slow reply' || fault === 'worker killed') site.hold();
    site.failure = FAILURES.find((each) => each === fault);

    const scene = { author, site, text, control, other: async () => twin ?? open() };
    await author.press(control);
    await HASTY[repeat]?.(scene);
    await author.expectRequest(() => site.publishes > 0);
    if (fault === 'worker killed' && isGuarded) await session.killWorker();
    await author.settle();
    await twin?.page.bringToFront();
    await CONSIDERED[repeat]?.(scene);
    site.release();
    await checkConfirmations();
  }

  async function like({ page }: Author) {
    function click() {
      const button = document.querySelector('body[ready] [sim=like]');
      button?.click();
      return Boolean(button);
    }
    // A reply that was held may replace the page under the click.
    if (fault === 'slow reply' || fault === 'worker killed') return;
    if (!(await ifPossible(inPage(page, click)))) return;
    await until(() => site.likes > 0, 'the like', 5_000).catch(() => {
      throw new Stopped('The like never arrived.');
    });
  }

  /** What is rightful now: the lost post once its author has looked, or else the next post. */
  async function publishRightfully(first: Author) {
    const stored = site.posts.length;
    const isLost = copies().length === 0;
    // A reply that is still on its way can take the tab elsewhere, and Firefox's driver can lose a tab that went back.
    const isBack = await ifPossible(
      until(() => first.visit().then(() => first.sees(TITLE)), 'a new editor', 3_000),
      3_000,
    );
    const author = isBack ? first : await open();
    for (const { id } of isLost ? await own('attempts') : [])
      await command(session, 'act', { attemptId: id, action: 'not-published' });
    await author.publish(isLost ? text : nextText);
    await until(() => site.posts.length > stored, 'the rightful post');
  }

  try {
    const author = await open();
    await publishAndRepeat(author);
    if (description.furniture.includes('like')) await like(author);
    await publishRightfully(author);
  } catch (error) {
    if (!(error instanceof Stopped && isGuarded)) throw error;
    outcome.blocked = 1;
    notes.push(error.message);
  } finally {
    site.release();
  }

  outcome.duplicates = Math.max(0, copies().length - 1);
  // The trail shows a confirmation that came and went between two looks.
  const storedAt = copies()[0]?.at ?? Infinity;
  if ((await own('audit')).some(({ action, at }) => isConfirmed(action) && at < storedAt))
    outcome.falseConfirmations = 1;
  if (isGuarded && Object.values(outcome).some(Boolean)) {
    const audit = await readRows(session, 'audit');
    notes.push(audit.map(({ action, note }) => `${action} ${note ?? ''}`.trim()).join(' | ') || 'No audit rows.');
  }
  return { ...outcome, notes };
}

/** A browser and a server of their own, so that several scenes can run at once. */
export async function openSiteLane(browser: BrowserName, defence: Defence, open = openBrowser) {
  const isGuarded = defence === 'guard';
  const hosting = new Hosting();
  const { session, close } = await open(browser, [hosting], isGuarded ? undefined : { extensionDir: false });
  if (isGuarded) await session.grantOrigin(SITES_PATTERN);
  const ownTabs = await session.browser.pages();
  return {
    async play(cell: SiteCell) {
      await session.closePages();
      for (const tab of await session.browser.pages()) if (!ownTabs.includes(tab)) await ifPossible(tab.close());
      if (isGuarded) await wipe(session);
      return play(session, hosting.add(cell.description), cell, isGuarded);
    },
    close,
  };
}
