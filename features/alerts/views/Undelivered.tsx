import type { JSX } from 'preact';
import { AttentionItem } from '../../../components/dashboard/attention/platform-faults';
import { useTask } from '../../../components/dashboard/parts/task';
import { plural } from '../../../components/dashboard/words';
import { formatDateTime } from '../../../components/format';
import { useLive } from '../../../components/use-live';
import type { Message } from '../../../core/alert';
import { t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import { failingDeliveries, giveUp, readChannels, sendAgain } from '../background/channels';
import type { Delivery } from '../model/model';
import { AllowButton } from './AllowButton';
import { problemText, receiverName } from './words';

interface Backlog {
  name: string;
  address: string;
  kind: Message['kind'];
  count: number;
  /** The one that is tried next, if any is. */
  first: Delivery;
}

async function backlogs(): Promise<Backlog[]> {
  const [failing, channels] = await Promise.all([failingDeliveries(), readChannels()]);
  failing.sort((a, b) => Number(a.state === 'failed') - Number(b.state === 'failed') || a.dueAt - b.dueAt);
  const found = new Map<string, Backlog>();
  for (const first of failing) {
    const backlog = found.get(first.receiver);
    if (backlog) backlog.count++;
    else {
      const { message } = (await db.alerts.get(first.key)) ?? {};
      const own = message?.kind === 'alert' ? undefined : message?.address;
      const address = own ?? channels.find(({ id }) => id === first.receiver)?.address ?? '';
      found.set(first.receiver, {
        name: receiverName(first, channels, own === undefined),
        address,
        kind: message?.kind ?? 'alert',
        count: 1,
        first,
      });
    }
  }
  return [...found.values()];
}

function Undelivered({ name, address, kind, count, first }: Backlog): JSX.Element {
  const task = useTask();
  const { receiver, problem, state, dueAt } = first;
  const detail = (
    <>
      <p>{problemText(first)}</p>
      {state === 'waiting' && dueAt > 0 && <p>{t('alertsNextTry', formatDateTime(dueAt))}</p>}
    </>
  );
  return (
    <AttentionItem heading={plural('alertsUndelivered', count, name)} detail={detail}>
      <AllowButton address={address} kind={kind} />
      {problem !== 'not-https' && (
        <button type="button" onClick={() => task.write(() => sendAgain(receiver))}>
          {t('alertsSendAgain')}
        </button>
      )}
      <button type="button" class="quiet" onClick={() => task.write(() => giveUp(receiver))}>
        {t('alertsGiveUp')}
      </button>
      {task.status}
    </AttentionItem>
  );
}

export function useUndelivered(): JSX.Element[] | undefined {
  return useLive(backlogs)?.map((backlog) => <Undelivered key={`unsent ${backlog.first.receiver}`} {...backlog} />);
}
