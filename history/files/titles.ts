import { isPublished, isSameOwner, type Owner, toPost } from '../../core/identity';
import { MAX_TITLE_LENGTH } from '../../core/limits';
import { type Post, type PostState, UNKNOWN_ACCOUNT } from '../../core/model';
import { type DateOrder, readDate } from './dates';
import type { Entry } from './entries';
import { FileError } from './file-error';
import type { Skipped, SkipReason } from './skipped';
import type { Columns, TableRow } from './table/columns';
import { isLink, plainWord } from './text';

export type TitleField = 'title' | 'url' | 'date' | 'platform' | 'account' | 'state';

const words = (list: string): string[] => list.split(', ');

export const TITLE_COLUMNS: Columns<TitleField> = {
  main: 'title',
  subjects: /post|article|文章|作品|内容|內容|笔记|筆記|视频|影片|статьи|поста|публикации|объявления/,
  looks: {
    url: isLink,
    date: (cell) => !/^\d{5}$/.test(cell) && readDate(cell) !== undefined,
    state: (cell) => STATES.has(plainWord(cell)),
  },
  headings: {
    title: words(
      'title, 标题, 標題, заголовок, titles, 题目, 題目, название, наименование, headline, subject, name, 名称, 名稱',
    ),
    url: words('url, link, permalink, 链接, 連結, 网址, 網址, ссылка'),
    date: words(
      'published at, publish date, date published, publish time, date, published, time, created at, created, ctime, 发布时间, 发布日期, 發布時間, 發佈時間, 發布日期, 發表時間, 日期, 时间, 時間, дата публикации, дата',
    ),
    platform: words('platform, 平台, 平臺, платформа, площадка'),
    // Not "account": a nickname there would file the post under an account that the guard never sees.
    account: words('account id'),
    // The audit log's `action` tells its confirmed posts from its failed presses.
    state: words(
      'state, status, action, 状态, 狀態, статус, состояние, published, is published, 是否发布, 已发布, 已發布, опубликовано',
    ),
  },
};

const STATE_WORDS: Record<Exclude<PostState, 'rejected' | 'blocked'>, string> = {
  live: 'yes, true, да, истина, 是, 已上线, 已上線, live, published, publish, public, private, confirmed, vouched, active, 已发布, 已發布, 已發佈, 已发表, 已發表, опубликовано, опубликован, опубликована, активно',
  scheduled: 'scheduled, future, 定时发布, 已排程, запланировано',
  'in-review': 'in review, pending, 审核中, 審核中, на проверке, на модерации',
  gone: 'no, false, нет, ложь, 否, gone, draft, deleted, trash, rejected, blocked, failed, 草稿, 已删除, 已刪除, 未通过, 未通過, черновик, удалено, отклонено, заблокировано',
};
const STATES = new Map(
  Object.entries(STATE_WORDS).flatMap(([state, list]) =>
    words(list).map((word) => [plainWord(word), state as PostState]),
  ),
);

/** What the user has said that the file's own words mean: a platform's id, or whether a state is a published one. */
export interface Meanings {
  platform: Map<string, string>;
  state: Map<string, 'live' | 'gone'>;
}

export interface TitleContext {
  /** What the ids of this import's posts begin with. */
  importId: string;
  meanings?: Meanings;
  /** The platform of a row's cell or, for an empty cell, the one that the user chose. */
  platformOf(cell: string): { id: string; titleLimit?: number } | undefined;
  /** How many accounts the user is known to have there. */
  accountsOn?(platform: string): number;
  dateOrder?: DateOrder;
  now: number;
}

function postOf({ number, cells, surplus }: TableRow<TitleField>, context: TitleContext): Post | [SkipReason, string?] {
  const { title = '', url = '', account = UNKNOWN_ACCOUNT } = cells;
  if (surplus) return ['shifted', surplus];
  if (title.length > MAX_TITLE_LENGTH) return ['long-title'];
  const platform = context.platformOf(context.meanings?.platform.get(cells.platform ?? '') ?? cells.platform ?? '');
  if (!platform) return [cells.platform ? 'platform' : 'no-platform', cells.platform];
  if (/^\d[.,]\d+E\+\d+$/i.test(account)) return ['account', account];
  const state = cells.state ? (context.meanings?.state.get(cells.state) ?? STATES.get(plainWord(cells.state))) : 'live';
  if (!state || state === 'gone') return [state ? 'unpublished' : 'state', cells.state];
  const publishedAt = cells.date ? readDate(cells.date, context.dateOrder) : undefined;
  if (publishedAt === 'ambiguous') throw new FileError('date-order', number, cells.date ?? '');
  if (cells.date && publishedAt === undefined) return ['date', cells.date];
  const origin = { ...context, platform: platform.id, titleLimit: platform.titleLimit, account };
  const post = toPost({ id: '', title, url, state, publishedAt }, { ...origin, source: 'import' });
  // A post that takes this one in keeps its id, by which an undo knows what the import added.
  return post.keys[0] ? { ...post, id: `${context.importId}:${account}:${post.keys[0]}` } : ['no-title'];
}

/** Sorts rows into new history entries and skipped rows, given the history that there is. */
export function planTitles(
  rows: Iterable<TableRow<TitleField>>,
  history: Entry[],
  context: TitleContext,
): { posts: Post[]; skipped: Skipped[] } {
  const taken = new Map<string, (Owner & { number?: number })[]>();
  const take = (key: string, owner: Owner & { number?: number }): void => {
    if (!taken.get(key)?.push(owner)) taken.set(key, [owner]);
  };
  for (const entry of history)
    if (isPublished(entry)) take(entry.key, entry.forEveryAccount ? { ...entry, account: UNKNOWN_ACCOUNT } : entry);

  const posts: Post[] = [];
  const skipped: Skipped[] = [];
  for (const row of rows) {
    const { number } = row;
    const skip = (reason: SkipReason, value = ''): void => {
      skipped.push({ number, title: (row.cells.title ?? '').slice(0, 200), reason, value: value.slice(0, 200) });
    };
    const post = postOf(row, context);
    if (Array.isArray(post)) {
      skip(...post);
      continue;
    }
    const [key = ''] = post.keys;
    // A row with no account is for all of them, so where there are several, one account's post does not cover it.
    const isForAll = post.account === UNKNOWN_ACCOUNT && (context.accountsOn?.(post.platform) ?? 0) > 1;
    const covers = (owner: Owner): boolean =>
      isSameOwner(owner, post) && !(isForAll && owner.account !== UNKNOWN_ACCOUNT);
    const earlier = taken.get(key)?.find(covers);
    if (earlier) skip(earlier.number ? 'repeated' : 'known');
    else {
      take(key, { platform: post.platform, account: post.account, number });
      posts.push(post);
    }
  }
  return { posts, skipped };
}
