import type { JSX } from 'preact';
import { attemptsNeedingAttention } from '../../../services/today';
import * as alerts from '../../alerts/dashboard';
import { AttemptEntry } from '../../attempt/AttemptEntry';
import * as listings from '../../listings/dashboard';
import * as series from '../../series/dashboard';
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
