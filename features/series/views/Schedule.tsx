import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Confirmation } from '../../../components/Confirmation';
import { Switch } from '../../../components/dashboard/parts/fields';
import { Setting } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { plural } from '../../../components/dashboard/words';
import { t } from '../../../locales/translate';
import { ask } from '../../../runtime/client';
import { setScheduled } from '../background/edits';
import { describeOutcome } from '../background/words';
import { reserveDays, reservesOf } from '../model/choice';
import { DATE_PLACEHOLDER, type Facts } from '../model/model';
import { isHeld } from '../model/rules';
import { AddDrafts } from './AddDrafts';
import type { Today } from './day-words';
import { Entries } from './Entries';
import { Held } from './Held';

/** The switch, the queue and the reserves of a series whose platform can be scheduled. */
export function Schedule({ facts, today }: { facts: Facts; today?: Today }): JSX.Element {
  const { series, entries, posts } = facts;
  const [isAsking, setAsking] = useState(false);
  // A state of its own: a dialog says that it has closed only after the next click may have come.
  const [isAdding, setAdding] = useState(false);
  const task = useTask();
  const queue = entries.filter(
    ({ seriesId, role, id }) =>
      seriesId === series.id && role === 'queued' && !posts.some((post) => post.draftId === id),
  );
  const held = facts.quarantined.filter(isHeld);
  const turn = (on: boolean): void => {
    setAsking(false);
    // Turning it off must not wait for a check that is under way, nor be dropped.
    task.set(() => setScheduled(series, on));
  };
  const check = async (): Promise<string | undefined> => {
    const outcome = await ask('series-check', { id: series.id });
    return outcome && describeOutcome(outcome, series.zone);
  };
  const addButton = (
    <button type="button" onClick={() => setAdding(true)}>
      {t('seriesAddDrafts')}
    </button>
  );
  return (
    <>
      <Setting
        heading={t('seriesSchedule')}
        hint={
          <>
            <p>{t('seriesScheduleHint', series.checkAt, series.runAt, series.secondAt)}</p>
            <p>{t('seriesMustRun')}</p>
          </>
        }
      >
        {today?.status.state === 'to-come' && (
          <button type="button" disabled={task.isBusy} onClick={() => task.run(check)}>
            {t('seriesCheckNow')}
          </button>
        )}
        <Switch
          label={t('seriesSchedule')}
          value={series.scheduled || isAsking}
          onChange={(on) => (on ? setAsking(true) : turn(false))}
        />
      </Setting>
      {isAsking && (
        <Confirmation
          question={t('seriesScheduleQuestion', series.runAt)}
          confirm={t('seriesScheduleConfirm')}
          onConfirm={() => turn(true)}
          onCancel={() => setAsking(false)}
        />
      )}
      {task.status}
      {held.length > 0 && (
        <ul class="attention">
          {held.map((draft) => (
            <Held key={draft.id} series={series} draft={draft} />
          ))}
        </ul>
      )}
      <Setting heading={t('seriesQueue')} hint={t('seriesQueueHint')}>
        {addButton}
      </Setting>
      <Entries facts={facts} entries={queue} />
      <Setting
        heading={plural('seriesReserves', reserveDays(facts))}
        hint={t('seriesReservesHint', DATE_PLACEHOLDER)}
      />
      <Entries facts={facts} entries={reservesOf(facts)} />
      {isAdding && <AddDrafts facts={facts} onClose={() => setAdding(false)} />}
    </>
  );
}
