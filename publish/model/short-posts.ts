/*
 * Comments, replies and messages, in one document. They have no permit: a press goes through, and is remembered with
 * the text that its box held. The write that carries that text is the post, and the same text sent the same way, with
 * nothing written in between, is a repeat.
 */
import { fingerprint } from '../../core/fingerprint';
import type { Attempt } from '../../core/model';
import { isOpen } from '../../core/states';
import { mayBeSentAgain } from './blocks';
import { carriesLetters, type WriteContent } from './carrying';
import { MIN_SOUGHT_LETTERS } from './copies';
import { isNormal, isRefused } from './replies';

/** What one box held at a press, from then until it is written in again. */
export interface Writing<Box = unknown> {
  box: Box;
  letters: string;
  /** As an article's body would be known. */
  body?: string;
  /** The user wrote it on this page, and since the box last sent. */
  isTyped: boolean;
  /** The site filled the box in, so this may be an edit. */
  isServed: boolean;
  presses: number;
  pressedAt: number;
  /** Those that were pressed since its last write, the latest last. */
  controls: unknown[];
  /** The box has been written in since, or another field has changed. */
  isOver?: boolean;
  isTouched?: boolean;
  /** By way. */
  sent: Map<string, Sent>;
}

/** Fingerprints of the text in its place, and of all else that was sent with it. */
export interface Key {
  body: string;
  inputs?: string;
}

/** Its attempt has the id of its write. */
interface Sent {
  attemptId: string;
  key: Key;
  /** The control that is known to have sent it. */
  control?: unknown;
  /** The presses that its writes have used up. */
  presses: number;
  reply?: { status: number; refused?: boolean };
}

export interface ShortFacts {
  now: number;
  /** The page's address. */
  place: string;
  /** The site's short posts of the last day, newest first, and its articles whose result is unknown. */
  recent: Attempt[];
  attemptOf(attemptId: string): Attempt | undefined;
}

export type ShortRole<Box> =
  | { role: 'post'; writing: Writing<Box>; key: Key }
  /** `of` is the write whose reply it may be given. */
  | { role: 'repeat'; writing: Writing<Box>; attemptId: string; of?: string };

export const PLAIN_ENTER = 'Enter';
/** A write that begins this soon after a press is taken to be that press's. */
const CAUSE_MS = 1_000;
/** How long a chat may keep one line waiting while the next is typed. */
const QUEUE_MS = 5_000;
const MAX_WRITINGS = 40;

export class ShortLedger<Box> {
  /** Newest first. */
  #writings: Writing<Box>[] = [];
  /** The ways of the writes that carry a box's text with no press: autosaves and live previews. */
  readonly #routineWays = new Set<string>();

  get hasPress(): boolean {
    return this.#writings.length > 0;
  }

  get letters(): string[] {
    return this.#writings.map(({ letters }) => letters);
  }

  /** A box was written in. An Enter after which it still holds the text only began a new line. */
  noteWritten(box: Box, lettersNow: () => string): void {
    const isLineBreak = (each: Writing<Box>): boolean =>
      each.sent.size === 0 &&
      each.controls.every((control) => control === PLAIN_ENTER) &&
      lettersNow().includes(each.letters);
    this.#writings = this.#writings.filter((each) => each.box !== box || !isLineBreak(each));
    for (const each of this.#writings) each.isOver ||= each.box === box;
  }

  noteTouched(): void {
    for (const each of this.#writings) each.isTouched = true;
  }

  /** The latest post of a box, unless it has been written in since. */
  sentFrom(box: Box): Sent | undefined {
    return [...(this.#writings.find((each) => each.box === box && !each.isOver)?.sent.values() ?? [])].at(-1);
  }

  #forbids({ isServed }: Writing<Box>, sent: Sent, { attemptOf }: ShortFacts): boolean {
    const attempt = attemptOf(sent.attemptId);
    const reply = sent.reply ?? attempt?.reply;
    return !isRefused(reply) && !(attempt && mayBeSentAgain(attempt)) && !(isServed && isNormal(reply));
  }

  /** The post that this press would only repeat, if its control is known to have sent that very text. */
  repeatedBy(box: Box, letters: string, control: unknown, facts: ShortFacts): string | undefined {
    const writing = this.#writings.find((each) => each.box === box);
    if (!writing || writing.isOver || writing.isTouched || writing.letters !== letters) return undefined;
    return [...writing.sent.values()].find((sent) => sent.control === control && this.#forbids(writing, sent, facts))
      ?.attemptId;
  }

  /** Takes a press that goes through, for one box that holds text. */
  press(
    held: Pick<Writing<Box>, 'box' | 'letters' | 'body' | 'isTyped' | 'isServed'>,
    control: unknown,
    now: number,
  ): Writing<Box> {
    const last = this.#writings.find(({ box }) => box === held.box);
    const isSame = last && !last.isOver && last.letters === held.letters;
    const writing = isSame ? last : { ...held, presses: 0, pressedAt: now, controls: [], sent: new Map() };
    Object.assign(writing, {
      presses: writing.presses + 1,
      pressedAt: now,
      controls: [...writing.controls.slice(-9), control],
    });
    this.#writings = [writing, ...this.#writings.filter((each) => each !== writing)].slice(0, MAX_WRITINGS);
    return writing;
  }

  #carriedBy(write: WriteContent, now: number): Writing<Box> | undefined {
    const carried = this.#writings.filter(({ letters }) => carriesLetters(write, letters));
    const exact = carried.filter(({ letters }) => write.letters.includes(letters));
    // Of a name and a comment, the post is the comment.
    const [longest] = (exact.length > 0 ? exact : carried).toSorted((a, b) => b.letters.length - a.letters.length);
    const isQueued = ({ box, letters, sent, pressedAt }: Writing<Box>): boolean =>
      box === longest?.box && letters === longest?.letters && sent.size === 0 && now - pressedAt < QUEUE_MS;
    return carried.findLast(isQueued) ?? longest;
  }

  /** An earlier post of the same text, from before this box was filled: on another page, or pasted again. */
  #earlier(writing: Writing<Box>, key: Key, facts: ShortFacts): string | undefined {
    if (writing.isTyped && writing.letters.length < MIN_SOUGHT_LETTERS) return undefined;
    // A site's form may look like an editor on one visit, and not on the next.
    const article = facts.recent.find(({ quiet, body }) => !quiet && body === writing.body);
    if (article) return article.id;
    const local = this.#writings.flatMap((each) => [...each.sent.values()].map((sent) => ({ ...sent, box: each.box })));
    const isLocal = ({ id }: Attempt): boolean => local.some(({ attemptId }) => attemptId === id);
    const stored = facts.recent
      .filter((each) => each.quiet && !isLocal(each))
      .map(({ id, body, inputs }) => ({ attemptId: id, key: { body, inputs } }));
    // Each box on a page has its own posts.
    const posts = [...local.filter(({ box }) => box === writing.box), ...stored] as Sent[];
    const isRepeated = (post: Sent, at: number): boolean => {
      const { state = 'sent', reply = post.reply } = facts.attemptOf(post.attemptId) ?? {};
      const isSame = post.key.inputs === key.inputs;
      // After an error the user starts afresh, on a page whose other fields may have moved on.
      const hasGoneWrong = reply !== undefined && !isNormal(reply);
      return (isSame || hasGoneWrong) && (at === 0 || isOpen(state)) && this.#forbids(writing, post, facts);
    };
    return posts.find((post, at) => post.key.body === key.body && isRepeated(post, at))?.attemptId;
  }

  /** Says what a write that is about to leave would be. It changes nothing. */
  roleOf(write: WriteContent, facts: ShortFacts): ShortRole<Box> | undefined {
    const writing = this.#routineWays.has(write.way) ? undefined : this.#carriedBy(write, facts.now);
    if (!writing) return undefined;
    const key = { body: fingerprint(`${facts.place}|${writing.letters}`), inputs: write.identity };
    const sent = writing.sent.get(write.way);
    if (!sent) {
      const attemptId = this.#earlier(writing, key, facts);
      return attemptId ? { role: 'repeat', writing, attemptId } : { role: 'post', writing, key };
    }
    const isPressed = writing.presses > sent.presses;
    // With no press of its own, it is a repeat only as the page's retry of a write that did not end well.
    if (!isPressed && (isNormal(sent.reply) || (writing.isOver && sent.key.inputs !== key.inputs))) return undefined;
    const isChanged = writing.isTouched && sent.key.inputs !== key.inputs;
    return !isChanged && this.#forbids(writing, sent, facts)
      ? { role: 'repeat', writing, attemptId: sent.attemptId, of: sent.attemptId }
      : { role: 'post', writing, key };
  }

  noteRoutine({ way }: WriteContent): void {
    if (!this.#writings.some(({ sent }) => sent.has(way))) this.#routineWays.add(way);
  }

  /** Enters a post that is leaving. */
  noteSent({ writing, key }: Extract<ShortRole<Box>, { role: 'post' }>, way: string, id: string, now: number): void {
    const { controls, pressedAt, sent } = writing;
    const isKnown = now - pressedAt < CAUSE_MS || new Set(controls).size === 1;
    const presses = sent.has(way) ? writing.presses : 1;
    sent.set(way, { attemptId: id, key, presses, control: isKnown ? controls.at(-1) : undefined });
    Object.assign(writing, { controls: [], isTouched: false });
  }

  /** Says whether the write was a post. */
  answer(writeId: string, reply: NonNullable<Sent['reply']>): boolean {
    const sent = this.#writings.flatMap((each) => [...each.sent.values()]).find((each) => each.attemptId === writeId);
    if (sent) sent.reply = reply;
    return sent !== undefined;
  }
}
