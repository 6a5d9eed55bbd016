import type { ListPage } from './platform';

/**
 * The same page of several lists, such as posts and pages, as one. A sync takes the last row for how far back it has
 * read, so that row is of the list that goes on and has come the least far.
 */
export function mergedPage(pages: ListPage[]): ListPage {
  const reach = ({ more, rows }: ListPage): number => (more ? (rows.at(-1)?.publishedAt ?? 1) : 0);
  const isCounted = pages.every(({ total }) => total !== undefined);
  return {
    rows: pages.toSorted((a, b) => reach(a) - reach(b)).flatMap(({ rows }) => rows),
    more: pages.some(({ more }) => more),
    total: isCounted ? pages.reduce((sum, { total = 0 }) => sum + total, 0) : undefined,
  };
}
