import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Empty } from '../../../components/dashboard/parts/panels';
import { More, PAGE_ROWS, Table } from '../../../components/dashboard/parts/tables';
import { formatDateTime } from '../../../components/format';
import type { Tone } from '../../../components/Icon';
import { useLive } from '../../../components/use-live';
import type { Level, Outgoing } from '../../../core/alert';
import { keyFor, t } from '../../../locales/translate';
import { db } from '../../../runtime/database';
import type { Channel, Delivery } from '../model/model';
import { receiverName } from './words';

const TONES: Record<Level, Tone> = { ok: 'ok', warn: 'warn', error: 'bad' };

async function recent(limit: number): Promise<{ rows: Outgoing[]; deliveries: Delivery[]; total: number }> {
  const newest = await db.alerts.orderBy('raisedAt').reverse().limit(limit).toArray();
  // A new one has not been masked yet.
  const rows = newest.filter(({ isNew }) => !isNew);
  const keys = rows.map(({ key }) => key);
  return { rows, deliveries: await db.deliveries.where('key').anyOf(keys).toArray(), total: await db.alerts.count() };
}

function Row(props: { outgoing: Outgoing; deliveries: Delivery[]; channels: Channel[] }): JSX.Element {
  const { outgoing, deliveries, channels } = props;
  const { message, raisedAt } = outgoing;
  const isAlert = message.kind === 'alert';
  return (
    <tr>
      <td class="wide">
        <strong>{isAlert ? message.heading : t(keyFor('alertsMessage', message.kind))}</strong>
        {isAlert && <p class="muted alert-text">{message.text}</p>}
      </td>
      <td>
        {isAlert && <span class={`pill ${TONES[message.level]}`}>{t(keyFor('alertsLevel', message.level))}</span>}
      </td>
      <td class="small">
        {deliveries.length === 0 && <p class="muted">{t('alertsFiltered')}</p>}
        {deliveries.map((delivery) => (
          <p key={delivery.receiver} class={delivery.problem ? 'warning' : 'muted'}>
            {t(keyFor('alertsDelivery', delivery.state), receiverName(delivery, channels, isAlert))}
          </p>
        ))}
      </td>
      <td class="muted small">{formatDateTime(raisedAt)}</td>
    </tr>
  );
}

export function RecentAlerts({ channels }: { channels: Channel[] }): JSX.Element | null {
  const [limit, setLimit] = useState(PAGE_ROWS);
  const found = useLive(() => recent(limit), [limit]);
  if (!found) return null;
  const { rows, deliveries, total } = found;
  if (rows.length === 0) return <Empty glyph="bell" heading={t('alertsNone')} hint={t('alertsNoneHint')} />;
  const headings = [t('alertsColumnAlert'), t('alertsColumnLevel'), t('alertsColumnDelivery'), t('alertsColumnTime')];
  return (
    <>
      <h2>{t('alertsRecent')}</h2>
      <Table label={t('alertsRecent')} headings={headings}>
        {rows.map((outgoing) => (
          <Row
            key={outgoing.key}
            outgoing={outgoing}
            deliveries={deliveries.filter(({ key }) => key === outgoing.key)}
            channels={channels}
          />
        ))}
      </Table>
      <More shown={rows.length} total={total} onMore={() => setLimit(limit + PAGE_ROWS)} />
    </>
  );
}
