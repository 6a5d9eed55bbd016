import type { JSX } from 'preact';
import { t } from '../../../locales/translate';
import { EverywhereSwitch } from '../../EverywhereSwitch';
import { Panel } from '../parts/panels';
import { Found } from './Found';
import { PracticeEditor } from './PracticeEditor';

const PROMISES = ['welcomeOnce', 'welcomeReadBack', 'welcomeDuplicate'] as const;

export function Welcome(): JSX.Element {
  return (
    <>
      <ol class="promises">
        {PROMISES.map((name) => (
          <li key={name} class="panel">
            <strong>{t(name)}</strong>
            <p class="muted">{t(`${name}Hint`)}</p>
          </li>
        ))}
      </ol>
      <PracticeEditor />
      <Found />
      <Panel heading={t('welcomeNext')} hint={t('welcomeNextHint')}>
        <EverywhereSwitch />
        <div class="actions">
          <a class="button" href="#platforms">
            {t('seePlatforms')}
          </a>
          <a class="button" href="#data">
            {t('importHeading')}
          </a>
        </div>
      </Panel>
    </>
  );
}
