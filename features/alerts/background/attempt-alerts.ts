import type { Alert } from '../../../core/alert';
import type { Attempt } from '../../../core/model';
import { keyFor, t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import { attemptsNeedingAttention } from '../../../publish/background/today';
import { db } from '../../../runtime/database';
import type { Job } from '../../../runtime/jobs';
import { areAlertsClaimed, raiseAlert } from '../../../runtime/outbox';

/** An older one came out of a backup, and was told of at the time. */
const NEWS_MS = 86_400_000;

function alertOf({ id, state, platform, title, post }: Attempt): Alert {
  const about = [title || t('untitled'), platformName(platform)];
  const kind = state === 'rejected' ? 'rejected' : 'unconfirmed';
  return {
    key: `attempt ${id} ${state}`,
    level: kind === 'rejected' ? 'error' : 'warn',
    heading: t(keyFor('troubleHeading', kind), platformName(platform)),
    text: [t(keyFor('alertsText', kind), ...about), post?.reason && t('troubleReason', post.reason)].join('\n').trim(),
  };
}

/** Unconfirmed and rejected posts that no other feature tells of. */
export async function attemptAlertJobs(now: number): Promise<Job[]> {
  const recent = (await attemptsNeedingAttention()).filter(
    ({ state, quiet, changedAt }) =>
      !quiet && (state === 'unconfirmed' || state === 'rejected') && changedAt > now - NEWS_MS,
  );
  const alerts: Alert[] = [];
  for (const attempt of recent) {
    const alert = alertOf(attempt);
    if (!(await db.alerts.get(alert.key)) && !(await areAlertsClaimed(attempt.id))) alerts.push(alert);
  }
  return alerts.length > 0 ? [{ key: 'attempt alerts', dueAt: 0, run: () => Promise.all(alerts.map(raiseAlert)) }] : [];
}
