import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Confirmation } from '../../../components/Confirmation';
import { Switch } from '../../../components/dashboard/parts/fields';
import { Setting } from '../../../components/dashboard/parts/panels';
import { type Task, useTask } from '../../../components/dashboard/parts/task';
import { plural } from '../../../components/dashboard/words';
import { PostLink } from '../../../components/PostLink';
import { t } from '../../../locales/translate';
import { draftSourceOf } from '../../../platforms/drafts';
import { ask } from '../../../runtime/client';
import { removeEntry, setScheduled, swapOrder } from '../background/edits';
import { describeOutcome } from '../background/words';
import { reserveDays, reservesOf } from '../model/choice';
import { DATE_PLACEHOLDER, type Entry, type Facts } from '../model/model';
import { isHeld } from '../model/rules';
import { AddDrafts } from './AddDrafts';
import { formatDate, type Today } from './day-words';
import { Held } from './Held';

function Entries({ facts, entries, task }: { facts: Facts; entries: Entry[]; task: Task }): JSX.Element | null {
  if (entries.length === 0) return null;
  return (
    <ol class="entries">
      {entries.map((entry, index) => {
        const { id, title, day, usedOn, platform } = entry;
        const before = entry.role === 'reserve' && !usedOn ? entries[index - 1] : undefined;
        const isGone = !usedOn && facts.progress.missing.includes(id);
        return (
          <li key={id}>
            <span class="muted small">{day ? t('seriesDay', day) : index + 1}</span>
            <PostLink title={title} url={usedOn || isGone ? undefined : draftSourceOf(platform)?.draftUrl(id)} />
            {usedOn && <span class="pill">{t('seriesUsedOn', formatDate(usedOn))}</span>}
            {isGone && <span class="pill warn">{t('seriesNotADraft')}</span>}
            <span class="actions">
              {before && (
                <button type="button" class="quiet" onClick={() => task.write(() => swapOrder(entry, before))}>
                  {t('seriesMoveUp')}
                </button>
              )}
              {/* A reserve that went out is what tells its day from a confirmed one. */}
              {!facts.posts.some((post) => post.draftId === id) && (
                <button type="button" class="quiet" onClick={() => task.write(() => removeEntry(entry))}>
                  {t('seriesRemove')}
                </button>
              )}
            </span>
          </li>
        );
      })}
    </ol>
  );
}

/** The switch, the queue and the reserves of a series whose platform can be scheduled. */
export function Schedule({ facts, today }: { facts: Facts; today?: Today }): JSX.Element {
  const { series, entries, posts } = facts;
  const [isAsking, setAsking] = useState(false);
  // A state of its own: a dialog says that it has closed only after the next click may have come.
  const [isAdding, setAdding] = useState(false);
  const task = useTask();
  const queue = entries
    .filter(
      ({ seriesId, role, id }) =>
        seriesId === series.id && role === 'queued' && !posts.some((post) => post.draftId === id),
    )
    .sort((a, b) => (a.day ?? 0) - (b.day ?? 0));
  const held = facts.quarantined.filter(isHeld);
  const turn = (on: boolean): void => {
    setAsking(false);
    task.write(() => setScheduled(series, on));
  };
  const check = async (): Promise<string | undefined> => {
    const outcome = await ask('series-check', { id: series.id });
    return outcome && describeOutcome(outcome);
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
            <Held key={draft.id} draft={draft} />
          ))}
        </ul>
      )}
      <Setting heading={t('seriesQueue')} hint={t('seriesQueueHint')}>
        {addButton}
      </Setting>
      <Entries facts={facts} entries={queue} task={task} />
      <Setting
        heading={plural('seriesReserves', reserveDays(facts))}
        hint={t('seriesReservesHint', DATE_PLACEHOLDER)}
      />
      <Entries facts={facts} entries={reservesOf(facts)} task={task} />
      {isAdding && <AddDrafts facts={facts} onClose={() => setAdding(false)} />}
    </>
  );
}
