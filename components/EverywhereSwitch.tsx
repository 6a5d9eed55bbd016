import type { JSX } from 'preact';
import { addedOrigins, coversAllSites, guardEverywhere } from '../history/host-access';
import { t } from '../locales/translate';
import { useAccess } from './dashboard/use-access';
import './switch.css';

/** The one switch that asks for all sites. */
export function EverywhereSwitch(): JSX.Element | null {
  const granted = useAccess(addedOrigins);
  if (!granted) return null;
  const isOn = granted.some(coversAllSites);
  // The switch shows the browser's answer, and not the click.
  const turn = (event: Event): void => {
    event.preventDefault();
    void guardEverywhere(!isOn, granted);
  };
  return (
    <div class="everywhere">
      <div>
        <strong>{t('everywhere')}</strong>
        <p class="muted small">{t(isOn ? 'everywhereOnHint' : 'everywhereHint')}</p>
      </div>
      <input type="checkbox" class="switch" aria-label={t('everywhere')} checked={isOn} onClick={turn} />
    </div>
  );
}
