/*
 * One editor's writes on an added site: which is the publish, which only saves, and which repeats.
 * The publish is the write that follows a press and carries its text or names its draft, whatever its address or delay.
 */
import type { Attempt } from '../../core/model';
import { isOpen } from '../../core/states';
import { carries, carriesExactly, type WriteContent } from './carrying';
import type { DraftText } from './letters';
import { isNormal, isRefused, type ReplyBody } from './replies';
import type { Verdict } from './view';

export interface LedgerWrite extends WriteContent {
  id: string;
  method: string;
  url: string;
  /** It is the editor's own form, or a script's write to that form's address. */
  own?: 'form' | 'address';
  /** It left before any press, and its body took a while to read. */
  hasLeft?: boolean;
}

export interface WriteFacts {
  /** The editor's text now. */
  text: DraftText;
  /**
   * What the user has just done, if it was not a press: used a button that is known not to publish, sent a form that is
   * no editor's, or something else.
   */
  cause?: 'side-control' | 'other-form' | 'other';
  /** The ids that the form or its address names. */
  itemIds: string[];
  attemptOf(attemptId: string): Attempt | undefined;
  /** What the page shows of a question right now. A script can answer one before the attempt knows of it. */
  question?(attemptId: string): Attempt['asked'];
}

export type WriteRole =
  /** One that `joins` left while another was unanswered. Either may be the publish, so they count as one. */
  | { role: 'publish'; attemptId: string; isFirst: boolean; joins?: boolean }
  /** `of` is the write whose reply it may be given. */
  | { role: 'repeat'; attemptId: string; of: string }
  | { role: 'save' }
  /** It follows a press that has sent nothing yet, as an upload does. */
  | { role: 'prelude'; attemptId: string }
  | { role: 'other' };

interface Sent {
  id: string;
  /** The id under which the attempt knows it: its own, or that of the write that it joined. */
  requestId: string;
  identity: string;
  own: LedgerWrite['own'];
  /** It was sent because the site had asked for more. */
  isAnswer: boolean;
  reply?: Outcome & { refused: boolean };
}

type Outcome = Pick<ReplyBody, 'outcome'> & { status: number };

const mayLeadOn = ({ own, reply }: Sent): boolean => own !== 'form' && (!reply || (isNormal(reply) && !reply.outcome));

/** Of several replies, an unknown one counts most. A refusal beside a success is only a complaint. */
function worstOf(replies: NonNullable<Sent['reply']>[]): Outcome {
  const unknown = replies.find((reply) => !isNormal(reply) && !isRefused(reply));
  const normal = replies.find(isNormal);
  const isMixed = normal && replies.some((reply) => reply.outcome || !isNormal(reply));
  const { status = 0, outcome } =
    unknown ?? (isMixed ? { ...normal, outcome: 'complaint' as const } : replies[0]) ?? {};
  return { status, outcome };
}

interface Pressed {
  attemptId: string;
  text: DraftText;
  /** The press before it had sent nothing yet, so its write may still come too. */
  followsSilence: boolean;
  /** By way. */
  sent: Map<string, Sent>;
  latest?: Sent;
}

const MAX_PRESSES = 5;
const isSameText = (a: DraftText, b: DraftText): boolean => a.title === b.title && a.bodies.join() === b.bodies.join();

/** Whether this is a late publish, whose press had been given up, and another tab has got ahead of it since. */
export function isOvertaken(
  write: WriteRole,
  verdict: Verdict | undefined,
  attemptOf: WriteFacts['attemptOf'],
): boolean {
  if (write.role !== 'publish' || !write.isFirst || attemptOf(write.attemptId)?.state !== 'not-sent') return false;
  const blocker =
    verdict?.kind === 'locked' ? verdict.attempt.id : verdict?.kind === 'duplicate' && verdict.post.attemptId;
  return Boolean(blocker && !attemptOf(blocker));
}

export class Ledger {
  /** Newest first. */
  #presses: Pressed[] = [];
  /** The ways of the writes that the page makes with no press. */
  readonly #routineWays = new Set<string>();
  readonly #saves = new Set<string>();
  readonly #draftIds = new Set<string>();

  get hasPress(): boolean {
    return this.#presses.length > 0;
  }

  press(attemptId: string, text: DraftText): void {
    const followsSilence = this.#presses[0]?.sent.size === 0;
    this.#presses = [{ attemptId, text, followsSilence, sent: new Map() }, ...this.#presses].slice(0, MAX_PRESSES);
  }

  /** Whether a write holds a text that was pressed here. */
  knows(write: WriteContent): boolean {
    return this.#presses.some(({ text }) => carries(write, text));
  }

  hasSent(attemptId: string): boolean {
    return this.#presses.some((press) => press.attemptId === attemptId && press.sent.size > 0);
  }

  #noteIds({ url }: LedgerWrite): void {
    const id = new URL(url).pathname.split('/').findLast((part) => /^(?:\d+|[\da-f-]{16,})$/i.test(part));
    if (id) this.#draftIds.add(id);
  }

  #save(write: LedgerWrite): WriteRole {
    this.#saves.add(write.id);
    this.#noteIds(write);
    return { role: 'save' };
  }

  #namesDraft({ hasFile, values }: LedgerWrite, { itemIds }: WriteFacts): boolean {
    return !hasFile && values.some((value) => this.#draftIds.has(value) || itemIds.includes(value));
  }

  #pressOf(write: LedgerWrite, facts: WriteFacts): Pressed | undefined {
    const [latest] = this.#presses;
    const carried = this.#presses.find(({ text }) => carries(write, text));
    const isOwn = write.own === 'form' || (write.own === 'address' && !write.hasFile);
    return carried ?? (this.#namesDraft(write, facts) || isOwn ? latest : undefined);
  }

  #roleAfter(press: Pressed, write: LedgerWrite, facts: WriteFacts): WriteRole | undefined {
    const { attemptId, sent, text } = press;
    const attempt = facts.attemptOf(attemptId);
    // What the background has said may be of the request before the last.
    const isCurrent = attempt?.request?.id === press.latest?.requestId;
    const mayBeAsked = isNormal(press.latest?.reply) && (!attempt || isOpen(attempt.state));
    const shown = mayBeAsked ? facts.question?.(attemptId) : undefined;
    const asked = attempt?.asked ?? shown;
    const isRewritten =
      !isSameText(facts.text, text) && carries(write, facts.text) && carriesExactly(write, facts.text);
    const earlier = sent.get(write.way);
    const hasText = write.own === 'form' || carries(write, text);
    if (earlier) {
      // A challenge is answered beside the write, which then goes again as it was: once.
      const isAnswer = (asked === 'step' && !earlier.isAnswer) || (asked && earlier.identity !== write.identity);
      const isReleased = attempt?.state === 'released' && !attempt.superseded;
      const isAllowed = isRefused(earlier.reply) || (shown && isAnswer) || (isCurrent && (isAnswer || isReleased));
      // A changed text makes a second item only by a POST that the user has caused.
      if (isRewritten && (write.method !== 'POST' || !(facts.cause || write.own === 'form'))) return undefined;
      // A page may ask after its draft again and again. With one press and a normal reply, that is what this is.
      if (!hasText && isNormal(earlier.reply) && !press.followsSilence) return undefined;
      if (!isAllowed) return { role: 'repeat', attemptId, of: earlier.id };
    } else {
      const isLaterSave = isRewritten && attempt && attempt.state !== 'submitting' && !asked;
      const isFollowUp = !hasText && sent.size > 0 && !this.#namesDraft(write, facts);
      // The form's address tells nothing of a second write to it: there may be one for everything, as in GraphQL.
      const isOwn = write.own === 'form' || (write.own && !press.latest?.own);
      // By itself a page goes on only from a write that went well.
      const isUnrelated = press.latest && !facts.cause && !isOwn && !mayLeadOn(press.latest);
      if (attempt?.post || attempt?.vouched || isLaterSave || isFollowUp || isUnrelated) return undefined;
    }
    const isFirst = sent.size === 0;
    const { latest } = press;
    const joins = Boolean(latest && !latest.reply && !earlier && write.own !== 'form' && !asked);
    press.latest = {
      id: write.id,
      requestId: (joins && latest?.requestId) || write.id,
      identity: write.identity,
      isAnswer: Boolean(latest && (asked || (mayBeAsked && facts.cause === 'other-form'))),
      own: write.own,
    };
    sent.set(write.way, press.latest);
    this.#noteIds(write);
    return { role: 'publish', attemptId, isFirst, joins };
  }

  /** Decides a write that is about to leave, and enters it. */
  enter(write: LedgerWrite, facts: WriteFacts): WriteRole {
    const isRoutine = write.hasLeft || facts.cause === 'side-control' || this.#routineWays.has(write.way);
    const press = isRoutine ? undefined : this.#pressOf(write, facts);
    const role = press && this.#roleAfter(press, write, facts);
    if (role) return role;
    const [latest] = this.#presses;
    // What follows a click that we do not know may be the publish itself.
    if ((!latest || write.hasLeft) && !facts.cause?.startsWith('other')) this.#routineWays.add(write.way);
    if (carries(write, facts.text)) return this.#save(write);
    return latest?.sent.size === 0 && !isRoutine ? { role: 'prelude', attemptId: latest.attemptId } : { role: 'other' };
  }

  isAnswered(attemptId: string): boolean {
    return this.#presses.some((press) => press.attemptId === attemptId && press.latest?.reply);
  }

  /** Takes a write's reply. Where that ends a publish, gives what its attempt is to be told. */
  answer(writeId: string, status: number, body: ReplyBody): (Outcome & { attemptId: string; id: string }) | undefined {
    const press = this.#presses.find(({ sent }) => [...sent.values()].some((each) => each.id === writeId));
    if (body.id && (this.#saves.delete(writeId) || press)) this.#draftIds.add(body.id);
    const all = [...(press?.sent.values() ?? [])];
    const answered = all.find((each) => each.id === writeId);
    if (!press || !answered) return undefined;
    answered.reply = { status, outcome: body.outcome, refused: body.outcome === 'refused' && status < 400 };
    const replies = all.filter(({ requestId }) => requestId === answered.requestId).map(({ reply }) => reply);
    if (!replies.every((reply) => reply !== undefined)) return undefined;
    return { ...worstOf(replies), attemptId: press.attemptId, id: answered.requestId };
  }
}
