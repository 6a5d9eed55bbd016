import { z } from 'zod';
import { holdsToken } from './address';
import type { PageDescription } from './page-description';

const selectors = z.array(z.string().min(1).max(500)).max(10);
const webAddress = z.url({ protocol: /^https?$/ }).max(2_000);

/** What the user taught about one origin: a site of their own, or a built-in platform that has changed. */
export const siteDescription = z.strictObject({
  format: z.literal(1),
  origin: webAddress.refine(
    (origin) => URL.canParse(origin) && new URL(origin).origin === origin,
    'Expected an origin, with no path',
  ),
  /** The editor's path, in which `*` stands for any one segment. */
  path: z.string().startsWith('/').max(500).optional(),
  title: selectors.default([]),
  publish: selectors.default([]),
  /** The final control's caption, as a second sign of it. */
  caption: z.string().max(100).optional(),
  /** Found in stored descriptions and site files, and not used. */
  requestUnseen: z.boolean().optional(),
  /** A page of the user's posts, or an RSS or Atom feed of them. */
  listUrl: webAddress.optional(),
});

export type SiteDescription = z.infer<typeof siteDescription>;

/** A description as it may leave this browser: a private feed's address lets in whoever has it. */
export function withoutPrivateList(site: SiteDescription): SiteDescription {
  return holdsToken(site.listUrl ?? '') ? { ...site, listUrl: undefined } : site;
}

/** What the pointing panel starts from. */
export interface Teaching {
  page: PageDescription;
  site?: SiteDescription;
}
