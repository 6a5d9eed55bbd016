import type { JSX } from 'preact';
import { forgetPost } from '../../../history/data/edits';
import { type HistoryItem, timelineOf } from '../../../history/data/search';
import { isUndated } from '../../../history/files/entries';
import { keyFor, t } from '../../../locales/translate';
import { platformName } from '../../../platforms/support/lookup';
import { formatDateTime } from '../../format';
import { PostLink } from '../../PostLink';
import { useLive } from '../../use-live';
import { DangerButton } from '../parts/fields';
import { Drawer } from '../parts/panels';
import { StatePill } from '../parts/tables';
import { useTask } from '../parts/task';
import { useAccountNames } from '../use-account-names';
import { formatMoment } from '../words';
import { describe } from './audit-words';
import { RepeatingTitle } from './RepeatingTitle';

function Timeline({ item }: { item: HistoryItem }): JSX.Element | null {
  const rows = useLive(() => timelineOf(item), [item]);
  if (!rows) return null;
  if (rows.length === 0) return <p class="muted">{t('timelineEmpty')}</p>;
  return (
    <ol class="timeline">
      {rows.map((row, index) => {
        const { tone, heading, detail } = describe(row);
        return (
          <li key={index} class={tone}>
            <strong>{heading}</strong>
            <span class="muted small">{formatMoment(row.at)}</span>
            {detail && <p class="muted">{detail}</p>}
          </li>
        );
      })}
    </ol>
  );
}

function dateOf(item: HistoryItem): string {
  const date = formatDateTime(item.at);
  if (isUndated(item)) return t('firstSeen', date);
  return item.state === 'scheduled' ? t('scheduledFor', date) : date;
}

export function PostDetails({ item, onClose }: { item: HistoryItem; onClose(): void }): JSX.Element {
  const task = useTask();
  const nameOf = useAccountNames();
  const { source } = item;
  const facts: [string, JSX.Element | string | undefined][] = [
    [t('labelState'), <StatePill key="state" state={item.state} />],
    [t('labelReason'), item.reason],
    [t('labelPlatform'), platformName(item.platform)],
    [t('labelAccount'), item.account && !item.forEveryAccount ? nameOf(item) : t('anyAccount')],
    [t('labelDate'), dateOf(item)],
    [t('labelSource'), source && t(keyFor('source', source))],
    [t('labelLink'), item.url && <PostLink key="link" title={item.url} url={item.url} />],
  ];
  return (
    <Drawer heading={item.title || t('untitled')} onClose={onClose}>
      <dl class="facts">
        {facts.map(([name, value]) =>
          value ? (
            <div key={name}>
              <dt class="muted">{name}</dt>
              <dd>{value}</dd>
            </div>
          ) : null,
        )}
      </dl>
      <RepeatingTitle platform={item.platform} title={item.title} />
      <h3>{t('timeline')}</h3>
      <Timeline item={item} />
      <div class="actions">
        {item.state === 'unconfirmed' && (
          <a class="button" href="#attention">
            {t('resolvePost')}
          </a>
        )}
        {source && (
          <DangerButton
            label={t('forgetPost')}
            question={t(source === 'platform' ? 'forgetListedQuestion' : 'forgetQuestion')}
            confirm={t('forgetConfirm')}
            onConfirm={() => task.write(() => forgetPost(item).then(onClose))}
          />
        )}
      </div>
      {task.status}
    </Drawer>
  );
}
