import { MAX_TITLE_LENGTH } from '../../core/limits';
import { type PageState, pageStateOf } from '../../core/states';
import { keyFor, t } from '../../locales/translate';
import type { Fault } from '../model/messages';
import type { Scene } from '../model/overlay';
import type { Arming, Setup, View } from '../model/view';
import type { Indication } from './indicator';

/** All that the page's display depends on. */
export interface Status {
  setup: Setup;
  view: View;
  arming: Arming;
  /** The editor has had time to render, so what is missing now is really missing. */
  settled: boolean;
  fault?: Fault;
  /** A press went through that the background has not recorded. */
  unrecorded: boolean;
  /** A press is held until its verdict comes. */
  waiting: boolean;
  /** The verdict is about the draft as it stands now. */
  isCurrent: boolean;
  /** The button or key is still down. */
  midPress: boolean;
  /** Presses stopped since the user last closed the overlay. */
  stops: number;
  mustPressAgain: boolean;
  dialogShowing: boolean;
}

const isArmed = (arming: Arming): boolean => arming === 'armed' || arming === 'update';

/** Whether the duplicate is other than the post that this tab has just made. */
function isOtherPost({ verdict, result }: View): boolean {
  return verdict?.kind === 'duplicate' && (!result || verdict.post.attemptId !== result.id);
}

export function pageStateFor({
  view,
  arming,
  settled,
  fault,
  unrecorded,
  waiting,
  isCurrent,
}: Status): PageState | undefined {
  const { verdict, result } = view;
  if (fault) return 'unarmed';
  if (unrecorded || waiting) return 'submitting';
  if (verdict?.kind === 'locked') return pageStateOf(verdict.attempt.state);
  const isStop = isOtherPost(view) || (verdict?.kind === 'preflight' && !result?.post);
  if (isStop) return isCurrent ? (verdict?.kind as PageState) : undefined;
  if (result && pageStateOf(result.state) !== 'ready') return pageStateOf(result.state);
  if (arming === 'not-editor') return undefined;
  if (!isArmed(arming)) return settled ? 'unarmed' : undefined;
  return isCurrent && verdict?.kind !== 'checking' ? 'ready' : undefined;
}

export function sceneFor({ view, setup, stops, fault, dialogShowing }: Status): Scene | undefined {
  const { verdict, result, hasPostsPage = false } = view;
  if (fault) return undefined;
  if (verdict?.kind === 'duplicate' && isOtherPost(view))
    return stops > 0 ? { kind: 'duplicate', post: verdict.post } : undefined;
  if (verdict?.kind === 'preflight' && stops > 0) return verdict;
  const attempt = verdict?.kind === 'locked' ? verdict.attempt : result;
  // Another tab's lock covers this page only once Publish is pressed here.
  const covers = verdict?.kind === 'locked' && (attempt?.id === result?.id || stops > 0);
  return (
    attempt && {
      kind: 'attempt',
      attempt,
      covers,
      stops,
      hasPostsPage,
      makeRoom: dialogShowing,
      passive: setup.passive,
    }
  );
}

export function indicationFor({ view, arming, settled, mustPressAgain }: Status): Indication | undefined {
  const { verdict, draft } = view;
  if (arming === 'not-editor' || !verdict || verdict.kind === 'locked') return undefined;
  if (verdict.kind === 'duplicate') {
    if (!isOtherPost(view)) return undefined;
    const text = t(verdict.post.state === 'live' ? 'indicatorDuplicate' : 'indicatorInReview');
    return { tone: 'bad', text: isArmed(arming) ? text : `${text} · ${t(keyFor('arming', arming))}` };
  }
  if (!isArmed(arming)) return settled ? { tone: 'warn', text: t(keyFor('arming', arming)) } : undefined;
  if (verdict.kind === 'update') return { tone: 'ok', text: t('arming_update') };
  if (verdict.kind === 'preflight') return { tone: 'warn', text: t('indicatorPreflight') };
  if (verdict.kind === 'checking') return { tone: 'busy', text: t('indicatorChecking') };
  if (verdict.overridden) return { tone: 'warn', text: t('indicatorOverridden') };
  if (mustPressAgain) return { tone: 'warn', text: t('indicatorPressAgain') };
  if (draft?.title.length === MAX_TITLE_LENGTH) return { tone: 'warn', text: t('indicatorLongTitle') };
  if (verdict.unchecked)
    return { tone: 'warn', text: t('indicatorUnchecked', t(keyFor('problem', verdict.unchecked))) };
  return { tone: 'ok', text: t(draft?.title ? 'arming_armed' : 'indicatorNoTitle') };
}
