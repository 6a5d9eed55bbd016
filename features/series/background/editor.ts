import browser from 'webextension-polyfill';
import type { PageDescription } from '../../../core/page-description';
import { titleKey } from '../../../core/title';
import { draftSourceOf } from '../../../platforms/drafts';
import type { SavedDraft } from '../../../platforms/drafts/source';
import { unexpected } from '../../../platforms/support/replies';
import { attemptIn, editorIn, editorsOfDraft, lookAgain } from '../../../publish/background/tabs';
import type { Verdict } from '../../../publish/model/view';
import { db } from '../../../runtime/database';
import type { Driver, DriverScope } from '../model/driver';
import { DATE_PLACEHOLDER, type Outcome, type Series, type Wording } from '../model/model';
import { progressOf } from './facts';
import { fillDateInPage } from './fill-date';
import { handOverTab, openTab } from './own-tab';
import { platformOf } from './reading';
import { waitFor } from './waiting';

const LOAD_MS = 45_000;
/** An editor fills in its title and body one after the other, and a background tab's timers fire once a second. */
const STEADY_MS = 1_500;
/** A body that is still empty may be on its way. */
const STEADY_EMPTY_MS = 8_000;
const PANEL_MS = 15_000;
const PRESS_MS = 10_000;
/** A page may check something with its server first, and then publish after all. */
const LATE_REQUEST_MS = 10_000;
const REPLY_MS = 120_000;

function outcomeOf(verdict: Verdict): Outcome {
  if (verdict.kind === 'preflight') return { kind: 'preflight', failures: verdict.failures };
  return { kind: verdict.kind === 'ready' && !verdict.overridden ? 'ready' : 'blocked' };
}

/** A draft that a schedule has open in a tab of its own. */
export class OpenDraft {
  private constructor(
    private readonly series: Series,
    private readonly page: PageDescription,
    readonly tabId: number,
    private draft: SavedDraft,
  ) {}

  static async open(series: Series, draft: SavedDraft): Promise<OpenDraft> {
    const { page } = await platformOf(series);
    const source = draftSourceOf(series.platform);
    if (!source) throw new Error(`${series.platform} cannot be scheduled.`);
    const tabId = await openTab(series, draft.id, source.draftUrl(draft.id));
    return new OpenDraft(series, { ...page, opener: source.opener ?? page.opener }, tabId, draft);
  }

  /** The guard's verdict, if the tab shows the very draft that was chosen. */
  async #verdict(): Promise<{ verdict: Verdict; state: string; isEmpty: boolean } | undefined> {
    const { draft, account, measures, arming, verdict } = (await editorIn(this.tabId)) ?? {};
    if (!measures || draft?.draftId !== this.draft.id || account !== this.series.account) return undefined;
    const isFound = arming === 'armed' || arming === 'update';
    if (!verdict || verdict.kind === 'checking' || !isFound) return undefined;
    if (titleKey(draft.title) !== titleKey(this.draft.title)) return undefined;
    return { verdict, state: JSON.stringify([verdict.kind, measures]), isEmpty: !measures.fingerprint };
  }

  /** What came in place of the editor, if the author has to deal with it. */
  async #obstacle(): Promise<Outcome | undefined> {
    const { url, status } = await browser.tabs.get(this.tabId);
    if (status !== 'complete' || url === 'about:blank') return undefined;
    // The browser hides the address of a host that we were not granted, such as a single sign-on's.
    if (!url) return { kind: 'unreadable', problem: 'signed-out' };
    const func = (): string => document.documentElement.outerHTML;
    const [frame] = await browser.scripting.executeScript({ target: { tabId: this.tabId }, func }).catch(() => []);
    const { problem } = unexpected({ url, status: 200, headers: {}, text: String(frame?.result ?? '') });
    return problem === 'shape' ? undefined : { kind: 'unreadable', problem };
  }

  /** Waits until the editor has stopped changing. */
  async settledVerdict(): Promise<Outcome> {
    let steady = { state: '', since: 0 };
    const outcome = await waitFor(async (): Promise<Outcome | undefined> => {
      if (!(await browser.tabs.get(this.tabId).catch(() => undefined))) return { kind: 'no-editor' };
      // Firefox holds a busy background tab's timers back for many seconds, and the guard looks at its page on one.
      await lookAgain(this.tabId);
      const seen = await this.#verdict();
      if (!seen) return undefined;
      if (seen.state !== steady.state) steady = { state: seen.state, since: performance.now() };
      const isSteady = performance.now() - steady.since >= (seen.isEmpty ? STEADY_EMPTY_MS : STEADY_MS);
      return isSteady ? outcomeOf(seen.verdict) : undefined;
    }, LOAD_MS);
    // Asked only now: a firewall's page may pass by itself, and an editor may hold a password field.
    return outcome ?? (await this.#obstacle()) ?? { kind: 'no-editor' };
  }

  async wordings(): Promise<{ open?: Wording; elsewhere: Wording[] }> {
    const editors = await editorsOfDraft(this.series.platform, this.draft.id);
    return {
      open: editors.find(({ tabId }) => tabId === this.tabId)?.draft,
      elsewhere: editors.filter(({ tabId }) => tabId !== this.tabId).map(({ draft }) => draft),
    };
  }

  async fillDate(date: string, earlier: string[]): Promise<Outcome> {
    for (const placeholder of [DATE_PLACEHOLDER, ...earlier]) {
      const [frame] = await browser.scripting.executeScript({
        target: { tabId: this.tabId },
        world: 'MAIN',
        func: fillDateInPage,
        args: [placeholder, date, this.page.title, this.page.body],
      });
      if (frame?.result !== false) return { kind: 'no-editor' };
      this.draft = { ...this.draft, title: this.draft.title.replaceAll(placeholder, date) };
    }
    return this.settledVerdict();
  }

  /** The panel takes a while to open, and meanwhile the author may have turned the schedule off or changed it. */
  async #isStillWanted(): Promise<boolean> {
    const [series, { editedAt }] = await Promise.all([db.series.get(this.series.id), progressOf(this.series)]);
    return series?.scheduled === true && editedAt === undefined;
  }

  /** Resolves to nothing where the page has gone. */
  async #drive<Name extends keyof Driver>(name: Name, ...values: Parameters<Driver[Name]>): Promise<unknown> {
    const func = (method: keyof Driver, args: unknown[]): unknown => {
      const driver = (globalThis as DriverScope).publishOnceDriver;
      return driver && Reflect.apply(driver[method], driver, args);
    };
    const args = JSON.parse(JSON.stringify([name, values]));
    const [frame] = await browser.scripting
      .executeScript({ target: { tabId: this.tabId }, func, args })
      .catch(() => []);
    return frame?.result;
  }

  async press(notAfter: number): Promise<Outcome> {
    const { tabId, page } = this;
    await browser.scripting.executeScript({ target: { tabId }, files: ['/driver.js'] });
    if (!(await waitFor(() => this.#drive('reveal', page), PANEL_MS))) return { kind: 'no-editor' };
    if (!(await this.#isStillWanted())) return { kind: 'cancelled' };
    // Only a plain no proves that nothing was pressed: a press can take the page away before it answers.
    if ((await this.#drive('press', page, notAfter)) === false) return { kind: 'cancelled' };
    if (!(await waitFor(() => attemptIn(tabId), PRESS_MS))) return { kind: 'no-editor' };

    const hasLeft = async (): Promise<boolean> =>
      !['submitting', 'not-sent'].includes((await attemptIn(tabId))?.state ?? 'gone');
    const ending = await waitFor(async () => {
      if (await hasLeft()) return 'sent';
      return (await this.#drive('showsCaptcha')) === true && 'captcha';
    }, LATE_REQUEST_MS);
    if (ending === 'captcha') await handOverTab(this.series, tabId);
    if (ending !== 'sent') return { kind: ending ?? 'silent' };
    // The page is the one that reads a refusal, so it stays until the result is known or overdue.
    await waitFor(async () => {
      const attempt = await attemptIn(tabId);
      return !attempt || attempt.post !== undefined || (attempt.state !== 'submitted' && attempt.reply !== undefined);
    }, REPLY_MS);
    return { kind: 'sent' };
  }
}
