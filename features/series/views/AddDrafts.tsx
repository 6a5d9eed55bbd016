import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Choice, Select } from '../../../components/dashboard/parts/fields';
import { Drawer } from '../../../components/dashboard/parts/panels';
import { useTask } from '../../../components/dashboard/parts/task';
import { keyFor, t } from '../../../locales/translate';
import type { SavedDraft } from '../../../platforms/drafts/source';
import { ask } from '../../../runtime/client';
import { addEntry, removeEntry } from '../background/edits';
import { daysOf } from '../model/calendar';
import { queuedFor } from '../model/choice';
import { statusOn } from '../model/day-status';
import type { Facts } from '../model/model';
import { mayBeFor, outlineDay } from '../model/titles';
import { formatDate } from './day-words';

const RESERVE = 'reserve';

/** A row stays where it is once its draft is added, and its undo appears beside the button, not under the pointer. */
function DraftRow(props: { facts: Facts; draft: SavedDraft; days: Choice[]; emptyDay?: Choice }): JSX.Element {
  const { facts, draft, days, emptyDay } = props;
  const { series, entries } = facts;
  const task = useTask();
  const meant = (): string | undefined => days.find(([day]) => mayBeFor(series, draft.title, Number(day)))?.[0];
  const [picked, setPicked] = useState(() => outlineDay(series, draft.title)?.toString() ?? meant());
  const entry = entries.find(({ id }) => id === draft.id);
  const choices: Choice[] = [...days, [RESERVE, t('seriesAsReserve')]];
  // A day that another draft has just taken is no longer offered.
  const [use] = choices.find(([value]) => value === picked) ?? emptyDay ?? [RESERVE];
  const role = use === RESERVE ? ({ role: 'reserve' } as const) : ({ role: 'queued', day: Number(use) } as const);
  const add = (): void => task.write(() => addEntry(series, { id: draft.id, title: draft.title, ...role }));
  return (
    <div class="draft-row">
      <h3>{draft.title || t('untitled')}</h3>
      {entry ? (
        <p class="added">
          <span class="pill ok" role="status">
            {entry.day ? t('seriesQueuedFor', entry.day) : t('seriesKeptAsReserve')}
          </span>
          <button type="button" class="quiet" onClick={() => task.write(() => removeEntry(entry))}>
            {t('seriesUndo')}
          </button>
        </p>
      ) : (
        <Select label={t('seriesUseFor')} value={use} choices={choices} onChange={setPicked} />
      )}
      <button type="button" disabled={entry !== undefined} onClick={add}>
        {t('seriesAdd')}
      </button>
      {task.isBusy || task.status}
    </div>
  );
}

export function AddDrafts({ facts, onClose }: { facts: Facts; onClose(): void }): JSX.Element {
  const { series, entries, progress } = facts;
  const [free, setFree] = useState<SavedDraft[]>();
  const task = useTask();
  useEffect(() => {
    task.run(async () => {
      const answer = await ask('series-drafts', { id: series.id });
      return 'drafts' in answer
        ? setFree(answer.drafts.filter(({ id }) => !entries.some((entry) => entry.id === id)))
        : t('seriesOutcome_unreadable', t(keyFor('problem', answer.problem)));
    });
  }, []);
  const now = Date.now() + progress.skew;
  const days = daysOf(series)
    .filter((day) => statusOn(facts, day, now).state === 'to-come' && !queuedFor(facts, day))
    .map(({ number, date }): Choice => [String(number), t('seriesDayHeading', number, formatDate(date))]);
  // The queue comes before the outline, so a day that has a draft by its title is not the one proposed for another.
  const titled = new Set(free?.map(({ title }) => outlineDay(series, title)));
  const emptyDay = days.find(([day]) => !titled.has(Number(day)));
  return (
    <Drawer heading={t('seriesAddDrafts')} onClose={onClose}>
      <p class="muted">{t(free?.length === 0 ? 'seriesNoDrafts' : 'seriesAddDraftsHint')}</p>
      {task.status}
      <div class="stack">
        {free?.map((draft) => (
          <DraftRow key={draft.id} facts={facts} draft={draft} days={days} emptyDay={emptyDay} />
        ))}
      </div>
    </Drawer>
  );
}
