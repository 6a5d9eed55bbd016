import { z } from 'zod';
import { holdsToken } from './address';
import type { ReadProblem } from './model';
import type { PageDescription } from './page-description';

const selectors = z.array(z.string().min(1).max(500)).max(10);
const webAddress = z.url({ protocol: /^https?$/ }).max(2_000);

const taughtEditor = z.strictObject({
  /** The editor's path and, in an application, its route after `#`. `*` stands for any one segment. */
  path: z.string().startsWith('/').max(500).optional(),
  route: z.string().max(500).optional(),
  title: selectors.default([]),
  publish: selectors.default([]),
  /** The final control's caption, as a second sign of it. */
  caption: z.string().max(100).optional(),
  /** The control is in a dialog or a later step. */
  comesLater: z.boolean().optional(),
  /** The control changes a published post. */
  isUpdate: z.boolean().optional(),
});
export type TaughtEditor = z.infer<typeof taughtEditor>;

const MAX_TAUGHT_EDITORS = 20;

/**
 * What the user taught about one origin: a site of their own, or a built-in platform that has changed.
 * The editor that was taught last stands at the top level.
 */
export const siteDescription = z.strictObject({
  format: z.literal(1),
  origin: webAddress.refine(
    (origin) => URL.canParse(origin) && new URL(origin).origin === origin,
    'Expected an origin, with no path',
  ),
  ...taughtEditor.shape,
  others: z.array(taughtEditor).max(MAX_TAUGHT_EDITORS).optional(),
  /** Found in stored descriptions and site files, and not used. */
  requestUnseen: z.boolean().optional(),
  /** A page of the user's posts, or an RSS or Atom feed of them. */
  listUrl: webAddress.optional(),
});

export type SiteDescription = z.infer<typeof siteDescription>;

export function taughtEditors({
  others = [],
  path,
  route,
  title,
  publish,
  caption,
  comesLater,
  isUpdate,
}: SiteDescription): TaughtEditor[] {
  return [{ path, route, title, publish, caption, comesLater, isUpdate }, ...others].filter((each) => each.path);
}

/** Adds an editor to those that are known. Teaching the same field on the same page again corrects it. */
export function withEditor(known: SiteDescription | undefined, taught: SiteDescription): SiteDescription {
  const isSame = ({ path, route = taught.route, title }: TaughtEditor): boolean =>
    path === taught.path && route === taught.route && title.some((selector) => taught.title.includes(selector));
  const others = (known ? taughtEditors(known) : []).filter((each) => !isSame(each)).slice(0, MAX_TAUGHT_EDITORS);
  return { ...taught, others: others.length > 0 ? others : undefined };
}

/** A description as it may leave this browser: a private feed's address lets in whoever has it. */
export function withoutPrivateList(site: SiteDescription): SiteDescription {
  return holdsToken(site.listUrl ?? '') ? { ...site, listUrl: undefined } : site;
}

/** What the pointing panel starts from. */
export interface Teaching {
  page: PageDescription;
  taught: PageDescription[];
  site?: SiteDescription;
}

/** What a read of a list's first page found. */
export type ListPreview = { count: number; titles: string[]; more: boolean } | { problem: ReadProblem };
