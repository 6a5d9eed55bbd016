import type { PageDescription } from '../core/page-description';
import type { SiteDescription } from '../core/site';
import { isPublic, readLanding } from './support/landing';
import { readLinkList } from './support/link-list';
import type { Platform } from './support/platform';
import { editFormOf, proposedPage } from './support/proposal';

export const SITE_PREFIX = 'site:';

/** Buttons beside the taught one that publish too, and differ only in where they lead. */
const AFTERWARDS = ['', ' and add another', ' and continue', ' and continue editing'];

function pathPattern(origin: string, path: string): string {
  const escaped = (origin + path).replace(/[^\w*]/g, '\\$&').replaceAll('*', '[^/?#]+');
  return `^${escaped}(?:[?#]|$)`;
}

function taughtPage(site: SiteDescription, editor: string): PageDescription {
  return {
    ...proposedPage,
    editors: [editor],
    // One path can serve many pages. After a redesign, a place to write is enough to say that the parts are missing.
    editorWhen: [...site.title, ...site.publish, 'textarea', '[contenteditable]'].join(),
    title: site.title,
    body: ['textarea, [contenteditable="true"]'],
    publish: {
      selectors: site.publish,
      texts: site.caption ? AFTERWARDS.map((ending) => site.caption + ending) : [],
      wholeForm: true,
      shortcut: true,
    },
    // The user pointed at this very control, so its wording and its page's address are not second-guessed.
    never: { selectors: ['form:has([type="password"]) *', '[role="search"] *'] },
    update: { when: editFormOf(site.title) },
  };
}

function pageAt(origin: string, site: SiteDescription | undefined, address: string): PageDescription {
  const editor = site?.path && pathPattern(origin, site.path);
  return site && editor && new RegExp(editor).test(address) ? taughtPage(site, editor) : proposedPage;
}

/** A site that the user added: as they taught it on the path that they taught, and as proposed everywhere else. */
export function anySite(origin: string, site?: SiteDescription, address = ''): Platform {
  const listUrl = site?.listUrl;
  const { host, hostname } = new URL(origin);
  return {
    id: SITE_PREFIX + origin,
    name: host,
    hosts: [hostname],
    // Whether the site has a moderator is not known.
    listHidesReview: true,
    page: pageAt(origin, site, address),
    postsUrl: () => listUrl ?? origin,
    readList: listUrl
      ? async (http, _account, _page, cursor) => readLinkList(await http({ url: cursor ?? listUrl }))
      : undefined,
    readPost: readLanding,
    isPublic,
    isDeleted: async (http, url) => [404, 410].includes((await http({ url })).status),
  };
}
