import { type JSX, render } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { MAX_TITLE_LENGTH } from '../../../core/limits';
import { t } from '../../../locales/translate';
import { Overlay } from '../../overlay/Overlay';
import { Input } from '../parts/fields';
import { Panel } from '../parts/panels';
import { formatNumber } from '../words';
import { Practice } from './practice';

/** On a real page the card floats in a corner. Here it has a place beside the editor. */
const DOCKED = 'dialog.sheet.card { position: static; width: auto; box-shadow: 0 4px 16px #0002; }';

export function PracticeEditor(): JSX.Element {
  const [, setChanges] = useState(0);
  const [practice] = useState(() => new Practice(() => setChanges((changes) => changes + 1)));
  const [title, setTitle] = useState(t('practiceSampleTitle'));
  const host = useRef<HTMLDivElement>(null);
  const { scene, clicks, stopped, posts } = practice;

  useEffect(() => () => practice.stop(), []);
  // In a shadow root, as on a real page, so that the dashboard's styles do not reach it.
  useLayoutEffect(() => {
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: 'open' });
    const overlay = scene && <Overlay scene={scene} platform={t('practicePlatform')} actions={practice} />;
    if (root) render([<style key="docked">{DOCKED}</style>, overlay ?? <slot />], root);
  }, [scene]);

  const publish = (event: Event): void => {
    event.preventDefault();
    practice.press(title);
  };
  const tally = [
    ['practiceClicks', clicks],
    ['practiceStopped', stopped],
    ['practicePosts', posts.length],
  ] as const;
  return (
    <Panel heading={t('practiceHeading')} hint={t(posts.length > 0 ? 'practiceAgain' : 'practiceHint')}>
      <div class="practice">
        <form class="offer" onSubmit={publish}>
          <Input label={t('labelTitle')} required maxLength={MAX_TITLE_LENGTH} value={title} onChange={setTitle} />
          <label class="field">
            <span>{t('practiceBody')}</span>
            <textarea rows={2} defaultValue={t('practiceSampleBody')} />
          </label>
          <div class="actions">
            <button type="submit" class="primary" data-every-click>
              {t('practicePublish')}
            </button>
          </div>
          <dl class="tally">
            {tally.map(([name, count]) => (
              <div key={name}>
                <dt class="muted small">{t(name)}</dt>
                <dd class="figure">{formatNumber(count)}</dd>
              </div>
            ))}
          </dl>
        </form>
        <div ref={host} class="overlay-host">
          <p class="muted">{t('practiceWaiting')}</p>
        </div>
      </div>
    </Panel>
  );
}
