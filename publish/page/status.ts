/* What the page shows: the contract for scripts, the overlay and the indicator. */
import { MAX_TITLE_LENGTH } from '../../core/limits';
import type { Attempt } from '../../core/model';
import { isOpen, type PageState, pageStateOf } from '../../core/states';
import { keyFor, t } from '../../locales/translate';
import type { Fault } from '../../runtime/messaging';
import type { Scene } from '../model/overlay';
import type { PressState } from '../model/press';
import type { Arming, BatchStop, Result, Setup, Verdict } from '../model/view';
import { sendsEmail } from './controls';
import { sideFor } from './dom';
import type { Indication } from './indicator';
import type { Session } from './session';
import type { ShortStatus } from './short-status';

/** How long an editor may take to render before its parts count as missing. */
export const SETTLE_MS = 2_500;

/** All that the page's display depends on. It is about the editor that the user last worked in. */
export interface Status {
  setup: Setup;
  idle: boolean;
  arming: Arming;
  title: string;
  verdict?: Verdict;
  /** The verdict is about the draft as it stands now. */
  isCurrent: boolean;
  result?: Result;
  press?: PressState['name'];
  /** The editor has had time to render, so what is missing now is really missing. */
  settled: boolean;
  fault?: Fault;
  /** A press went through that the background has not recorded. */
  unrecorded: boolean;
  /** The button or key is still down. */
  midPress: boolean;
  /** Presses stopped since the user last closed the overlay. */
  stops: number;
  dialogShowing: boolean;
  /** The page has the reply, which the background may not have yet. */
  isAnswered: boolean;
  control?: Element;
  /** Nothing but its shape says that it is an editor. */
  isProposed: boolean;
  short?: ShortStatus;
  batch?: BatchStop;
}

export function statusOf(
  session: Session,
  page: { formStops: number; dialogShowing: boolean; short?: ShortStatus; batch?: BatchStop },
): Status | undefined {
  const { setup, fault, view, allGates } = session;
  const [gate] = session.gates;
  return (
    setup && {
      setup,
      fault,
      idle: view.idle === true,
      arming: gate?.arming ?? 'not-editor',
      title: gate?.view?.draft.title ?? '',
      verdict: gate?.view?.verdict,
      isCurrent: Boolean(gate?.verdict()),
      result: session.shownResult(),
      press: gate?.state.name,
      settled: Math.abs(Date.now() - (gate?.editor.openedAt ?? 0)) >= SETTLE_MS,
      unrecorded: allGates.some(({ unrecorded }) => unrecorded),
      midPress: gate?.isMidPress() === true,
      stops: (allGates[0]?.state.stops ?? 0) + page.formStops,
      dialogShowing: page.dialogShowing,
      control: gate?.editor.control,
      isProposed: gate?.editor.scope !== undefined,
      short: page.short,
      batch: page.batch,
      isAnswered: gate?.ledger.isAnswered(gate.attemptId ?? '') === true,
    }
  );
}

const isArmed = (arming: Arming): boolean => arming === 'armed' || arming === 'update';

/** Whether the duplicate is other than the post that this tab has just made. */
function isOtherPost({ verdict, result }: Status): boolean {
  return verdict?.kind === 'duplicate' && (!result || verdict.post.attemptId !== result.attempt.id);
}

/** A form that came back with its complaint marked as one is, for a script, a refusal. */
function stateOf({ state, asked, pageError }: Attempt): PageState {
  return asked === 'correction' && pageError?.isMarked ? 'failed' : pageStateOf(state);
}

export function pageStateFor(status: Status): PageState | undefined {
  const { verdict, result, arming, settled, fault, unrecorded, press, isCurrent, short } = status;
  if (status.batch) return status.batch.kind;
  // Once an article is being written, the contract is about that.
  const isWritten = arming === 'armed' && status.title !== '';
  if (short?.state && !unrecorded && press !== 'held' && !isWritten) return short.state;
  if (fault) return 'unarmed';
  if (unrecorded || press === 'held') return 'submitting';
  if (verdict?.kind === 'locked') return stateOf(verdict.attempt);
  const isStop = isOtherPost(status) || (verdict?.kind === 'preflight' && !result?.attempt.post);
  if (isStop) return isCurrent ? (verdict?.kind as PageState) : undefined;
  if (result && stateOf(result.attempt) !== 'ready') return stateOf(result.attempt);
  if (arming === 'not-editor') return undefined;
  if (!isArmed(arming)) return settled ? 'unarmed' : undefined;
  return isCurrent && verdict?.kind !== 'checking' ? 'ready' : undefined;
}

export function sceneFor(status: Status): Scene | undefined {
  return status.batch ?? articleScene(status) ?? status.short?.scene;
}

function articleScene(status: Status): Scene | undefined {
  const { setup, verdict, result, stops, fault, dialogShowing } = status;
  if (fault) return undefined;
  const email = { sendsEmail: sendsEmail(status.control, setup.page) };
  if (verdict?.kind === 'duplicate' && isOtherPost(status)) return stops > 0 ? { ...verdict, ...email } : undefined;
  if (verdict?.kind === 'preflight' && stops > 0) return { ...verdict, ...email };
  const attempt = verdict?.kind === 'locked' ? verdict.attempt : result?.attempt;
  // A button that has only opened a dialog was right to send nothing.
  if (!attempt || (attempt.state === 'not-sent' && dialogShowing)) return undefined;
  // Once an added site has replied, what it shows must be within reach: a second request cannot leave it anyway.
  const isHeld = attempt.id === result?.attempt.id && !(setup.page.isGeneric && (attempt.reply || status.isAnswered));
  // Another tab's lock covers this page only once Publish is pressed here.
  const covers = verdict?.kind === 'locked' && isOpen(attempt.state) && (isHeld || stops > 0);
  const { hasPostsPage, passive } = setup;
  const canResend = result?.isFormReply;
  const hasText = result?.attempt.id === attempt.id && result.hasText;
  return {
    kind: 'attempt',
    attempt,
    covers,
    stops,
    hasPostsPage,
    passive,
    canResend,
    hasText,
    makeRoom: dialogShowing,
    side: sideFor(status.control),
  };
}

export function indicationFor(status: Status): Indication | undefined {
  const { setup, verdict, title, arming, settled, press } = status;
  if (arming === 'not-editor' || !verdict || verdict.kind === 'locked') return undefined;
  if (verdict.kind === 'duplicate') {
    if (!isOtherPost(status)) return undefined;
    const text = t(
      verdict.share && title
        ? 'indicatorSameText'
        : verdict.post.state === 'in-review'
          ? 'indicatorInReview'
          : 'indicatorDuplicate',
    );
    return { tone: 'bad', text: isArmed(arming) ? text : `${text} · ${t(keyFor('arming', arming))}` };
  }
  if (!isArmed(arming)) return settled ? { tone: 'warn', text: t(keyFor('arming', arming)) } : undefined;
  if (verdict.kind === 'update') return status.isProposed ? undefined : { tone: 'ok', text: t('arming_update') };
  if (verdict.kind === 'preflight') return { tone: 'warn', text: t('indicatorPreflight') };
  if (verdict.kind === 'checking') return { tone: 'busy', text: t('indicatorChecking') };
  if (verdict.overridden) return { tone: 'warn', text: t('indicatorOverridden') };
  if (press === 'press-again') return { tone: 'warn', text: t('indicatorPressAgain') };
  if (title.length === MAX_TITLE_LENGTH) return { tone: 'warn', text: t('indicatorLongTitle') };
  if (verdict.unchecked)
    return { tone: 'warn', text: t('indicatorUnchecked', t(keyFor('problem', verdict.unchecked))) };
  if (sendsEmail(status.control, setup.page)) return { tone: 'ok', text: t('indicatorEmail') };
  if (title && setup.page.isGeneric) return { tone: 'ok', text: t('indicatorPartList') };
  return { tone: 'ok', text: t(title ? 'arming_armed' : 'indicatorNoTitle') };
}
