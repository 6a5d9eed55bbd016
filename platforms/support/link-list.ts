import type { AnyNode, Element } from 'domhandler';
import { type Feed, getElementsByTagName, removeElement } from 'domutils';
import { parseDocument, parseFeed } from 'htmlparser2';
import { storedAddress } from '../../core/address';
import type { HttpReply } from '../../core/http';
import type { Row, RowWithBody } from '../../core/model';
import { withDistinctIds } from '../../core/post-ids';
import { sketchOf } from '../../core/sketch';
import { all, one, parseHtml, text } from './html';
import { namedAs, withoutAsides } from './landing';
import type { ListPage } from './platform';
import { unexpected } from './replies';

const TITLED =
  'h1 a, h2 a, h3 a, h4 a, :is([class*="title" i], [class*="subject" i], [class*="summary" i]) > a, a[class*="title" i]';
/** Whole segments only: "my-new-car" is a post. */
const NOT_A_POST = /draft|preview|[/?&=](?:edit|delete|new|login|logout|users?|tags?|categor\w+)(?:[/?&=.]|$)/i;
/** The same list paged, sorted, filtered or exported. On an empty list, nothing outnumbers these. */
const ANOTHER_VIEW = /[?&](?:page|sort\w*|order\w*|\w*filter\w*|feed|format)=|\.(?:atom|rss|xml|csv|pdf)(?:\?|$)/i;

/** Trackers list "Bug #12 (New): Title". The number is theirs, not the author's, if it is the one in the address. */
function withoutNumber(title: string, { pathname, search }: URL): string {
  const [, number, rest] = /^[^#:]{0,80}#(\d+)(?: \([^)]*\))?: (.+)/s.exec(title) ?? [];
  return number && rest && (pathname + search).split(/[/?&=]/).includes(number) ? rest : title;
}

function toRow(title: string, href: string | undefined, base: string, date?: Date): Row[] {
  if (!title || !href || !URL.canParse(href, base)) return [];
  const url = new URL(href, base);
  url.hash = '';
  return [
    {
      id: url.href,
      url: url.href,
      title: withoutNumber(title, url),
      state: 'live',
      publishedAt: date?.getTime() || undefined,
    },
  ];
}

/** Links that sit in the same kind of place are rows of one list. */
function placeOf(link: Element): string {
  const parent = link.parent as Element;
  const cell = parent.name === 'td' ? all(parent.parent as Element, 'td').indexOf(parent) : '';
  const kind = (element: Element): string => `${element.name}.${element.attribs?.class?.split(' ')[0] ?? ''}`;
  return `${kind(parent)}${cell}>${kind(link)}`;
}

/** The list is the group of like links with the most different text; links in headings count for more. */
function listedLinks(root: AnyNode, base: string): Row[] {
  for (const frame of [...all(root, 'body > header, footer'), ...namedAs(root, 'menu')]) removeElement(frame);
  const titled = new Set(all(root, TITLED));
  const groups = new Map<string, { rows: Map<string, Row>; titles: Set<string>; score: number }>();
  for (const link of all(root, 'a[href]')) {
    const [row] = toRow(text(link), link.attribs.href, base);
    if (!row || row.url === base || new URL(row.url).origin !== new URL(base).origin) continue;
    const path = row.url.slice(new URL(base).origin.length);
    if (NOT_A_POST.test(path) || ANOTHER_VIEW.test(path)) continue;
    if (!/\p{L}/u.test(row.title) || !(titled.has(link) || /\d/.test(path))) continue;
    const group = groups.get(placeOf(link)) ?? { rows: new Map(), titles: new Set(), score: 0 };
    groups.set(placeOf(link), group);
    if (!group.titles.has(row.title)) group.score += Math.min(row.title.length, 60) * (titled.has(link) ? 3 : 1);
    group.titles.add(row.title);
    group.rows.set(row.id, row);
  }
  return [...([...groups.values()].sort((a, b) => b.score - a.score)[0]?.rows.values() ?? [])];
}

/** By item. A short description is no body: it may be the same teaser in every item. */
function feedBodies(xml: string): string[] {
  const root = parseDocument(xml, { xmlMode: true });
  return getElementsByTagName((name) => name === 'item' || name === 'entry', root).map(({ children }) => {
    const part = (name: string): string => text(getElementsByTagName(name, children, false, 1)[0]);
    const summary = part('description');
    return part('content:encoded') || part('content') || (sketchOf(summary) ? summary : '');
  });
}

/** A forum's feed, "Site: Board", puts "Board: " before every title, and carries the replies too. */
function feedRows({ title = '', items }: Feed, bodies: string[], base: string): RowWithBody[] {
  const board = `${/: ([^:]+)$/.exec(title)?.[1]}: `;
  const start = items.every((item) => item.title?.startsWith(board)) ? board.length : 0;
  return items
    .flatMap((item, at) =>
      toRow(item.title?.slice(start) ?? '', item.link ?? item.id, base, item.pubDate).map((row) => ({
        ...row,
        html: bodies[at],
      })),
    )
    .filter((row) => !/^re: /i.test(row.title));
}

/** A link may carry the session, and must give the same id in the next one. */
function asStored(rows: RowWithBody[]): RowWithBody[] {
  const stored = rows.map((row) => ({ ...row, id: storedAddress(row.id), url: storedAddress(row.url) }));
  return withDistinctIds(stored);
}

/** Reads an RSS or Atom feed, or a page of links. Either may leave posts out, so neither shows a deletion. */
export function readLinkList(reply: HttpReply): ListPage {
  if (reply.status !== 200) throw unexpected(reply);
  const feed = parseFeed(reply.text);
  if (feed) return { rows: asStored(feedRows(feed, feedBodies(reply.text), reply.url)), more: false, excerpt: true };
  const rows = asStored(listedLinks(withoutAsides(reply.text), reply.url));
  const wall = unexpected(reply);
  if (rows.length === 0 && wall.problem !== 'shape') throw wall;
  const [next] = toRow('next', one(parseHtml(reply.text), '[rel~="next"], .next > a, a.next')?.attribs.href, reply.url);
  const more = next !== undefined && rows.length > 0 && new URL(next.url).origin === new URL(reply.url).origin;
  return { rows, more, cursor: next?.url, excerpt: true };
}
