// A browser in which every host name leads to the test server, with the built extension installed.
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import puppeteer, { type Browser, type Page } from 'puppeteer-core';
import { findBrowser } from '../../scripts/programs.js';
import { chromium } from './chromium';
import { wipe } from './database';
import type { Engine, Installed } from './engine';
import { firefox } from './firefox';
import { callSource, routeThroughExtension } from './in-page';
import { MEMORY_FOLDER } from './memory-folder';
import { until, within } from './wait';

export { guardUi, readState, waitForState } from './guard-ui';

export type BrowserName = 'chromium' | 'firefox';

export interface Options {
  port: number;
  /** The browser's build by default; `false` for the unguarded baseline. */
  extensionDir?: string | false;
  /** A temporary one by default, removed by `close`. */
  profileDir?: string;
  /** Where the temporary one is made. */
  profileIn?: string;
  headless?: boolean;
  /** The language of the browser's own interface, such as `zh-TW`. */
  language?: string;
  /** The user has allowed the extension in private windows. */
  allowPrivate?: boolean;
  /** Spares the processor: tabs share a process, nothing is animated or preloaded, and the profile is in memory. */
  isLean?: boolean;
  /** For `waitForNetworkIdle`, in a lean browser. Reporting every request costs Firefox a sixth of its time. */
  watchNetwork?: boolean;
}

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export async function launch(name: BrowserName, options: Options): Promise<Session> {
  const folder = options.profileIn ?? ((options.isLean && MEMORY_FOLDER) || tmpdir());
  const session = new Session(name, options, options.profileDir ?? (await mkdtemp(join(folder, 'publish-once-'))));
  try {
    await session.start();
    if (options.extensionDir !== false && !options.profileDir) await session.closeWelcome();
  } catch (error) {
    await session.close();
    throw error;
  }
  return session;
}

/** Runs in one of the extension's pages. */
async function forgetUser() {
  const { origins, data_collection } = await chrome.permissions.getAll();
  const added = origins.filter((origin) => !chrome.runtime.getManifest().host_permissions.includes(origin));
  await chrome.permissions.remove({ origins: added, ...(data_collection && { data_collection }) });
  const stored = Object.keys(await chrome.storage.local.get());
  await chrome.storage.local.remove(stored.filter((key) => key !== 'welcomed'));
  localStorage.clear();
}

export class Session {
  browser!: Browser;
  #engine: Engine;
  #extension?: Installed;
  /** Has the extension's APIs. It shows the manifest, so no product code runs in it or keeps the background awake. */
  #apiPage!: Page;
  #tabIds = new WeakMap<Page, number>();
  /** The tab that the browser starts with. */
  #ownPages: Page[] = [];
  #pages = new Set<Page>();
  #granted = new Set<string>();

  constructor(
    readonly name: BrowserName,
    private readonly options: Options,
    readonly profileDir: string,
  ) {
    this.#engine = { chromium, firefox }[name];
  }

  async start() {
    const {
      port,
      language,
      headless = true,
      isLean,
      watchNetwork = !isLean,
      extensionDir = join(ROOT, this.#engine.buildDir),
    } = this.options;
    const executablePath = findBrowser(this.name);
    if (!executablePath) throw new Error(`Found no ${this.name}. Install it, or set ${this.name.toUpperCase()}_PATH.`);
    if (extensionDir && !existsSync(join(extensionDir, 'manifest.json'))) {
      throw new Error(`No extension in ${extensionDir}. Run: npm run build`);
    }
    const usual = this.#engine.launchOptions(port, language);
    const lean = isLean ? this.#engine.lean : {};
    this.browser = await puppeteer.launch({
      defaultViewport: headless ? { width: 1280, height: 800 } : null,
      ...usual,
      ...lean,
      args: [...usual.args, ...(lean.args ?? [])],
      extraPrefsFirefox: { ...usual.extraPrefsFirefox, ...lean.extraPrefsFirefox },
      networkEnabled: watchNetwork,
      issuesEnabled: !isLean,
      executablePath,
      headless,
      userDataDir: this.profileDir,
      // An attached debugger would keep the worker alive, and pause it at each start.
      targetFilter: (target) => target.type() !== 'service_worker',
    });
    this.#ownPages = await this.browser.pages();
    if (language) await this.#engine.setLanguage?.(this.browser, language);
    if (extensionDir) await this.#install(extensionDir);
  }

  /** A first install must open the welcome, which would take the focus in the middle of a test. */
  async closeWelcome() {
    const close = async () => {
      // Chromium loads the messages once for all the extension's pages, and keeps none if the page that asks is closed.
      chrome.i18n.getMessage('language');
      const welcome = (await chrome.runtime.getContexts({})).find(({ documentUrl }) =>
        documentUrl?.endsWith('#welcome'),
      );
      return welcome && chrome.tabs.remove(welcome.tabId).then(() => true);
    };
    await until(() => this.evaluate(close), 'the welcome to open on install');
  }

  async newPage(): Promise<Page> {
    const before = this.#extension && (await this.#allTabIds());
    const page = await this.browser.newPage();
    this.#pages.add(page);
    // An unanswered "Leave site?" would hang the navigation.
    page.on('dialog', (dialog) => dialog.type() === 'beforeunload' && dialog.accept().catch(() => {}));
    if (before) {
      const isNew = (id: number) => !before.includes(id);
      const tabId = await until(async () => (await this.#allTabIds()).find(isNew), 'the new tab');
      this.#tabIds.set(page, tabId);
      routeThroughExtension(page, tabId, this.#installed.evaluate);
    }
    return page;
  }

  /** A page in a new window of the browser's own making: a private one, or one in a Firefox container. */
  async newWindow(kind: { incognito: true } | { cookieStoreId: string }, url: string): Promise<Page> {
    const before = await this.browser.pages();
    const open = async (options: object) => (await chrome.windows.create(options)).tabs[0].id;
    const tabId = await this.evaluate(open, { ...kind, url });
    const isNew = (each: Page) => !before.includes(each) && each.url().startsWith('http');
    const page = await until(async () => (await this.browser.pages()).find(isNew), 'the new window');
    this.#pages.add(page);
    this.#tabIds.set(page, tabId);
    routeThroughExtension(page, tabId, this.#installed.evaluate);
    return page;
  }

  /** The extension's id for a page made by `newPage`. */
  tabId(page: Page): number | undefined {
    return this.#tabIds.get(page);
  }

  async closePages() {
    // Chromium can forget to close a tab that is just navigating, so it is asked again.
    const isClosed = async (page: Page) => page.isClosed() || within(2_000, page.close()).then(() => true);
    for (const page of this.#pages) await until(() => isClosed(page), 'a tab to close');
    this.#pages.clear();
  }

  /** With `background`, the tab in front stays the active one, as it does under a real popup. */
  async openExtensionPage(path: string, { background = false } = {}): Promise<Page> {
    const page = await this.#openExtensionPage(path, background);
    this.#pages.add(page);
    return page;
  }

  /** Runs a function where `chrome.*` has the extension's APIs. Arguments and result travel as JSON. */
  evaluate<A extends unknown[], R>(fn: (...args: A) => R, ...args: A): Promise<Awaited<R>> {
    return this.#installed.evaluate(callSource(fn, args)) as Promise<Awaited<R>>;
  }

  /** Hands a function the background's global object. What it changes there lasts until the background next stops. */
  inBackground<A extends unknown[], R>(fn: (background: typeof globalThis, ...args: A) => R, ...args: A) {
    const source = `((__name) => (background) => (${fn})(background, ...${JSON.stringify(args)}))((f) => f)`;
    return this.#engine.inBackground(this.#installed, source) as Promise<Awaited<R>>;
  }

  async grantOrigin(pattern: string) {
    await this.#engine.grantOrigin(this.#installed, pattern);
    await until(() => this.#hasOrigin(pattern), `${pattern} to be granted`);
    this.#granted.add(pattern);
  }

  /** Answers yes in advance to the browser's prompt, for a test in which the extension itself asks for the origin. */
  acceptPrompt(pattern: string) {
    return this.#engine.acceptPrompt(this.#installed, pattern);
  }

  async revokeOrigin(pattern: string) {
    await this.evaluate((origin) => chrome.permissions.remove({ origins: [origin] }), pattern);
    await until(async () => !(await this.#hasOrigin(pattern)), `${pattern} to be revoked`);
    this.#granted.delete(pattern);
  }

  isWorkerRunning() {
    return this.#engine.isWorkerRunning(this.#installed);
  }

  /** Stops the background. The next event for it starts it again. */
  killWorker() {
    return this.#engine.killWorker(this.#installed);
  }

  /** Like an update: open tabs keep their orphaned content scripts, and the extension's own pages close. */
  async reloadExtension() {
    await this.#apiPage.close();
    await this.#install(this.#installed.dir);
  }

  /** Takes away every tab, cookie and grant, and all that the extension has stored or holds in memory. */
  async reset() {
    for (const page of await this.browser.pages()) if (!this.#ownPages.includes(page)) this.#pages.add(page);
    this.#pages.delete(this.#apiPage);
    await this.closePages();
    await this.browser.deleteCookie(...(await this.browser.cookies()));
    this.#granted.clear();
    await this.evaluate(forgetUser);
    await this.reloadExtension();
    // Only now, when no work of the old background can still write.
    await wipe(this);
  }

  /** Quits and starts again on the same profile. Earlier pages are gone. */
  async restart() {
    await this.browser.close();
    this.#pages.clear();
    await this.start();
    // An unpacked extension is installed anew at each start, and may lose its grants on the way.
    for (const pattern of this.#granted) if (!(await this.#hasOrigin(pattern))) await this.grantOrigin(pattern);
  }

  async close() {
    if (this.browser?.connected) await this.browser.close();
    if (!this.options.profileDir) await rm(this.profileDir, { recursive: true, force: true, maxRetries: 5 });
  }

  get #installed(): Installed {
    if (!this.#extension) throw new Error('This browser was launched without the extension.');
    return this.#extension;
  }

  async #install(dir: string) {
    const id = await (this.options.allowPrivate
      ? this.#engine.installForPrivate(this.browser, dir)
      : this.browser.installExtension(dir));
    this.#extension = { browser: this.browser, id, dir, evaluate: (source) => this.#apiPage.evaluate(source) };
    this.#apiPage = await this.#openExtensionPage('manifest.json', true);
  }

  async #openExtensionPage(path: string, background: boolean) {
    const page = await this.browser.newPage({ background });
    await this.#engine.gotoExtensionPage(page, `${this.#engine.extensionOrigin(this.#installed.id)}/${path}`);
    return page;
  }

  #allTabIds(): Promise<number[]> {
    return this.evaluate(async () => (await chrome.tabs.query({})).map((tab) => tab.id));
  }

  #hasOrigin(pattern: string): Promise<boolean> {
    return this.evaluate((origin) => chrome.permissions.contains({ origins: [origin] }), pattern);
  }
}
