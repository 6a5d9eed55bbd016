import { blockingPost, toPost } from '../../../core/identity';
import { type Attempt, type Post, UNKNOWN_ACCOUNT } from '../../../core/model';
import { isOpen } from '../../../core/states';
import { isSameTitle } from '../../../core/title';
import { type AttemptEvent, advance, begin } from '../../../publish/model/attempt';
import type { OverlayActions, Scene } from '../../../publish/model/overlay';

const OWNER = { platform: 'practice', account: UNKNOWN_ACCOUNT };
/** Slow enough to invite a second click. */
const REPLY_MS = 2_500;

/** The real state machine against a pretend platform whose button stays silent. All of it lives in memory. */
export class Practice implements OverlayActions {
  scene?: Scene;
  posts: Post[] = [];
  clicks = 0;
  stopped = 0;
  #attempt?: Attempt;
  #title = '';
  #timers: ReturnType<typeof setTimeout>[] = [];

  constructor(private readonly onChange: () => void) {}

  press(title: string): void {
    this.clicks++;
    this.#title = title;
    const namesakes = this.posts.filter((post) => isSameTitle(title, post.title));
    const post = blockingPost(OWNER, namesakes);
    if (this.#attempt && isOpen(this.#attempt.state)) {
      this.stopped++;
      this.#dispatch({ type: 'repeat' });
    } else if (post) {
      this.stopped++;
      this.#show({ kind: 'duplicate', post });
    } else this.#send();
  }

  publishAgain = (): void => this.#send();

  close = (): void => this.#show(undefined);

  /** The pretend platform always answers, so of the overlay's actions only a read can come up. */
  act = async (): Promise<undefined> => void this.#read();

  stop(): void {
    for (const timer of this.#timers) clearTimeout(timer);
  }

  #send(): void {
    const now = Date.now();
    const [id, title] = [crypto.randomUUID(), this.#title];
    const draft = { editorId: OWNER.platform, editorUrl: '', openedAt: now, title, body: '' };
    this.#attempt = begin({ ...OWNER, ...draft, id, pressedAt: now }).attempt;
    this.#dispatch({ type: 'request', id, url: '' });
    const store = (): void => {
      this.posts.push(toPost({ id, title, url: '', state: 'live' }, { ...OWNER, source: 'platform', now }));
      this.#dispatch({ type: 'reply', status: 200 });
    };
    this.#timers = [setTimeout(store, REPLY_MS), setTimeout(() => this.#read(), REPLY_MS + 700)];
  }

  #read(): void {
    const post = this.posts.find(({ id }) => id === this.#attempt?.id);
    this.#dispatch({
      type: 'read',
      finding: post ? { kind: 'found', post } : { kind: 'absent' },
      startedAt: Date.now(),
    });
  }

  #dispatch(event: AttemptEvent): void {
    if (!this.#attempt) return;
    const { attempt } = advance(this.#attempt, event, Date.now());
    this.#attempt = attempt;
    // The page stays uncovered, so that the user can try the second click.
    this.#show({
      kind: 'attempt',
      attempt,
      covers: false,
      makeRoom: false,
      stops: 0,
      hasPostsPage: false,
      passive: false,
    });
  }

  #show(scene: Scene | undefined): void {
    this.scene = scene;
    this.onChange();
  }
}
