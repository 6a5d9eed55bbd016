import { useEffect } from 'preact/hooks';
import { useLive } from '../../../components/use-live';
import { useNow } from '../../../components/use-now';
import { ask } from '../../../runtime/client';
import { factsOfAllSeries } from '../background/facts';
import type { Facts } from '../model/model';
import { isHeld } from '../model/rules';
import { type Today, todayOf } from './day-words';

/** A page that is opened again and again reads the platform no more often than this. */
const LOOK_AGAIN_MS = 300_000;

export interface Shown {
  facts: Facts;
  today?: Today;
}

export function useSeries(): Shown[] | undefined {
  const all = useLive(factsOfAllSeries);
  const now = useNow(Boolean(all?.length));
  return all?.map((facts) => ({ facts, today: todayOf(facts, now) }));
}

/** Looks for a post made on another device, for each series whose day is still open or that holds a draft back. */
export function useFreshLook(shown: Shown[] | undefined): void {
  useEffect(() => {
    for (const { facts, today } of shown ?? []) {
      const isStale = Date.now() - (facts.progress.look?.at ?? Infinity) > LOOK_AGAIN_MS;
      const isOpen = (today && today.tone !== 'ok') || facts.quarantined.some(isHeld);
      if (isOpen && isStale) ask('series-look', { id: facts.series.id }).catch(console.error);
    }
  }, [shown === undefined]);
}
