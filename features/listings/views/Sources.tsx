import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Select } from '../../../components/dashboard/parts/fields';
import { formatDay, plural } from '../../../components/dashboard/words';
import { t } from '../../../locales/translate';
import { type Setup, shortAddress, urlsOf } from '../background/setup';
import { changeSetup, type Status } from '../background/store';
import { SOURCES, type SourceName, type SourceStatus } from '../model/model';
import type { Meaning } from '../model/record-options';
import { RecordColumns } from './RecordColumns';
import { SourceForm } from './SourceForm';
import { problemText } from './words';

function originText(name: SourceName, setup: Setup): string {
  if (name === 'account') return setup.account ? t('listingsConnected', setup.account.clientId) : '';
  const origin = setup[name];
  if (origin?.kind === 'file') return t('listingsChosenFile', origin.name, formatDay(origin.chosenAt));
  if (origin?.kind === 'url') return urlsOf(origin).map(shortAddress).join(', ');
  return origin ? t('listingsHistory') : '';
}

/** Asks what the seller's own status words mean. */
function Meanings({ words, setup: { recordOptions } }: { words: string[]; setup: Setup }): JSX.Element {
  const meanings = new Map(recordOptions?.meanings);
  const teach = (word: string, meaning: string): void => {
    if (meaning) meanings.set(word, meaning as Meaning);
    else meanings.delete(word);
    void changeSetup({ recordOptions: { ...recordOptions, meanings: [...meanings] } });
  };
  return (
    <div class="stack">
      {words.map((word) => (
        <Select
          key={word}
          label={word || t('listingsEmptyCell')}
          value={meanings.get(word)}
          choices={[
            ['', t('listingsChooseMeaning')],
            ['wanted', t('listingsMeaningWanted')],
            ['withdrawn', t('listingsMeaningWithdrawn')],
          ]}
          onChange={(meaning) => teach(word, meaning)}
        />
      ))}
    </div>
  );
}

function LastRead({ name, status, setup }: { name: SourceName; status?: SourceStatus; setup: Setup }): JSX.Element {
  if (!status) return <p class="muted small">{t('listingsNotRead')}</p>;
  const { problem, count = 0, at } = status;
  if (!problem) return <p class="muted small">{plural(`listingsRead_${name}`, count, formatDay(at))}</p>;
  return (
    <>
      <p class="note">{problemText(problem)}</p>
      {problem.reason === 'statuses' && <Meanings words={problem.values.map(String)} setup={setup} />}
    </>
  );
}

export function Sources({ setup, status, lost }: { setup: Setup; status: Status; lost: string[] }): JSX.Element {
  const [editing, setEditing] = useState<SourceName | 'columns'>();
  const hasColumns = setup.records && setup.records.kind !== 'history';
  // A save can finish after the next form was opened, and must not close that one.
  const close = (): void => setEditing((open) => (open === editing ? undefined : open));
  return (
    <div class="listings-sources">
      {SOURCES.map((name) => (
        <div key={name} class={name}>
          <h2>{t(`listingsSource_${name}`)}</h2>
          {setup[name] ? <p>{originText(name, setup)}</p> : <p class="muted">{t(`listingsSourceHint_${name}`)}</p>}
          {lost.includes(name) && <p class="note">{t('listingsLost')}</p>}
          {setup[name] && <LastRead name={name} status={status[name]} setup={setup} />}
          {name === 'records' && hasColumns && (
            <p>
              <button type="button" class="link" onClick={() => setEditing('columns')}>
                {t('listingsColumns')}
              </button>
            </p>
          )}
          <button type="button" class="source-button" onClick={() => setEditing(name)}>
            {t(setup[name] ? `listingsChange_${name}` : `listingsAdd_${name}`)}
          </button>
        </div>
      ))}
      {editing === 'columns' && <RecordColumns options={setup.recordOptions ?? {}} onClose={close} />}
      {editing && editing !== 'columns' && <SourceForm key={editing} name={editing} setup={setup} onClose={close} />}
    </div>
  );
}
