/* The read-back of a short post: does a fresh read of its thread show the text once more than before? */
import { storedAddress } from '../../core/address';
import { toPost } from '../../core/identity';
import { type Attempt, type Finding, UNKNOWN_ACCOUNT } from '../../core/model';
import { isOpen } from '../../core/states';
import { type Reader, readPlatform } from '../../history/reader';
import { storeRows } from '../../history/store';
import { readableAddress } from '../../platforms/support/landing';
import type { Platform } from '../../platforms/support/platform';
import { ReadError } from '../../platforms/support/replies';
import { isDeadEnd, readThreadPage } from '../../platforms/support/thread';
import { db } from '../../runtime/database';
import { countCopies, MIN_SOUGHT_LETTERS, shownLetters } from '../model/copies';
import type { AnswerReading } from '../model/events';
import { isNormal } from '../model/replies';
import { onSitesChanged } from './added-sites';
import { dispatch } from './attempts';
import { recentShortPosts } from './facts';
import { textToRead } from './kept-text';
import { isQuiet } from './setup';

/** A site whose pages are drawn by script shows no read anything. After this many, it is read only in doubt. */
const FRUITLESS_READS = 2;

const pageOf = (url: string): string => storedAddress(url).replace(/#.*/, '');

/** What the page in the tab says after a short post's form. */
export async function readShortAnswer(
  platform: Platform,
  attempt: Attempt,
  html: string,
  url: string,
): Promise<AnswerReading> {
  const kept = await textToRead(attempt);
  if (!kept) return {};
  const isShown = countCopies(readThreadPage(html, url).nodes, kept.text) > 0;
  // A site that nobody has chosen may be a bank, and is asked for nothing that the tab has not shown.
  const threadUrl = isShown || !(await isQuiet(platform, url)) ? attempt.editorUrl : undefined;
  return { landingUrl: isShown ? readableAddress(url) : undefined, threadUrl, isDeadEnd: !isShown && isDeadEnd(html) };
}

function showsNewCopy(html: string, url: string, attempt: Attempt, text: string): boolean {
  const { nodes, pointedAt } = readThreadPage(html, url);
  const copies = countCopies(nodes, text);
  if (pageOf(url) === pageOf(attempt.editorUrl)) return copies > (attempt.copiesBefore ?? 0);
  // Of another page it is not known what it showed before.
  const isTelling = shownLetters(text).length >= MIN_SOUGHT_LETTERS || /\d/.test(new URL(url).pathname);
  const isOnly = copies === 1 && !attempt.copiesBefore && isTelling;
  // The tab may have moved on before the reply was reported.
  const endedWell = attempt.reply ? isNormal(attempt.reply) : attempt.state === 'sent';
  return endedWell && (isOnly || (pointedAt !== undefined && countCopies(pointedAt, text) > 0));
}

/** A titled post that any visitor can read shows that the site's forms are articles. */
async function noteArticle(platform: Platform, url: string, title: string, reader: Reader): Promise<void> {
  const { isPublic } = platform;
  if (!isPublic || !(await isQuiet(platform, url))) return;
  if (!(await readPlatform(platform, (http) => isPublic(http, url, title), reader))) return;
  await storeRows(platform, UNKNOWN_ACCOUNT, [{ id: url, url, title, state: 'live', publishedAt: Date.now() }], 'page');
  await db.sites.put({ format: 1, origin: new URL(url).origin, title: [], publish: [] });
  void onSitesChanged();
}

export async function readThread(platform: Platform, attempt: Attempt, reader: Reader): Promise<Finding> {
  const { id, landingUrl, editorUrl, state } = attempt;
  const [kept, recent] = await Promise.all([textToRead(attempt), recentShortPosts(platform.id)]);
  const read = recent.filter((each) => each.id !== id && (each.wasRead || each.post));
  const isFruitless = read.length >= FRUITLESS_READS && !read.some(({ post }) => post);
  const address = isOpen(state) ? (landingUrl ?? editorUrl) : isFruitless ? undefined : landingUrl;
  const url = address && readableAddress(address);
  if (!kept || !url) throw new ReadError('no-list');
  const page = await readPlatform(platform, (http) => http({ url }), reader).finally(() =>
    dispatch(id, { type: 'landed' }),
  );
  // A redirect drops the fragment.
  const shownAt = page.url + new URL(url).hash;
  if (page.status !== 200 || !showsNewCopy(page.text, shownAt, attempt, kept.text)) throw new ReadError('unlisted');
  if (kept.title && !attempt.isPrivate && pageOf(url) !== pageOf(editorUrl))
    await noteArticle(platform, url, kept.title, reader).catch(console.error);
  const row = { id: '', url: '', title: '', state: 'live' as const };
  return { kind: 'found', post: toPost(row, { ...attempt, source: 'platform', now: Date.now() }) };
}
