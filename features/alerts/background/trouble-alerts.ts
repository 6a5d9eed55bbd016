import type { Alert, Level } from '../../../core/alert';
import type { Trouble } from '../../../history/moderation/model';
import { keyFor, t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import { db } from '../../../runtime/database';
import type { Job } from '../../../runtime/jobs';
import { raiseAlert } from '../../../runtime/outbox';

type News = Trouble['kind'] | 'live-again';

const LEVEL_OF: Record<News, Level> = {
  rejected: 'error',
  blocked: 'error',
  missing: 'warn',
  'slow-review': 'warn',
  'missed-schedule': 'error',
  'unchecked-schedule': 'warn',
  'live-again': 'ok',
};
/** More of one kind in one refresh are told in one alert. */
const MAX_SINGLE_ALERTS = 3;

const newsOf = ({ step, kind }: Trouble): News => (step === 'live-again' ? step : kind);

function alertOf(trouble: Trouble): Alert {
  const { platform, id, title, url, reason, since } = trouble;
  const news = newsOf(trouble);
  const isLive = news === 'live-again';
  const text = t(keyFor('alertsText', news), title || t('untitled'), platformName(platform));
  return {
    key: `post ${platform} ${id} ${news} ${since}`,
    level: LEVEL_OF[news],
    heading: t(keyFor('troubleHeading', news), platformName(platform)),
    text: reason && !isLive ? `${text}\n${t('troubleReason', reason)}` : text,
    url: isLive ? url : undefined,
  };
}

function alertsOf(alike: Trouble[]): Alert[] {
  const [first] = alike;
  if (!first || alike.length <= MAX_SINGLE_ALERTS) return alike.map(alertOf);
  const titles = alike.slice(0, MAX_SINGLE_ALERTS).map(({ title }) => title || t('untitled'));
  return [{ ...alertOf(first), text: [t('alertsMany', alike.length), ...titles].join('\n'), url: undefined }];
}

/** A list that is still being read may hold more of the same, so its news waits. */
async function untoldTroubles(): Promise<Trouble[]> {
  const untold = await db.troubles.where('untold').equals(1).toArray();
  const syncing = untold.length > 0 ? await db.lists.filter(({ walk }) => walk !== undefined).toArray() : [];
  return untold.filter(
    (one) => !syncing.some((list) => list.platform === one.platform && list.account === one.account),
  );
}

function tell(): Promise<void> {
  return db.transaction('rw', db.troubles, db.lists, db.alerts, async () => {
    const groups = new Map<string, Trouble[]>();
    for (const trouble of await untoldTroubles()) {
      const name = `${newsOf(trouble)} ${trouble.platform}`;
      if (!groups.get(name)?.push(trouble)) groups.set(name, [trouble]);
      await db.troubles.put({ ...trouble, untold: undefined });
    }
    for (const alert of [...groups.values()].flatMap(alertsOf)) await raiseAlert(alert);
  });
}

export async function troubleAlertJobs(): Promise<Job[]> {
  return (await untoldTroubles()).length > 0 ? [{ key: 'trouble alerts', dueAt: 0, run: tell }] : [];
}
