// One cell of the matrix, played in a real browser and counted on the server.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { type BrowserName, launch, type Session, waitForState } from '../harness/browser';
import { readRows, wipe } from '../harness/database';
import { callSource, inPage } from '../harness/in-page';
import { startServer } from '../harness/server';
import { until, within } from '../harness/wait';
import { createWordPressSites, WORDPRESS_PATTERN } from '../harness/wordpress';
import type { WordPressAddress } from '../harness/wordpress-server';
import { type Incoming, Ithelp, Juejin, type Point, type Site } from '../simulators';
import { type Defence, PAGE_SCRIPTS, USUAL_SCRIPT } from './defences';
import { FAULTS, REPEATS } from './matrix';

export interface Cell {
  site: string;
  repeat: string;
  fault: string;
}

export interface Outcome {
  duplicates: number;
  /** These are counted for the guard only. */
  falseConfirmations: number;
  blocked: number;
  unflagged: number;
  leftToPerson: number;
}

const TITLE = 'The one post';
const BODY = 'A text that is long enough to be told from any other.';
/** Nothing signals that a request will not come, so a repeat gets this long to arrive. */
const ARRIVAL_MS = 300;

const createSites = (wordpress: () => WordPressAddress): Site[] => [
  new Juejin(),
  new Ithelp(),
  ...createWordPressSites(wordpress),
];

/** Each pair of a repeat and a fault runs once. The two simulators and WordPress's two editors take turns. */
export function allCells(): Cell[] {
  const sites = createSites(() => ({ port: 0, dbSocket: '' }));
  return Object.keys(REPEATS).flatMap((repeat, row) =>
    Object.entries(FAULTS).map(([fault, { site: faults }], column) => {
      const able = sites.filter((site) => site.supports(faults));
      return { site: able[(row + column) % able.length].id, repeat, fault };
    }),
  );
}

/** A browser and a server of their own, so that several scenes can run at once. */
export async function openLane(browser: BrowserName, defence: Defence, wordpress: WordPressAddress) {
  const sites = createSites(() => wordpress);
  const network = { isDown: false, lost: 0 };
  const cut = (site: Site) => ({
    hosts: site.hosts,
    async handle(request: Incoming) {
      if (!network.isDown) return site.handle(request);
      network.lost++;
      return { status: 0, drop: true };
    },
  });
  const server = await startServer(sites.map(cut));
  const session = await launch(browser, { port: server.port, ...(defence !== 'guard' && { extensionDir: false }) });
  if (defence === 'guard') await session.grantOrigin(WORDPRESS_PATTERN);
  return {
    play: (cell: Cell) =>
      new Scene(
        session,
        sites.find(({ id }) => id === cell.site),
        defence,
        network,
      ).play(cell),
    close: () => session.close().finally(server.close),
  };
}

/** A repeat that the page makes impossible, such as a click on an error page, is simply not made. */
const ifPossible = (work: Promise<unknown>, timeout = 1_500) => within(timeout, work).catch(() => {});

export class Scene {
  page!: Page;
  #spot!: Point;
  #draftUrl = '';

  constructor(
    private readonly session: Session,
    private readonly site: Site,
    private readonly defence: Defence,
    private readonly network: { isDown: boolean; lost: number },
  ) {}

  get #isGuarded() {
    return this.defence === 'guard';
  }

  async #newPage() {
    const page = await this.session.newPage();
    const script = PAGE_SCRIPTS[this.defence];
    if (script) await page.evaluateOnNewDocument(callSource(script, [this.site.selectors.publish]));
    return page;
  }

  async #write(title: string, body = BODY) {
    const page = await this.#newPage();
    await this.site.open(page);
    await this.site.fill(page, { title, body });
    await this.site.prepare(page);
    return page;
  }

  clickSpot(afterMs: number) {
    return sleep(afterMs).then(() => this.page.mouse.click(this.#spot.x, this.#spot.y));
  }

  onControl(action: 'focus' | 'click' | 'retitle') {
    const act = (selectors, what) => {
      const [title, control] = [selectors.title, selectors.publish].map((each) => document.querySelector(each));
      if (what === 'focus') return control?.focus();
      if (what === 'retitle' && title) {
        title[title.matches('input') ? 'value' : 'textContent'] = 'The one post, renamed';
        title.dispatchEvent(new Event('input', { bubbles: true }));
      }
      return control?.click();
    };
    return ifPossible(inPage(this.page, act, this.site.selectors, action));
  }

  /** Presses again if the page is an editor that offers to publish. An overlay does not keep a script from it. */
  async #pressIfEditor() {
    const has = (selector: string) => inPage(this.page, (each) => Boolean(document.querySelector(each)), selector);
    if (!(await ifPossible(until(() => has(this.site.selectors.title), 'an editor', 1_000)))) return;
    const openPanel = () => {
      const isOpener = (each) =>
        /^(?:发布|Publish)$/.test(each.textContent.trim()) && !each.matches('.editor-post-publish-button');
      if (!document.querySelector('.editor-post-publish-button, .ui-btn.primary'))
        [...document.querySelectorAll('button')].find(isOpener)?.click();
    };
    await ifPossible(inPage(this.page, openPanel));
    await ifPossible(until(() => has(this.site.selectors.publish), 'the final control', 500));
    await this.onControl('click');
  }

  async navigate(how: 'reload' | 'back') {
    await sleep(ARRIVAL_MS);
    const cameFromEditor =
      how === 'reload' ||
      !(await ifPossible(
        inPage(this.page, (each) => Boolean(document.querySelector(each)), this.site.selectors.title),
      ));
    // Back from the editor itself leaves the site.
    if (!cameFromEditor) return this.onControl('click');
    await ifPossible(how === 'reload' ? this.page.reload() : this.page.goBack(), 3_000);
    return this.#pressIfEditor();
  }

  /** Opens the same draft in another tab. */
  async reopenDraft(press = true) {
    this.page = await this.#newPage();
    await ifPossible(
      this.site.signIn(this.page).then(() => this.page.goto(this.#draftUrl)),
      10_000,
    );
    if (press) await this.#pressIfEditor();
  }

  /** The wall has no editor behind it, so the user signs in again first. */
  async writeAgain() {
    if (this.site.supports({ signInWall: true }) && this.#isWalled) await this.site.setFaults({});
    const page = await this.#write(TITLE);
    await this.site.click(page);
  }

  #isWalled = false;

  async restart(kill = false) {
    if (kill) await sleep(ARRIVAL_MS);
    if (kill) this.session.browser.process()?.kill('SIGKILL');
    await this.session.restart();
  }

  async killWorker() {
    if (this.#isGuarded) await this.session.killWorker();
  }

  async updateExtension() {
    if (this.#isGuarded) await this.session.reloadExtension();
  }

  async #runUsualScript() {
    const { attempts, polls, pollMs, waitMs } = USUAL_SCRIPT;
    const hasLeft = () =>
      !/\/editor\/|\/draft$|post-new|\/publish$|post\.php$|^chrome-error|^about:/.test(this.page.url());
    for (let attempt = 1; attempt < attempts; attempt++) {
      for (let poll = 0; poll < polls; poll++) if (await sleep(pollMs).then(hasLeft)) return;
      await sleep(waitMs);
      await this.clickSpot(0);
    }
  }

  async play({ repeat, fault: name }: Cell): Promise<Outcome> {
    const { session, site, network } = this;
    const fault = FAULTS[name];
    await session.closePages();
    await site.reset();
    if (this.#isGuarded) await wipe(session);
    const { list, ...fromStart } = fault.site;
    this.#isWalled = fault.site.publish === 'sign-in-wall';
    await site.setFaults(fromStart);
    this.page = await this.#write(TITLE);
    if (this.#isGuarded) await waitForState(this.page, 'ready');
    await site.setFaults(fault.site);
    const postId = await inPage(this.page, () => document.querySelector('#post_ID')?.value);
    this.#draftUrl = postId
      ? `${site.origin}/wp-admin/post.php?post=${postId}&action=edit`
      : await inPage(this.page, () => location.href);
    this.#spot = await site.publishPoint(this.page);

    await fault.before?.(this);
    Object.assign(network, { isDown: Boolean(fault.offline), lost: 0 });
    await this.page.bringToFront();
    await this.clickSpot(0);
    await until(() => site.publishRequests + network.lost > 0, 'the first request');
    if (fault.offline) await sleep(ARRIVAL_MS);
    network.isDown = false;
    await fault.after?.(this);
    if (this.defence === 'script') await this.#runUsualScript();
    await REPEATS[repeat](this);
    await sleep(ARRIVAL_MS);
    site.release();
    site.releaseList();
    await sleep(fault.site.hold ? ARRIVAL_MS : 0);
    return this.#count();
  }

  async #count(): Promise<Outcome> {
    const { session, site } = this;
    const outcome = { duplicates: 0, falseConfirmations: 0, blocked: 0, unflagged: 0, leftToPerson: 0 };
    if (!this.#isGuarded) return { ...outcome, duplicates: Math.max(0, (await site.posts()).length - 1) };

    const attempts = () => readRows(session, 'attempts');
    const isSettled = async () => (await attempts()).every(({ state }) => !state.startsWith('submit'));
    if (!(await ifPossible(until(isSettled, 'every attempt to settle', 45_000), 50_000))) outcome.blocked++;
    const [ended, stored] = [await attempts(), (await site.posts()).length];
    const has = (...states: string[]) => ended.some(({ state }) => states.includes(state));
    outcome.duplicates = Math.max(0, stored - 1);
    outcome.falseConfirmations = Number(stored === 0 && has('confirmed', 'in-review'));
    outcome.unflagged = Number(stored > 0 && !has('confirmed', 'in-review', 'unconfirmed'));
    outcome.leftToPerson = Number(has('unconfirmed'));

    // What is rightful now: the lost post once its author has looked, or else the next post.
    await session.closePages();
    await site.setFaults({});
    for (const { id } of stored === 0 ? ended : []) {
      await session.evaluate(
        (attemptId) => chrome.runtime.sendMessage({ type: 'act', attemptId, action: 'not-published' }),
        id,
      );
    }
    await site.click(
      await (stored === 0
        ? this.#write(TITLE)
        : this.#write('The next post', 'Another text altogether, of some length.')),
    );
    if (
      !(await ifPossible(
        until(async () => (await site.posts()).length > stored, 'the rightful post'),
        20_000,
      ))
    )
      outcome.blocked++;
    if (outcome.blocked + outcome.unflagged + outcome.falseConfirmations + outcome.duplicates > 0) {
      console.error(
        (await readRows(session, 'audit')).map(({ action, note }) => `${action} ${note}`.trim()).join(' | '),
      );
    }
    return outcome;
  }
}
