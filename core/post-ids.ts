import type { Row } from './model';
import { titleKey } from './title';

/**
 * Where a site names its posts in a way that is not stored, several get one address, and so one id. Each title must
 * still be a post of its own: the later ones are named by their titles, and have no link.
 */
export function withDistinctIds<Each extends Row & { platform?: string }>(rows: Each[]): Each[] {
  const titles = new Map<string, string>();
  return rows.map((row) => {
    const key = `${row.platform} ${row.id}`;
    const first = titles.get(key) ?? row.title;
    titles.set(key, first);
    return first === row.title || titleKey(first) === titleKey(row.title)
      ? row
      : { ...row, id: `title:${titleKey(row.title)}`, url: '' };
  });
}
