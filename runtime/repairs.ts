/*
 * What is put right in a row before it is stored, whether it comes from a writer, an older database or a backup.
 * A row may not have been checked yet, so nothing here relies on its shape. A sound row is given back as it is.
 */
import { storedAddress, withStoredAddresses } from '../core/address';
import { isPostDate } from '../core/dates';

type Fields = Record<string, unknown>;
type Repair = (row: Fields) => Fields;

function changed(row: Fields, [field = '', ...rest]: string[], change: (text: string) => string): Fields {
  const before = row[field];
  let after = before;
  if (rest.length === 0 && typeof before === 'string') after = change(before);
  else if (rest.length > 0 && typeof before === 'object' && before) after = changed(before as Fields, rest, change);
  return Object.is(after, before) ? row : { ...row, [field]: after };
}

function texts(change: (text: string) => string, paths: string[]): Repair[] {
  return paths.map((path) => path.split('.')).map((path) => (row) => changed(row, path, change));
}

const addresses = (...paths: string[]): Repair[] => texts(storedAddress, paths);
const prose = (...paths: string[]): Repair[] => texts(withStoredAddresses, paths);

/** The key of an alert about a post holds the post's id. */
const alertKey = texts((key) => (key.startsWith('post ') ? withStoredAddresses(key) : key), ['key']);

/** A date that is none, such as a mistyped year, gives way to the time when the post was first seen. */
const postDates: Repair = (row) => {
  const { at, publishedAt = at, reviewSince = at, appearedAt } = row;
  if (isPostDate(at) && isPostDate(publishedAt) && isPostDate(reviewSince)) return row;
  return {
    ...row,
    at: isPostDate(at) ? at : appearedAt,
    publishedAt: isPostDate(row.publishedAt) ? row.publishedAt : undefined,
    reviewSince: row.reviewSince === undefined || isPostDate(reviewSince) ? row.reviewSince : appearedAt,
  };
};

/** A platform's link that is none must not stop a listing's recovery. */
const optionalLink: Repair = (row) =>
  typeof row.url !== 'string' || URL.canParse(row.url) ? row : { ...row, url: undefined };

// On an added site a post's id is its address. An address that the user set, such as a webhook's, is left whole.
const REPAIRS: Record<string, Repair[]> = {
  posts: [...addresses('id', 'url'), postDates],
  sketches: addresses('id'),
  attempts: [...addresses('editorUrl', 'landingUrl', 'request.url', 'post.id', 'post.url'), ...prose('pageError.text')],
  audit: [...addresses('url'), ...prose('note')],
  troubles: addresses('id', 'url'),
  alerts: [...alertKey, ...addresses('message.url'), ...prose('message.text')],
  deliveries: alertKey,
  seriesEntries: addresses('id'),
  recoveries: [...addresses('url'), optionalLink],
};

export const REPAIRED_TABLES = Object.keys(REPAIRS);

export function repaired<Row>(table: string, row: Row): Row {
  if (typeof row !== 'object' || !row) return row;
  return (REPAIRS[table] ?? []).reduce((each, repair) => repair(each), row as Fields) as Row;
}
