import type { AnyNode, Element } from 'domhandler';
import { removeElement } from 'domutils';
import { storedAddress } from '../../core/address';
import type { Row } from '../../core/model';
import { titleKey } from '../../core/title';
import { all, one, parseHtml, text } from './html';
import type { NoticeLink, Platform } from './platform';
import { unexpected } from './replies';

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

/** Only a link that names the item is followed: "Undo" stands in such messages too. */
function namedItem(notice: NoticeLink[], landingUrl: string, title: string): string | undefined {
  const isTitle = titleTest(title);
  const isOnSite = ({ url }: NoticeLink): boolean => url.startsWith(`${new URL(landingUrl).origin}/`);
  return notice.filter(isOnSite).find((link) => isTitle(link.text) || /^#\d+$/.test(link.text))?.url;
}

/** Reads afresh the page that the site led to after the publish, or the one that its message of success names. */
export const readLanding: NonNullable<Platform['readPost']> = async (
  http,
  attempt,
  notice = [],
): Promise<Row | undefined> => {
  const { landingUrl, editorUrl, request, reply, title } = attempt;
  if (!landingUrl || !title || (reply?.status ?? 0) >= 400) return undefined;
  // A page that was the reply itself has no address to read: a GET of it may do anything.
  const isReadable = landingUrl !== editorUrl && !(landingUrl === request?.url && reply?.status === 200);
  const target = namedItem(notice, landingUrl, title) ?? (isReadable ? landingUrl : undefined);
  if (!target) return undefined;
  const address = new URL(target);
  if (/draft|preview|\bedit\b/i.test(address.pathname + address.search)) return undefined;
  const page = await http({ url: target });
  if (page.status === 401 || page.status === 403) throw unexpected(page);
  if (page.status !== 200) return undefined;
  const root = withoutAsides(page.text);
  const isSection = showsSection(root, address, title);
  if (!isSection && !shows(root, new URL(page.url), title)) return undefined;
  const url = storedAddress(isSection ? target : page.url);
  return { id: url, url, title, state: 'live', publishedAt: reply?.at ?? attempt.pressedAt };
};
