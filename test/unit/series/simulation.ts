// Judges a simulated month by what the platform holds.
import { Laptop } from './laptop';
import { at, MINUTE } from './sample';
import { dayAt, LENGTH, World } from './world';

/** The browser may be in the middle of one try, and reads the account before it speaks. */
const ALERT_WITHIN_MS = MINUTE;
/** What the author does this shortly before a press cannot have been read. */
const UNSEEN_MS = MINUTE;

const DAYS = Array.from({ length: LENGTH }, (_, index) => index + 1);

export type Fault =
  | 'duplicate'
  | 'wrong article'
  | 'reserve used twice'
  | 'missed without an error'
  | 'pressed too often'
  | 'refused text sent again'
  | 'did not recover'
  | 'told twice'
  | 'missed for no reason';

const postsOfSeries = ({ posts }: World) => posts.filter(({ draft }) => draft.kind !== 'outside');
const isMissed = (world: World, day: number) => !postsOfSeries(world).some((post) => dayAt(post.at) === day);

function* faultsOfDay({ world, alerts, clicks, seen, silentMs }: Laptop, day: number): Generator<Fault> {
  const [first, second] = postsOfSeries(world).filter(({ sentAt }) => dayAt(sentAt) === day);
  if (second && (first.bySchedule || second.sentAt - first.sentAt > UNSEEN_MS)) yield 'duplicate';

  const pressed = clicks.filter((click) => dayAt(click.at) === day);
  for (const { draft, at: time } of pressed) {
    const articles = [...world.drafts.values()].filter((each) => each.day === day && each.savedAt < time - UNSEEN_MS);
    const date = new Date(at(day, '12:00')).toISOString().slice(0, 10);
    const isRight = draft.kind === 'reserve' ? articles.length === 0 && draft.date === date : draft.day === day;
    if (!isRight || draft.isShort || draft.isStray || draft.fixedAt) yield 'wrong article';
    if (draft.isUnsaved && time < at(day, '23:57')) yield 'wrong article';
    const isReused = clicks.some((other) => other.sent && other.draft.id === draft.id && dayAt(other.at) < day);
    if (draft.kind === 'reserve' && isReused) yield 'reserve used twice';
  }
  const isHasty = pressed.some((click, index) => index > 0 && click.at - pressed[index - 1].at < 20_000);
  const refused = pressed.filter(({ fate }) => fate === 'refused');
  const isRepeat = (click, first) =>
    click.at > first.at && click.draft.id === first.draft.id && click.draft.version === first.draft.version;
  if (refused.some((first) => pressed.some((click) => isRepeat(click, first)))) yield 'refused text sent again';
  // Three rounds of three, and then one a quarter of an hour.
  const isTooMany = pressed.length > 9 + 16 || pressed.filter((click) => click.sent).length - refused.length > 2;
  if (isTooMany || (isHasty && seen.clock === 0)) yield 'pressed too often';

  const names = alerts.filter((alert) => alert.day === day).map(({ name }) => name);
  if (seen.clock === 0 && new Set(names).size < names.length) yield 'told twice';

  if (!isMissed(world, day)) return;
  const hasError = alerts.some((alert) => alert.day === day && alert.level === 'error');
  if (silentMs[day] > (hasError ? ALERT_WITHIN_MS : 0)) yield 'missed without an error';
  // With a fit draft and a clear last quarter of an hour, only the fate of the day's own presses can excuse it.
  const isClear = world.mendedAt[day] < at(day, '23:50') && !world.isTroubled(at(day, '23:40'), at(day + 1, '00:00'));
  const isExcused = pressed.some((click) => click.sent || click.at > at(day, '23:50'));
  if (isClear && !isExcused && !world.posts.some(({ draft }) => draft.day === day)) yield 'did not recover';
  // A schedule that never pressed would break none of the rules above.
  if (world.faultRate === 0 && world.drafts.get(`a${day}`)?.savedAt < at(day, '20:15')) yield 'missed for no reason';
}

export async function simulate(planner, seed: number) {
  const world = new World(seed);
  const laptop = new Laptop(world);
  await laptop.live(planner);

  const faults = DAYS.flatMap((day) => [...faultsOfDay(laptop, day)].map((fault) => ({ fault, seed, day })));
  for (const { id, sentAt } of world.posts)
    if (id.endsWith('-copy')) faults.push({ fault: 'duplicate', seed, day: dayAt(sentAt) });
  for (const day of laptop.clicks.map((click) => dayAt(click.at))) {
    if (!DAYS.includes(day)) faults.push({ fault: 'wrong article', seed, day });
  }

  const posts = postsOfSeries(world);
  const counts = {
    ...laptop.seen,
    scheduled: posts.filter(({ bySchedule }) => bySchedule).length,
    recovered: posts.filter((post) => post.bySchedule && post.sentAt > at(dayAt(post.sentAt), '20:30')).length,
    reserve: posts.filter(({ draft }) => draft.kind === 'reserve').length,
    elsewhere: posts.filter(({ bySchedule }) => !bySchedule).length,
    missed: DAYS.filter((day) => isMissed(world, day)).length,
  };
  return { faults, counts };
}
