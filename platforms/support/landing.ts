import type { AnyNode, Element } from 'domhandler';
import { removeElement } from 'domutils';
import { storedAddress } from '../../core/address';
import type { Attempt, Row } from '../../core/model';
import { titleKey } from '../../core/title';
import { all, one, parseHtml, text } from './html';
import type { Http, Platform } from './platform';
import { unexpected } from './replies';
import { findSteps, hasByline, returnsDraft } from './steps';

/** Where a title can stand without being what the page is about. */
const ASIDES = 'script, style, template, noscript, textarea, select, nav, aside, [role="navigation"]';

/** Trackers put a number first: "Bug #12: ", "[12] ", "0000012: ". */
const NUMBER_PREFIX = /^(?:[^\s\d]{0,20} ?#\d+|(?:issue|ticket|bug) ?\d+|\[\d+\]|\d+)\s*[:：–-]?\s+/i;

/** The elements named for a kind of furniture. "has-menu" and "nosidebar" are names of the content beside it. */
export function namedAs(root: AnyNode, kind: 'sidebar' | 'menu'): Element[] {
  const isItsName = (name: string): boolean => name.includes(kind) && !/^(?:has|with|no[-_]?(?:side|menu))/.test(name);
  return all(
    root,
    `:is([class*="${kind}" i], [id*="${kind}" i]):not(html, body, :has(h1, main, [role="main"]))`,
  ).filter(({ attribs }) => `${attribs.class} ${attribs.id}`.toLowerCase().split(/\s+/).some(isItsName));
}

export function withoutAsides(html: string): AnyNode {
  const root = parseHtml(html);
  for (const element of [...all(root, ASIDES), ...namedAs(root, 'sidebar')]) removeElement(element);
  return root;
}

function titleTest(title: string): (words: string) => boolean {
  const key = titleKey(title);
  return (words) =>
    words.length < title.length * 2 + 60 &&
    [words, words.replace(NUMBER_PREFIX, '')].some((each) => titleKey(each) === key);
}

/** A new section of an old page is the heading that the address points at. */
function showsSection(root: AnyNode, { hash }: URL, title: string): boolean {
  const isPointedAt = ({ attribs }: Element): boolean => new URL(`about:blank#${attribs.id}`).hash === hash;
  const headings = all(root, ':is(h2, h3)[id], :is(h2, h3) > [id]').filter(isPointedAt);
  return hash !== '' && headings.map((heading) => text(heading)).some(titleTest(title));
}

function shows(root: AnyNode, address: URL, title: string): boolean {
  const isTitle = titleTest(title);
  const leadsElsewhere = (link: Element): boolean => {
    const href = link.attribs.href ?? '';
    return URL.canParse(href, address) && new URL(href, address).pathname !== address.pathname;
  };
  // A link to another page makes this one an index, where the title may be an older post's.
  for (const link of all(root, 'a[href]').filter(leadsElsewhere)) removeElement(link);
  const headings = all(root, 'h1').map((heading) => text(heading));
  const pageTitle = text(one(root, 'title')).replace(/ [-–|·] (?!.* [-–|·] ).*$/, '');
  // Only a page with an id in its address is about one item, so that the title may stand anywhere on it.
  const isItemPage = /\d/.test(address.pathname + address.search);
  const anywhere = isItemPage
    ? all(root, 'h2, h3, h4, td, dd, p, span, div, b, strong, bdi').filter((each) => each.children.length < 6)
    : [];
  return [...headings, pageTitle].some(isTitle) || anywhere.some((element) => isTitle(text(element)));
}

/** Words can only keep an address from being read. */
const NOT_A_POST = /draft|preview|\b(?:edit|callback|pay(?:ment)?|checkout|log-?out|sign-?out|delete|unsubscribe)\b/i;
const SUCCESS_LINKS = ':is([class*="success" i], [role="status"], .flash.notice) a[href]';

/** The address to read in place of one that was shown, if reading it can do nothing but show a post. */
export function readableAddress(shown: string): string | undefined {
  const url = new URL(storedAddress(shown));
  const place = url.pathname + url.search;
  // What was left out may have been an order. Without it, the address must still name an item.
  const namesItem = url.search === new URL(shown).search || /\d/.test(place);
  // A post's own words stand in its address too, joined by hyphens.
  return namesItem && !NOT_A_POST.test(place.replace(/[^/?&=]+(?:-[^/?&=]+){2,}/g, '')) ? url.href : undefined;
}

function showsPost(html: string, address: string, title: string): boolean {
  const [root, url] = [withoutAsides(html), new URL(address)];
  return showsSection(root, url, title) || shows(root, url, title);
}

/** Only a link that names the item is followed: "Undo" stands in such messages too. */
function namedItem(root: AnyNode, address: string, title: string): string | undefined {
  const isTitle = titleTest(title);
  return all(root, SUCCESS_LINKS)
    .filter(
      (link) => (isTitle(text(link)) || /^#\d+$/.test(text(link))) && URL.canParse(link.attribs.href ?? '', address),
    )
    .map((link) => new URL(link.attribs.href ?? '', address))
    .find(({ origin }) => origin === new URL(address).origin)?.href;
}

/** What the page in the tab says after a publish: where the post can be read, and whether the site wants more. */
export function readAnswer(
  html: string,
  address: string,
  attempt: Attempt,
): { landingUrl?: string; asksStep?: boolean } {
  const { title, editorUrl, request } = attempt;
  const root = parseHtml(html);
  const isElsewhere = storedAddress(address) !== storedAddress(editorUrl);
  const isShown = title !== '' && isElsewhere && !returnsDraft(root, title) && showsPost(html, address, title);
  const isDirectReply = request?.url === storedAddress(address) && (attempt.reply?.status ?? 0) < 300;
  const asksStep = findSteps(root, address, attempt).some(({ isPlain }) => isPlain || (isDirectReply && !isShown));
  const target = (title && namedItem(root, address, title)) || (isShown && !asksStep ? address : undefined);
  return { asksStep, landingUrl: target && readableAddress(target) };
}

async function readPage(
  http: Http,
  url: string,
  title: string,
  anonymous = false,
): Promise<{ url: string; html: string } | undefined> {
  const page = await http({ url, anonymous });
  if (!anonymous && (page.status === 401 || page.status === 403)) throw unexpected(page);
  // A redirect drops the fragment, which names a new section of an old page.
  const address = url.startsWith(`${page.url}#`) ? url : page.url;
  if (page.status !== 200 || !showsPost(page.text, address, title)) return undefined;
  const isSection = showsSection(withoutAsides(page.text), new URL(address), title);
  return { url: isSection ? url : page.url, html: page.text };
}

export async function isPublic(http: Http, url: string, title: string): Promise<boolean> {
  const address = readableAddress(url);
  const page = address && (await readPage(http, address, title, true));
  if (!page) return false;
  const root = parseHtml(page.html);
  return findSteps(root, page.url, { title }).every(({ isPlain }) => !isPlain && hasByline(root, page.url));
}

/** Reads afresh the page on which the site showed the post. */
export const readLanding: NonNullable<Platform['readPost']> = async (http, attempt): Promise<Row | undefined> => {
  const { landingUrl, reply, title } = attempt;
  const address = landingUrl && title && readableAddress(landingUrl);
  const page = address && (await readPage(http, address, title));
  if (!page) return undefined;
  // A page for checking shows the title too, and a button. A post's own buttons are its author's, and no visitor's.
  const steps = findSteps(parseHtml(page.html), page.url, attempt);
  if (steps.some(({ isPlain }) => isPlain) || (steps.length > 0 && !(await isPublic(http, address, title))))
    return undefined;
  const url = storedAddress(page.url);
  return { id: url, url, title, state: 'live', publishedAt: reply?.at ?? attempt.pressedAt };
};
