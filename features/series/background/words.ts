import { describeFailure } from '../../../locales/preflight-words';
import { keyFor, t } from '../../../locales/translate';
import { draftSourceOf } from '../../../platforms/drafts';
import { platformById } from '../../../platforms/support/lookup';
import type { SeriesAlert } from '../model/alerts';
import type { Day } from '../model/calendar';
import { reserveDays } from '../model/choice';
import { pressesOn, statusOn } from '../model/day-status';
import type { Facts } from '../model/model';
import type { Obstacle } from '../model/obstacle';

/** Such as `3 hr 5 min`. */
export function formatTimeLeft(ms: number): string {
  const minutes = Math.max(0, Math.round(ms / 60_000));
  return minutes < 60 ? t('seriesMinutes', minutes) : t('seriesHours', Math.floor(minutes / 60), minutes % 60);
}

export function describeOutcome(outcome: Obstacle, zone: string): string {
  switch (outcome.kind) {
    case 'dated': {
      const format = { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23', timeZone: zone } as const;
      return t('seriesOutcome_dated', new Intl.DateTimeFormat(t('language'), format).format(outcome.at));
    }
    case 'refused':
      return [t('seriesOutcome_refused'), outcome.reason, t('seriesText_refused')].filter(Boolean).join('\n');
    case 'missing':
      return t(outcome.reserves > 0 ? 'seriesOutcome_missing' : 'seriesOutcome_nothing');
    case 'unreadable':
      return t('seriesOutcome_unreadable', t(keyFor('problem', outcome.problem)));
    case 'preflight':
      return [t('seriesOutcome_preflight'), ...outcome.failures.slice(0, 10).map(describeFailure)].join('\n');
    default:
      return t(keyFor('seriesOutcome', outcome.kind));
  }
}

/** Where the author goes to deal with a day. */
function addressFor({ series, progress }: Facts, day: Day): string | undefined {
  const draftId = progress.days[day.date]?.draftId;
  const draftUrl = draftId && draftSourceOf(series.platform)?.draftUrl(draftId);
  return draftUrl || platformById(series.platform)?.postsUrl(series.account);
}

export function alertWords(
  alert: SeriesAlert,
  facts: Facts,
  day: Day,
): { heading: string; text: string; url?: string } {
  const { series, progress } = facts;
  const now = Date.now() + progress.skew;
  const { post } = statusOn(facts, day, now);
  const heading = (key: Parameters<typeof t>[0]): string => t(key, series.name, day.number);
  const timeLeft = t('seriesTimeLeft', formatTimeLeft(day.deadlineAt - now));
  const { problem } = progress.look ?? {};
  const doubt = problem && t('seriesUnread', t(keyFor('problem', problem)));
  const lines = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('\n');
  const postsUrl = platformById(series.platform)?.postsUrl(series.account);

  if (alert.kind === 'outcome') {
    const key = alert.round === 'check' ? 'seriesAlert_check' : 'seriesAlert_run';
    return {
      heading: heading(key),
      text: lines(describeOutcome(alert.outcome, series.zone), timeLeft),
      url: addressFor(facts, day),
    };
  }
  const texts: Record<typeof alert.kind, () => string> = {
    confirmed: () => lines(post?.title),
    rescued: () => lines(post?.title, t('seriesText_rescued')),
    covered: () => lines(post?.title, t('seriesText_covered', reserveDays(facts))),
    unknown: () => lines(t('seriesText_unknown'), timeLeft),
    'in-review': () => lines(post?.title, timeLeft),
    refused: () => {
      const attempt = pressesOn(facts, day).at(-1)?.attempt;
      return lines(attempt?.post?.reason ?? attempt?.pageError?.text, t('seriesText_refused'), timeLeft);
    },
    'reserve-skipped': () => t('seriesText_skipped'),
    reminder: () => lines(timeLeft, doubt),
    missed: () => lines(t('seriesText_missed', series.deadline, series.zone), doubt),
  };
  return {
    heading: heading(keyFor('seriesAlert', alert.kind)),
    text: texts[alert.kind](),
    url: post?.url || postsUrl,
  };
}
