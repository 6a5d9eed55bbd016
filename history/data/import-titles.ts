import { mergedRecords } from '../../core/merging';
import type { Post } from '../../core/model';
import { platformById, platformName } from '../../platforms/support/lookup';
import { counter, type OnProgress, putInBatches } from '../../runtime/batches';
import { db } from '../../runtime/database';
import { BOM, toCsv } from '../files/csv';
import type { DateOrder } from '../files/dates';
import { ownersIn } from '../files/entries';
import { platformId } from '../files/records';
import type { Skipped, SkipReason } from '../files/skipped';
import type { ColumnChoice, Layout } from '../files/table/choice';
import { readLayout, readTable } from '../files/table/read';
import { type Encoding, plainWord } from '../files/text';
import { planTitles, TITLE_COLUMNS, type TitleContext, type TitleField } from '../files/titles';
import { readCatalog } from './catalog';
import { knownPlatforms } from './known-platforms';
import { postsOf } from './search';

export interface TitleSource {
  file: File;
  /** For rows that name no platform. */
  platform: string;
  encoding?: Encoding;
  dateOrder?: DateOrder;
  choice?: ColumnChoice<TitleField>;
}

export interface TitlePreview {
  adding: number;
  skipping: number;
  /** The first of each. */
  posts: Post[];
  skipped: Skipped[];
}

/** A platform goes by its id, its name, any word of its name and its host. */
async function platformReader(chosen: string): Promise<TitleContext['platformOf']> {
  const ids = await knownPlatforms();
  const namesOf = (id: string): string[] => {
    const name = platformName(id);
    const [first = '', ...rest] = name.split(' ');
    return [id, name, first, rest.join(' '), platformById(id)?.hosts[0] ?? id].map(plainWord);
  };
  const find = (cell: string): ReturnType<TitleContext['platformOf']> => {
    const named = ids.filter((id) => namesOf(id).includes(plainWord(cell)));
    const id = named.length === 1 ? named[0] : named.includes(chosen) ? chosen : cell;
    return id && platformId.safeParse(id).success ? platformById(id) : undefined;
  };
  const found = new Map<string, ReturnType<typeof find>>();
  return (cell) => {
    if (!found.has(cell)) found.set(cell, cell || chosen ? find(cell || chosen) : undefined);
    return found.get(cell);
  };
}

function* counted<Row>(rows: Row[], onProgress: OnProgress): Generator<Row> {
  const advance = counter(rows.length, onProgress);
  for (const row of rows) {
    yield row;
    advance(1);
  }
}

async function plan(source: TitleSource, onProgress: OnProgress): Promise<ReturnType<typeof planTitles>> {
  const rows = await readTable(source.file, TITLE_COLUMNS, source.encoding, source.choice);
  const [catalog, lists, platformOf] = await Promise.all([
    readCatalog(),
    db.lists.toArray(),
    platformReader(source.platform),
  ]);
  const owners = ownersIn([...catalog, ...lists].filter(({ account }) => account));
  const accountsOn = (platform: string): number => owners.get(platform)?.size ?? 0;
  return planTitles(counted(rows, onProgress), catalog, {
    platformOf,
    accountsOn,
    dateOrder: source.dateOrder,
    now: Date.now(),
  });
}

export function titleLayout({ file, encoding, choice }: TitleSource): Promise<Layout<TitleField> | undefined> {
  return readLayout(file, TITLE_COLUMNS, encoding, choice);
}

export async function previewTitles(source: TitleSource, onProgress: OnProgress): Promise<TitlePreview> {
  const { posts, skipped } = await plan(source, onProgress);
  // Faults come before the rows that are merely known, which can be thousands.
  skipped.sort((a, b) => Number(a.reason === 'known') - Number(b.reason === 'known'));
  return { adding: posts.length, skipping: skipped.length, posts: posts.slice(0, 5), skipped: skipped.slice(0, 20) };
}

export async function exportSkipped(
  source: TitleSource & { header: string[]; wording: Record<SkipReason, string> },
  onProgress: OnProgress,
): Promise<Blob> {
  const { skipped } = await plan(source, onProgress);
  const rows = skipped.map(({ number, title, reason, value }) => [number, title, source.wording[reason], value]);
  return new Blob([BOM, toCsv([source.header, ...rows])], { type: 'text/csv' });
}

/** Each batch is its own transaction, so the guard never waits long. After an interruption, import again. */
export async function importTitles(source: TitleSource, onProgress: OnProgress): Promise<number> {
  const { posts } = await plan(source, () => undefined);
  // A title that the platform has cut, or that another account has, joins its post.
  const keys = new Set(posts.map(({ keys: [key] }) => key));
  const near = (await readCatalog()).filter(({ key, source: from }) => from === 'platform' && keys.has(key));
  const known = [...(await postsOf(near)), ...(await db.posts.orderBy('stem').toArray())].filter(
    (post) => post !== undefined,
  );
  const untouched = new Set(
    [...new Map(known.map((post) => [`${post.platform} ${post.id}`, post])).values()].filter(
      ({ source: from }) => from === 'platform',
    ),
  );
  const changed = mergedRecords([...untouched, ...posts]).posts.filter((post) => !untouched.has(post));
  await putInBatches(db.posts, changed, counter(changed.length, onProgress));
  await readCatalog();
  return posts.length;
}
