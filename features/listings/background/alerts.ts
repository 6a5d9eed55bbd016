import { t } from '../../../locales/translate';
import { raiseAlert } from '../../../runtime/outbox';
import type { Report } from '../model/model';
import { outcomeOf } from '../model/outcome';
import type { Recovery } from '../model/recovery';

// Each is raised in the transaction that stores what it tells of.

export async function raiseComparisonAlert(runId: string, report?: Report): Promise<void> {
  const key = `listings ${runId}`;
  if (!report) {
    await raiseAlert({ key, level: 'warn', heading: t('listingsUnknown'), text: t('listingsUnknownAlert') });
    return;
  }
  const { total, oldestSince } = outcomeOf({ differences: report.differences }, [], report.at);
  if (oldestSince === undefined) return;
  const text = t('listingsStuckAlert', total, new Date(oldestSince).toLocaleDateString(t('language')));
  await raiseAlert({ key, level: 'error', heading: t('listingsStuckHeading'), text });
}

/** One alert for each kind of news, however many listings it is about. */
export async function raiseRecoveryAlerts(moved: Recovery[], uploadsUnasked = false): Promise<void> {
  const news = [
    ['with-person', 'error', 'listingsPersonAlert'],
    ['ready', 'warn', 'listingsReadyAlert'],
    ['restored', 'ok', 'listingsRestoredAlert'],
  ] as const;
  for (const [state, level, heading] of news) {
    // A listing that never went offline is not live again.
    const told = moved.filter(
      (each) => each.state === state && !(state === 'restored' && each.original.kind === 'live-not-in-feed'),
    );
    const [first] = told;
    if (!first || (state === 'ready' && uploadsUnasked)) continue;
    const lines = told
      .slice(0, 5)
      .map(({ id, title, reason }) => [id, title, state === 'with-person' && reason].filter(Boolean).join(' · '));
    const key = `recovery ${state} ${first.changedAt} ${first.id}`;
    await raiseAlert({ key, level, heading: t(heading, told.length), text: lines.join('\n') });
  }
}

export async function raiseHeldUploadAlert(dueAt: number): Promise<void> {
  const key = `upload held ${dueAt}`;
  await raiseAlert({ key, level: 'warn', heading: t('listingsUploadHeld'), text: t('listingsUploadHeldAlert') });
}
