import type { ComponentType, JSX } from 'preact';
import type { Attempt } from '../../core/model';
import { t } from '../../locales/translate';
import { attemptsNeedingAttention, attemptsOfToday } from '../../publish/background/today';
import { AttemptEntry } from '../attempt/AttemptEntry';
import { EverywhereSwitch } from '../EverywhereSwitch';
import { useLive } from '../use-live';
import { TabCard } from './TabCard';
import { TroubleSummary } from './TroubleSummary';
import './popup.css';

function Attempts({ heading, attempts }: { heading: string; attempts: Attempt[] }): JSX.Element {
  return (
    <section>
      <h2>{heading}</h2>
      {attempts.length === 0 ? (
        <p class="muted">{t('nothingToday')}</p>
      ) : (
        <ul>
          {attempts.map((attempt) => (
            <AttemptEntry key={attempt.id} attempt={attempt} />
          ))}
        </ul>
      )}
    </section>
  );
}

export function Popup({ cards }: { cards: ComponentType[] }): JSX.Element {
  const attention = useLive(attemptsNeedingAttention);
  const today = useLive(() => attemptsOfToday(Date.now()));
  return (
    <main class="popup">
      <header>
        <img src="/icons/48.png" alt="" width="22" height="22" />
        <h1>{t('extensionName')}</h1>
        <a href="/options.html" target="_blank" rel="noreferrer">
          {t('openDashboard')}
        </a>
      </header>
      <TabCard />
      {cards.map((Card) => (
        <Card key={Card} />
      ))}
      <TroubleSummary />
      {attention && attention.length > 0 && <Attempts heading={t('needsAttention')} attempts={attention} />}
      {today && <Attempts heading={t('today')} attempts={today} />}
      <EverywhereSwitch />
    </main>
  );
}
