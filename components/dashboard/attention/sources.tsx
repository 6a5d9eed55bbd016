import type { JSX } from 'preact';
import * as alerts from '../../../features/alerts/views/dashboard';
import * as listings from '../../../features/listings/views/dashboard';
import * as series from '../../../features/series/views/dashboard';
import { attemptsNeedingAttention } from '../../../publish/background/today';
import { AttemptEntry } from '../../attempt/AttemptEntry';
import { useLive } from '../../use-live';
import { useMissingAccess, useUnreadableLists } from './platform-faults';

/** A hook that gives one keyed `<li>` for each thing to look at, or undefined while it loads. */
export type AttentionSource = () => JSX.Element[] | undefined;

const useAttempts: AttentionSource = () =>
  useLive(attemptsNeedingAttention)?.map((attempt) => <AttemptEntry key={attempt.id} attempt={attempt} />);

/** Most urgent first. */
export const SOURCES: AttentionSource[] = [
  ...series.attentionSources,
  useAttempts,
  ...alerts.attentionSources,
  ...listings.attentionSources,
  useMissingAccess,
  useUnreadableLists,
];
