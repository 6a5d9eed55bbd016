import type { JSX } from 'preact';
import { t } from '../../../locales/translate';
import { platformById, platformName } from '../../../platforms/support/lookup';
import { changeSettings, db, readSettings } from '../../../runtime/database';
import { useLive } from '../../use-live';
import { Switch } from '../parts/fields';
import { Panel, Setting } from '../parts/panels';
import { useTask } from '../parts/task';
import { useAccountNames } from '../use-account-names';
import { GrantButton, ListActions, ListState } from './lists';
import { Sites } from './Sites';
import { type PlatformStatus, usePlatforms } from './use-platforms';

function StatusLine({ id, off, hasAccess, account, lists }: PlatformStatus): JSX.Element {
  const nameOf = useAccountNames();
  if (off) return <p>{t('guardIsOff')}</p>;
  if (!hasAccess) return <p class="warning">{t('noAccess')}</p>;
  if (lists.length === 0) return <p>{t(platformById(id)?.passive ? 'listPassive' : 'listUnused')}</p>;
  return (
    <>
      {lists.map((list) => (
        <div key={list.account}>
          {lists.length > 1 && list.account && <strong class="small">{nameOf(list)}</strong>}
          <ListState list={list} isCurrent={!account || list.account === account} />
        </div>
      ))}
    </>
  );
}

export function Platforms(): JSX.Element | null {
  const platforms = usePlatforms();
  const settings = useLive(readSettings);
  const task = useTask();
  if (!platforms || !settings) return null;
  return (
    <>
      <Panel heading={t('guardsHeading')} hint={t('guardsHint')}>
        {platforms.map((platform) => {
          const { id, off, hasAccess } = platform;
          return (
            <Setting key={id} heading={platformName(id)} hint={<StatusLine {...platform} />}>
              {!off && (hasAccess ? <ListActions {...platform} /> : <GrantButton id={id} />)}
              <Switch
                label={t('guardPlatform', platformName(id))}
                value={!off}
                onChange={(on) => task.set(() => db.platforms.upsert(id, { off: !on }))}
              />
            </Setting>
          );
        })}
      </Panel>
      <Sites />
      <Panel heading={t('settingsHeading')}>
        <Setting heading={t('refreshTime')} hint={t('refreshTimeHint')}>
          <input
            type="time"
            aria-label={t('refreshTime')}
            defaultValue={settings.refreshTime}
            onChange={({ currentTarget: { value } }) => value && task.set(() => changeSettings({ refreshTime: value }))}
          />
        </Setting>
        <Setting heading={t('contractOnPassive')} hint={t('contractOnPassiveHint')}>
          <Switch
            label={t('contractOnPassive')}
            value={settings.contractOnPassive}
            onChange={(contractOnPassive) => task.set(() => changeSettings({ contractOnPassive }))}
          />
        </Setting>
      </Panel>
      {task.isBusy || task.status}
    </>
  );
}
