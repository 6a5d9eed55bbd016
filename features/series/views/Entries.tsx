import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { AccountLink } from '../../../components/AccountLink';
import { useTask } from '../../../components/dashboard/parts/task';
import { t } from '../../../locales/translate';
import { draftSourceOf } from '../../../platforms/drafts';
import { removeEntry, restoreEntry, swapOrder } from '../background/edits';
import { spentOn } from '../model/choice';
import type { Entry, Facts } from '../model/model';
import { formatDate } from './day-words';

const placeOf = ({ day, order }: Entry): number => day ?? order;

/** The queue, or the reserves. A removed row stays, with its undo, so that no other slides under the pointer. */
export function Entries({ facts, entries }: { facts: Facts; entries: Entry[] }): JSX.Element | null {
  const { series, progress, posts } = facts;
  const [removed, setRemoved] = useState<Entry[]>([]);
  const task = useTask();
  const undoable = removed.filter(({ id }) => !facts.entries.some((entry) => entry.id === id));
  const rows = [...entries, ...undoable].sort((a, b) => placeOf(a) - placeOf(b));
  if (rows.length === 0) return null;
  const remove = (entry: Entry): void => {
    setRemoved((before) => [...before.filter(({ id }) => id !== entry.id), entry]);
    task.set(() => removeEntry(entry));
  };
  return (
    <>
      <ol class="entries">
        {rows.map((entry) => {
          const { id, day, role } = entry;
          const index = entries.indexOf(entry);
          const isRemoved = index < 0;
          const usedOn = spentOn(facts, entry);
          const before = role === 'reserve' && !usedOn ? entries[index - 1] : undefined;
          const isGone = !usedOn && progress.missing.includes(id);
          const url = usedOn || isGone || isRemoved ? undefined : draftSourceOf(series.platform)?.draftUrl(id);
          const title = entry.title || t('untitled');
          return (
            <li key={id} class={isRemoved ? 'removed' : undefined}>
              <span class="muted small">{day ? t('seriesDay', day) : index + 1 || ''}</span>
              {url ? (
                <AccountLink class="post-title" owner={series} url={url}>
                  {title}
                </AccountLink>
              ) : (
                <span class="post-title">{title}</span>
              )}
              {usedOn && <span class="pill">{t('seriesUsedOn', formatDate(usedOn))}</span>}
              {isGone && <span class="pill warn">{t('seriesNotADraft')}</span>}
              <span class="actions">
                {isRemoved && (
                  <button type="button" class="quiet" onClick={() => task.set(() => restoreEntry(entry))}>
                    {t('seriesUndo')}
                  </button>
                )}
                {before && (
                  <button type="button" class="quiet" onClick={() => task.write(() => swapOrder(entry, before))}>
                    {t('seriesMoveUp')}
                  </button>
                )}
                {/* A reserve that went out is what tells its day from a confirmed one. */}
                {!posts.some((post) => post.draftId === id) && (
                  <button type="button" class="quiet" disabled={isRemoved} onClick={() => remove(entry)}>
                    {t('seriesRemove')}
                  </button>
                )}
              </span>
            </li>
          );
        })}
      </ol>
      {task.isBusy || task.status}
    </>
  );
}
