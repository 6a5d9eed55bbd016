import type { JSX } from 'preact';
import type { Attempt } from '../../core/model';
import { t } from '../../locales/translate';
import { formatDuration, formatTime } from '../format';

/** What is known of an open attempt, step by step. */
export function Progress({ attempt, now }: { attempt: Attempt; now: number }): JSX.Element {
  const { pressedAt, request, reply, lastRead } = attempt;
  const waiting = (since: number): string => `${t('stepWaiting')} · ${formatDuration(now - since)}`;
  const status = reply && (reply.status ? t('stepStatus', reply.status) : t('stepNoReply'));
  const read = lastRead && t(lastRead.problem ? 'stepUnreadable' : 'stepAbsent');
  const steps: [label: string, done: boolean, detail: string | undefined][] = [
    [t('stepClicked'), true, formatTime(pressedAt)],
    [t('stepRequest'), Boolean(request), request ? formatTime(request.at) : waiting(pressedAt)],
    [t('stepReply'), Boolean(reply), status ?? (request && waiting(request.at))],
    [t('stepReading'), false, read && `${read} · ${formatDuration(now - pressedAt)}`],
  ];
  return (
    <ol class="progress">
      {steps.map(([label, done, detail]) => (
        <li key={label} class={done ? 'done' : detail ? 'active' : ''}>
          <span>{label}</span>
          <span class="muted">{detail}</span>
        </li>
      ))}
    </ol>
  );
}
