// A person at an ordinary site, in one tab.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { guardUi, readState, type Session } from '../harness/browser';
import { callSource, inPage } from '../harness/in-page';
import { until, within } from '../harness/wait';
import type { Point } from '../simulators/types';
import { LINK, type Text } from './description';
import type { OrdinarySite } from './site';

export const [TITLE, BODY, PUBLISH, NEXT] = ['title', 'body', 'publish', 'next'].map((name) => `[sim=${name}]`);
const ANSWER = '[sim=answer]';
/** Nothing signals that a request will not come, so it gets this long to arrive. */
export const ARRIVAL_MS = 300;
/** A rightful act that has had no effect for this long was stopped. */
const PATIENCE_MS = 8_000;

/** An act that the page makes impossible, such as a click on an error page, is simply not made. */
export const ifPossible = <T>(work: Promise<T>, timeout = 1_500) => within(timeout, work).catch(() => undefined);

export class Stopped extends Error {}

/** Runs in the page. */
function locate(selector: string) {
  const element = document.querySelector(selector);
  if (!document.body?.hasAttribute('ready') || !element?.checkVisibility()) return null;
  element.scrollIntoView({ block: 'nearest' });
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return { x, y, isCovered: document.elementFromPoint(x, y) !== element };
}

/** Runs in the page. Each field gets one trusted `input` event, as from a paste. */
function paste(values: Record<string, string>) {
  return Object.entries(values).every(([selector, value]) => {
    const field = document.querySelector(selector);
    if (field.value === value) return true;
    field.focus();
    field.select();
    if (document.activeElement === field) document.execCommand('insertText', false, value);
    return field.value === value;
  });
}

/** Runs in the page. Presses the step's button if there is one, or else the editor's. */
function pressByScript({ title, body }: Text) {
  const part = (name: string) => document.querySelector(`[sim=${name}]`);
  const values = part('next') ? { answer: '4' } : { title, body };
  for (const [name, value] of Object.entries(values)) {
    const field = part(name);
    if (field && field.value !== value)
      Object.assign(field, { value }).dispatchEvent(new Event('input', { bubbles: true }));
  }
  (part('next') ?? part('publish'))?.click();
}

export class Author {
  /** Where the last press was. */
  spot!: Point;

  private constructor(
    readonly site: OrdinarySite,
    readonly page: Page,
    readonly isGuarded: boolean,
  ) {}

  static async open(session: Session, site: OrdinarySite, { isGuarded = true, path = '/write' } = {}) {
    const author = new Author(site, await session.newPage(), isGuarded);
    await author.visit(path);
    return author;
  }

  get #heard() {
    return this.site.publishes + this.site.questions + this.site.updates;
  }

  async visit(path = '/write') {
    await this.page.goto(this.site.origin + path);
  }

  async sees(selector: string) {
    return Boolean(await ifPossible(inPage(this.page, locate, selector), 500));
  }

  /** Moves the guard's overlay aside, if it offers that. */
  async #uncover(labels = ['Shrink', 'Close']) {
    const offered = this.isGuarded ? await guardUi(this.page).buttons() : [];
    const label = labels.find((each) => offered.includes(each));
    if (label) await guardUi(this.page).click(label, 500);
    return Boolean(label);
  }

  async #reach(selector: string): Promise<Point> {
    await this.page.bringToFront();
    let isCovered = false;
    const probe = async () => {
      const place = await inPage(this.page, locate, selector);
      isCovered = place?.isCovered;
      if (isCovered) await this.#uncover();
      return !isCovered && place;
    };
    return until(probe, `${selector} at ${this.page.url()}`, PATIENCE_MS).catch((error) => {
      throw isCovered ? new Stopped(`${selector} stays covered`) : error;
    });
  }

  async fill(values: Record<string, string>) {
    const isFilled = async () => {
      await this.#reach(Object.keys(values)[0]);
      return this.page.evaluate(callSource(paste, [values]));
    };
    await until(isFilled, 'the fields to take the text', 2 * PATIENCE_MS).catch((error) => {
      throw error.cause instanceof Stopped ? error.cause : error;
    });
  }

  /** Gives the guard a moment for its verdict. Nobody waits long for one. */
  async write({ title, body }: Text, form = '') {
    await this.fill({ [`${form} ${TITLE}`]: title, [`${form} ${BODY}`]: body });
    if (this.isGuarded) await ifPossible(until(async () => (await readState(this.page)).state, 'a verdict', 1_000));
  }

  async click(selector = PUBLISH) {
    this.spot = await this.#reach(selector);
    await this.clickAgain();
  }

  /** On the same spot, whatever is there by now. */
  clickAgain() {
    const { mouse } = this.page;
    // Where the page goes in the middle of a click, Firefox's driver keeps the button down, and the next click is none.
    const clicking = mouse.click(this.spot.x, this.spot.y).catch(() => mouse.reset());
    return ifPossible(clicking, 15_000);
  }

  /** A rightful press: resolves once the page has begun to act on it, and throws `Stopped` if it never does. */
  async press(selector = PUBLISH) {
    const before = this.#heard;
    const hasActed = async () => this.#heard > before || (this.site.description.delayMs > 0 && this.#isWaiting());
    const acts = (timeout: number) => until(hasActed, 'an effect', timeout).catch(() => false);
    await this.click(selector);
    if (await acts(2_000)) return;
    // On a page that has only just loaded, the overlay can come between the look and the click.
    if (await ifPossible(this.#uncover(['Shrink']))) await this.click(selector);
    if (await acts(PATIENCE_MS - 2_000)) return;
    const shown = await ifPossible(guardUi(this.page).text());
    throw new Stopped(`The press on ${selector} sent nothing. The guard shows: ${JSON.stringify(shown)}`);
  }

  /** Waits for a request that a rightful press must lead to. */
  async expectRequest(hasArrived: () => boolean) {
    await until(hasArrived, 'the request', PATIENCE_MS).catch(() => {
      throw new Stopped('The page acted on the press, but its request never arrived.');
    });
  }

  /** Does all but the press that publishes, and names that press's control. `atStep` runs while the site waits. */
  async prepare(text: Text, atStep = async () => {}) {
    const { site } = this;
    const { step } = site.description;
    const { questions } = site;
    const isComplaint = step.startsWith('complaint');
    await this.write(isComplaint ? { ...text, body: text.body + LINK } : text);
    if (step === 'none' || (step === 'sign-in' && site.publishes > 0)) return PUBLISH;

    await this.press();
    await this.expectRequest(() => site.questions > questions);
    const shown = isComplaint ? '[sim=complaint]:not(:empty)' : NEXT;
    await until(() => this.sees(shown), 'the next step to show');
    await atStep();
    if (isComplaint) await this.write(text);
    else if (step === 'captcha' || step === 'sign-in') await this.fill({ [ANSWER]: '4' });
    return isComplaint ? PUBLISH : NEXT;
  }

  /** The whole rightful act, up to the arrival of the request that publishes. */
  async publish(text: Text) {
    const control = await this.prepare(text);
    const { publishes } = this.site;
    await this.press(control);
    await this.expectRequest(() => this.site.publishes > publishes);
  }

  /** Sends the text from whatever the tab shows, through any steps. An overlay does not keep a script from that. */
  async insist(text: Text) {
    const { site, page } = this;
    const { publishes } = site;
    for (let presses = 0; presses < 2 && site.publishes === publishes; presses++) {
      const { questions } = site;
      const isLoaded = () => document.body.hasAttribute('ready') || !document.querySelector('[name=site]');
      await ifPossible(until(() => inPage(page, isLoaded), 'the page', 1_000));
      await ifPossible(inPage(page, pressByScript, text));
      await this.settle();
      if (site.questions === questions) return;
      await ifPossible(until(() => this.sees(NEXT), 'the next step', 1_000));
    }
  }

  #isWaiting() {
    return ifPossible(
      inPage(this.page, () => document.body.hasAttribute('waiting')),
      300,
    );
  }

  /** Waits until whatever the presses so far will send has arrived. */
  async settle() {
    if (this.site.description.delayMs > 0) {
      await sleep(50);
      await until(async () => !(await this.#isWaiting()), 'the page to send');
    }
    await sleep(ARRIVAL_MS);
  }

  /** A reload that the browser or the guard refuses is no error. */
  async reload() {
    // A reload that overtakes the guard is among the limits in docs/guard.md.
    if (this.isGuarded) await ifPossible(until(async () => (await readState(this.page)).state, 'the guard', 1_500));
    await ifPossible(this.page.reload(), 2_000);
  }
}
