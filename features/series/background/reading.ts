import { UNKNOWN_ACCOUNT } from '../../../core/model';
import { requireAccount } from '../../../history/lists/page';
import { PAGE_PACE_MS, refreshList } from '../../../history/lists/sync';
import { guardedPlatform } from '../../../history/platforms';
import { problemOf, readPlatform } from '../../../history/reader';
import { storeRows } from '../../../history/store';
import { draftSourceOf } from '../../../platforms/drafts';
import type { SavedDraft } from '../../../platforms/drafts/source';
import type { Http, Platform } from '../../../platforms/support/platform';
import { ReadError } from '../../../platforms/support/replies';
import { db } from '../../../runtime/database';
import type { LookResult } from '../model/environment';
import type { Series } from '../model/model';
import { pause } from './waiting';

/** 1,000 rows on iThelp and Juejin, and 10,000 drafts on WordPress. */
const MAX_PAGES = 100;

export async function platformOf(series: Series): Promise<Platform> {
  const platform = await guardedPlatform(series.platform);
  if (!platform) throw new ReadError('permission');
  if (!(await db.series.get(series.id))) throw new ReadError('partial');
  return platform;
}

/** A list that is not read to its end says nothing about what it lacks. */
async function readPages<Page extends { more: boolean }>(
  series: Series,
  read: (http: Http, page: number) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  while (pages.length < MAX_PAGES) {
    // Asked for each page, so that deleting the series or switching its platform off ends the read.
    const platform = await platformOf(series);
    const page = await readPlatform(platform, (http) => read(http, pages.length + 1), { account: series.account });
    pages.push(page);
    if (!page.more) return pages;
    await pause(PAGE_PACE_MS);
  }
  throw new ReadError('partial');
}

export async function readDrafts(series: Series): Promise<SavedDraft[]> {
  const platform = await platformOf(series);
  const source = draftSourceOf(platform.id);
  if (!source) throw new ReadError('no-list');
  const pages = await readPages(series, (http, page) => source.readDrafts(http, series.account, page));
  // An expired sign-in can look like the end of the list.
  await requireAccount(platform, series.account);
  return [...new Map(pages.flatMap(({ drafts }) => drafts).map((draft) => [draft.id, draft])).values()];
}

/** Checks who is signed in, and takes the platform's time from that reply. */
async function readClock(platform: Platform, { account }: Series, result: LookResult): Promise<void> {
  const { readAccount } = platform;
  if (!readAccount) return;
  const signedIn = await readPlatform(
    platform,
    (http) =>
      readAccount(async (request) => {
        const reply = await http(request);
        // A cache keeps the date of the reply that it stored, and adds its age.
        const at = Date.parse(reply.headers.date ?? '');
        if (at && !Number(reply.headers.age)) result.skew = at - Date.now();
        return reply;
      }),
    { account },
  );
  if (account !== UNKNOWN_ACCOUNT && signedIn !== account) throw new ReadError('other-account');
}

async function readPosts(platform: Platform, { account }: Series, vanished: string[]): Promise<void> {
  const { readList, readPost } = platform;
  if (!readList) return;
  await refreshList(platform, account);
  const problem = (await db.lists.get([platform.id, account]))?.problem;
  if (problem) throw new ReadError(problem);
  // A list can lag behind a post that was just published elsewhere.
  for (const draftId of vanished) {
    const row =
      readPost && (await readPlatform(platform, (http) => readPost(http, { draftId, title: '' }), { account }));
    if (!row) continue;
    const [post] = (await storeRows(platform, account, [row], 'page')).posts;
    if (!post?.publishedAt) throw new ReadError('hidden');
  }
}

async function readSeriesPage(platform: Platform, series: Series, result: LookResult): Promise<void> {
  const { account, pageId } = series;
  const readSeries = draftSourceOf(platform.id)?.readSeries;
  const pages =
    pageId && readSeries ? await readPages(series, (http, page) => readSeries(http, account, pageId, page)) : [];
  result.listed = pages.flatMap(({ ids }) => ids);
}

/** Each read is made even where another fails: a signed-out reader can still see public posts. */
export async function lookAt(series: Series, vanished: string[]): Promise<LookResult> {
  const result: LookResult = {};
  const reads = [
    (platform: Platform) => readClock(platform, series, result),
    (platform: Platform) => readPosts(platform, series, vanished),
    (platform: Platform) => readSeriesPage(platform, series, result),
  ];
  for (const read of reads) {
    await platformOf(series)
      .then(read)
      .catch((error: unknown) => {
        result.problem ??= problemOf(error);
      });
  }
  return result;
}
