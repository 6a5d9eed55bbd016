import { toPost } from '@/core/identity';
import { newProgress, type Series } from '@/features/series/model/model';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const OWNER = { platform: 'ithelp', account: 'alice' };

export const sampleSeries = (changes: Partial<Series> = {}): Series => ({
  ...OWNER,
  id: 's',
  name: 'Thirty days',
  start: '2026-09-15',
  length: 30,
  zone: 'Asia/Taipei',
  deadline: '23:59',
  outline: Array.from({ length: 30 }, (_, index) => `Day ${index + 1}: topic ${index + 1}`),
  marker: '',
  pageId: '',
  wholeAccount: false,
  rules: { bytes: 0, cjk: 0, outline: true, repeat: true },
  checkAt: '19:00',
  runAt: '20:00',
  secondAt: '20:15',
  scheduled: true,
  ...changes,
});

/** A time on a day of the sample series, worked out without the code under test. */
export const at = (day: number, time: string) => Date.parse(`2026-09-15T${time}+08:00`) + (day - 1) * DAY;

export const samplePost = (title: string, publishedAt: number | undefined, row = {}) =>
  toPost(
    { id: title, title, url: '', state: 'live', publishedAt, ...row },
    { ...OWNER, source: 'platform', now: at(1, '12:00') },
  );

export const sampleFacts = (changes = {}) => ({
  series: sampleSeries(),
  progress: newProgress('s', 0),
  entries: [],
  posts: [],
  presses: [],
  quarantined: [],
  ...changes,
});
